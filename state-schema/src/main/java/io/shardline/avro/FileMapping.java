package io.shardline.avro;

import io.shardline.layout.HashKey;
import io.shardline.layout.Partition;
import io.shardline.log.Commit;
import io.shardline.log.CommittedOffset;
import io.shardline.log.InputOffset;
import io.shardline.manifest.CommitIndex;
import io.shardline.manifest.Contents;
import io.shardline.manifest.DataFile;
import io.shardline.manifest.ExtraFields;
import io.shardline.manifest.Integrity;
import io.shardline.manifest.KeyBounds;
import io.shardline.manifest.Reject;
import io.shardline.manifest.RejectFile;
import io.shardline.manifest.SortedRunPart;
import io.shardline.manifest.WrittenFile;
import io.shardline.primitives.LongRange;
import io.shardline.primitives.Slice;
import io.shardline.received.ReceivedRequest;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/** Converts file entries, rejects and input offsets to and from Avro records. */
final class FileMapping {
  private FileMapping() {}

  static <A, B> List<B> map(Collection<A> items, Function<A, B> mapping) {
    return items.stream().map(mapping).toList();
  }

  static DataFileRecord toRecord(DataFile file) {
    return new DataFileRecord(
        toRecord(file.written()),
        file.offsetBase(),
        toRecord(file.commits()),
        toRecord(file.arrivals()),
        file.runPart().equals(SortedRunPart.alone(file.path()))
            ? null
            : new RunPartRecord(
                file.runPart().run(), file.runPart().part(), file.runPart().rewrites()));
  }

  static ArrivalsRecord toRecord(CommitIndex index) {
    ArrivalsRecord record =
        new ArrivalsRecord(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    CommitIndex.Entry last = new CommitIndex.Entry(0, 0, 0);
    for (CommitIndex.Entry entry : index.entries()) {
      record.getFirstOffsets().add(entry.firstOffset() - last.firstOffset());
      record.getCommits().add(entry.commit() - last.commit());
      record.getTimes().add(entry.time() - last.time());
      last = entry;
    }
    return record;
  }

  static WrittenFileRecord toRecord(WrittenFile file) {
    Integrity integrity = file.integrity();
    Contents contents = file.contents();
    return new WrittenFileRecord(
        file.path(),
        toRecord(file.partition()),
        file.hashKeyed(),
        integrity.bytes(),
        integrity.checksum(),
        integrity.indexStart(),
        integrity.indexChecksum(),
        contents.rows(),
        DefinitionMapping.toRecord(contents.hashes()),
        map(
            contents.keys(),
            bounds ->
                new KeyBoundsRecord(bounds.min().toByteBuffer(), bounds.max().toByteBuffer())),
        toRecord(contents.times()),
        toRecord(contents.rowNumbers()),
        contents.extraFields().names(),
        contents.extraFields().complete(),
        file.widenings());
  }

  static LaneRecord toRecord(Partition partition) {
    return new LaneRecord(
        partition.shard(), partition.epoch(), partition.hasGroup() ? partition.group() : null);
  }

  static SpanRecord toRecord(LongRange range) {
    return new SpanRecord(range.min(), range.max());
  }

  static MarkRecord toRecord(InputOffset inputOffset) {
    return toRecord(new CommittedOffset(inputOffset, Commit.UNKNOWN));
  }

  static MarkRecord toRecord(CommittedOffset stored) {
    InputOffset offset = stored.offset();
    return new MarkRecord(offset.input(), offset.position(), offset.checksum(), stored.commit());
  }

  static RejectFileRecord toRecord(RejectFile file) {
    return new RejectFileRecord(file.path(), file.rejects(), file.arrival(), file.commit());
  }

  static RejectRecord toRecord(Reject reject) {
    return new RejectRecord(
        reject.source(),
        reject.partition(),
        reject.position(),
        reject.reason(),
        reject.text().toByteBuffer());
  }

  static DataFile dataFile(DataFileRecord record) {
    RunPartRecord part = record.getRunPart();
    return new DataFile(
        writtenFile(record.getWritten()),
        record.getOffsetBase(),
        longRange(record.getCommits()),
        longRange(record.getArrivals()),
        part == null
            ? SortedRunPart.alone(record.getWritten().getPath())
            : new SortedRunPart(part.getRun(), part.getPart(), part.getRewrites()));
  }

  static CommitIndex commitIndex(ArrivalsRecord record) {
    List<CommitIndex.Entry> entries = new ArrayList<>();
    CommitIndex.Entry last = new CommitIndex.Entry(0, 0, 0);
    for (int index = 0; index < record.getCommits().size(); index++) {
      last =
          new CommitIndex.Entry(
              last.firstOffset() + record.getFirstOffsets().get(index),
              last.commit() + record.getCommits().get(index),
              last.time() + record.getTimes().get(index));
      entries.add(last);
    }
    return new CommitIndex(entries);
  }

  static WrittenFile writtenFile(WrittenFileRecord record) {
    return new WrittenFile(
        record.getPath(),
        partition(record.getLane()),
        record.getHashKeyed(),
        new Integrity(
            record.getSize(),
            record.getChecksum(),
            record.getIndexStart(),
            record.getIndexChecksum()),
        new Contents(
            record.getRows(),
            DefinitionMapping.range(record.getHashes()),
            map(
                record.getKeys(),
                bounds -> new KeyBounds(Slice.of(bounds.getMin()), Slice.of(bounds.getMax()))),
            longRange(record.getTimes()),
            longRange(record.getRowNumbers()),
            new ExtraFields(record.getExtraFields(), record.getExtraFieldsComplete())),
        record.getWidenings());
  }

  static Partition partition(LaneRecord record) {
    return new Partition(
        record.getShard(),
        record.getEpoch(),
        Objects.requireNonNullElse(record.getGroup(), Partition.NO_GROUP));
  }

  static LongRange longRange(SpanRecord record) {
    return new LongRange(record.getMin(), record.getMax());
  }

  static InputOffset inputOffset(MarkRecord record) {
    return new InputOffset(record.getInput(), record.getPosition(), record.getChecksum());
  }

  static CommittedOffset committedOffset(MarkRecord record) {
    return new CommittedOffset(inputOffset(record), record.getCommit());
  }

  static RejectFile rejectFile(RejectFileRecord record) {
    return new RejectFile(
        record.getPath(), record.getRejects(), record.getArrival(), record.getCommit());
  }

  static Reject reject(RejectRecord record) {
    return new Reject(
        record.getSource(),
        record.getPartition(),
        record.getPosition(),
        record.getReason(),
        Slice.of(record.getText()));
  }

  static RequestRecord toRecord(ReceivedRequest request) {

    return new RequestRecord(
        request.received(),
        request.content().name(),
        request.hashKey() == null ? null : ByteBuffer.wrap(request.hashKey().toBytes()),
        request.body().toByteBuffer());
  }

  static ReceivedRequest request(RequestRecord record) {

    return new ReceivedRequest(
        record.getReceived(),
        ReceivedRequest.Content.named(record.getContent()),
        record.getHashKey() == null ? null : HashKey.of(record.getHashKey().array(), 0),
        Slice.of(record.getBody()));
  }
}
