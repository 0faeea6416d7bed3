package io.shardline.pipeline;

import io.shardline.formats.Dialect;
import io.shardline.formats.Frame;
import io.shardline.formats.RecordParser;
import io.shardline.inputs.Chunk;
import io.shardline.inputs.Notice;
import io.shardline.metadata.Advance;
import io.shardline.metadata.Delivery;
import io.shardline.metadata.Reject;
import io.shardline.metadata.RejectFile;
import io.shardline.metadata.Traffic;
import io.shardline.row.NoRecordException;
import io.shardline.row.RawRecord;
import io.shardline.row.RowBuilder;
import io.shardline.row.RowRules;
import io.shardline.row.Rows;
import io.shardline.row.Schema;
import io.shardline.row.Text;
import io.shardline.storage.Storage;
import io.shardline.store.FileNames;
import io.shardline.store.RejectBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Turns each chunk into one batch of binary rows, and keeps its rejects and marks for a commit. */
final class ChunkParser {
  private final RowRules rules;
  private final Tallies tallies;
  private final RawRecord record = new RawRecord();
  private final RejectBuffer rejects;
  private final List<RejectFile> rejectFiles = new ArrayList<>();
  private final Map<String, Advance> advances = new HashMap<>();
  private RowBuilder rows;
  private Dialect dialect = Dialect.JSON_LINES;
  private RecordParser parser = dialect.newParser();

  ChunkParser(Schema schema, RowRules rules, Storage storage, FileNames names, Tallies tallies) {
    this.rules = rules;
    this.tallies = tallies;
    this.rejects = new RejectBuffer(storage, names, rejectFiles::add);
    this.rows = new RowBuilder(schema, rules);
  }

  void use(Schema schema) {
    rows = new RowBuilder(schema, rules);
  }

  /** A record without a readable time gets the given one. */
  Rows parse(Chunk chunk, long readAt) {
    if (!chunk.dialect().equals(dialect)) {
      dialect = chunk.dialect();
      parser = dialect.newParser();
    }
    byte[] bytes = chunk.bytes().array();
    Text source = Text.of(chunk.source());
    int untimed = 0;
    boolean lastRejected = false;
    for (Frame frame : chunk.frames()) {
      try {
        if (parser.parse(bytes, frame, record) && !rows.add(record, source, readAt)) {
          untimed++;
        }
        lastRejected = false;
      } catch (NoRecordException e) {
        Text text = frame.textIn(bytes).copy();
        rejects.add(new Reject(chunk.source(), chunk.partition(), frame.line(), e.reason(), text));
        tallies.add(Tally.REJECTS, 1);
        lastRejected = true;
      }
    }
    keep(chunk.advances(lastRejected));
    Rows batch = rows.drain();
    tallies.add(Tally.BYTES, chunk.storedBytes());
    tallies.add(Tally.ROWS, batch.count());
    tallies.add(Tally.UNTIMED_ROWS, untimed);
    return batch;
  }

  void take(Notice notice) {
    notice.sentences().forEach(tallies::note);
    tallies.add(Tally.SKIPPED_FILES, notice.skippedFiles());
    tallies.add(Tally.NULL_MESSAGES, notice.nullMessages());
    keep(notice.advances());
  }

  /** The rejects and marks since the last call. */
  Delivery drain() {
    rejects.flush();
    Delivery delivery =
        new Delivery(List.of(), rejectFiles, List.copyOf(advances.values()), Traffic.NONE);
    rejectFiles.clear();
    advances.clear();
    return delivery;
  }

  private void keep(List<Advance> more) {
    more.forEach(advance -> advances.merge(advance.input(), advance, Advance::span));
  }
}
