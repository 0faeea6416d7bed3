package io.shardline.pipeline;

import io.shardline.commit.Committable;
import io.shardline.commit.OffsetUpdate;
import io.shardline.formats.Dialect;
import io.shardline.formats.Frame;
import io.shardline.formats.Records;
import io.shardline.inputs.Chunk;
import io.shardline.inputs.MessageMetadata;
import io.shardline.inputs.SourceNotice;
import io.shardline.log.ShardTraffic;
import io.shardline.manifest.Reject;
import io.shardline.manifest.RejectFile;
import io.shardline.primitives.Slice;
import io.shardline.records.NoRecordException;
import io.shardline.records.RawRecord;
import io.shardline.records.RowBuilder;
import io.shardline.records.RowRules;
import io.shardline.routing.Packer;
import io.shardline.row.Rows;
import io.shardline.schema.Schema;
import io.shardline.storage.Storage;
import io.shardline.store.FileNames;
import io.shardline.store.RejectBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Turns chunks into binary rows, and keeps their rejects and input offsets for a commit. */
final class ChunkParser {
  /** The rows of an OTLP request may be far larger than it, since each repeats the resource. */
  private static final int MOST_BATCH_BYTES = 4 << 20;

  private RowRules rules;
  private final RunCounters counters;
  private final SchemaDrift drift;
  private final RejectBuffer rejects;
  private final List<RejectFile> rejectFiles = new ArrayList<>();
  private final Map<String, OffsetUpdate> offsetUpdates = new HashMap<>();
  private RowBuilder rows;
  private Dialect dialect = Dialect.JSON_LINES;
  private Records records = new Records(dialect);

  ChunkParser(
      Schema schema,
      RowRules rules,
      Storage storage,
      FileNames names,
      RunCounters counters,
      SchemaDrift drift) {
    this.rules = rules;
    this.counters = counters;
    this.drift = drift;
    this.rejects = new RejectBuffer(storage, names, rejectFiles::add);
    this.rows = new RowBuilder(schema, rules, drift);
  }

  void use(RowRules found, Schema schema) {
    rules = found;
    use(schema);
  }

  void use(Schema schema) {
    rows = new RowBuilder(schema, rules, drift);
  }

  /** A record without a readable time gets that of its message, or else the given one. */
  void parse(Chunk chunk, long readAt, Packer out) {
    // The parser may have met another header in the last chunk.
    if (!chunk.dialect().equals(dialect) || !dialect.header().isEmpty()) {
      dialect = chunk.dialect();
      records = new Records(dialect);
    }
    Batch batch = new Batch(chunk, readAt, out);
    boolean lastParsed = true;
    int index = 0;
    for (Frame frame : chunk.frames()) {
      batch.metadata = chunk.metadataOf(index++);
      lastParsed = records.read(chunk.bytes().array(), frame, batch);
    }
    batch.handOver(chunk.bytes().length());
    keep(chunk.offsetUpdates(!lastParsed));
    counters.add(RunCounter.UNMATCHED_ROWS, records.drainUnmatched());
    counters.add(RunCounter.BYTES, chunk.storedBytes());
  }

  void take(SourceNotice notice) {
    notice.sentences().forEach(counters::note);
    counters.add(RunCounter.SKIPPED_FILES, notice.skippedFiles());
    counters.add(RunCounter.NULL_MESSAGES, notice.nullMessages());
    keep(notice.offsetUpdates());
  }

  /** The rejects and input offsets since the last call. */
  Committable drain(ShardTraffic traffic) {
    rejects.flush();
    Committable committable =
        new Committable(List.of(), rejectFiles, List.copyOf(offsetUpdates.values()), traffic);
    rejectFiles.clear();
    offsetUpdates.clear();
    return committable;
  }

  private void keep(List<OffsetUpdate> more) {
    more.forEach(update -> offsetUpdates.merge(update.input(), update, OffsetUpdate::span));
  }

  private final class Batch implements Records.Listener {
    private final Chunk chunk;
    private final Slice source;
    private final long readAt;
    private final Packer out;
    private MessageMetadata metadata = MessageMetadata.NONE;

    Batch(Chunk chunk, long readAt, Packer out) {
      this.chunk = chunk;
      this.source = Slice.of(chunk.source());
      this.readAt = readAt;
      this.out = out;
    }

    @Override
    public void take(RawRecord record) throws NoRecordException {
      if (rows.heldBytes() > MOST_BATCH_BYTES) {
        handOver(0);
      }
      metadata.addFieldsTo(record);
      if (!rows.add(record, source, metadata.timeOr(readAt), metadata.hashKey())) {
        counters.add(RunCounter.UNTIMED_ROWS, 1);
      }
    }

    @Override
    public void reject(Frame frame, Slice text, String reason) {
      rejects.add(new Reject(chunk.source(), chunk.partition(), frame.line(), reason, text.copy()));
      counters.add(RunCounter.REJECTS, 1);
    }

    void handOver(long inputBytes) {
      Rows batch = rows.drain();
      counters.add(RunCounter.ROWS, batch.count());
      out.add(batch, inputBytes);
    }
  }
}
