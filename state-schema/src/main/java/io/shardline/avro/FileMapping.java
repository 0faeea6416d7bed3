package io.shardline.avro;

import io.shardline.layout.Lane;
import io.shardline.metadata.Arrivals;
import io.shardline.metadata.Contents;
import io.shardline.metadata.DataFile;
import io.shardline.metadata.ExtraFields;
import io.shardline.metadata.Integrity;
import io.shardline.metadata.KeyBounds;
import io.shardline.metadata.Mark;
import io.shardline.metadata.Reject;
import io.shardline.metadata.RejectFile;
import io.shardline.metadata.RunPart;
import io.shardline.metadata.Span;
import io.shardline.metadata.WrittenFile;
import io.shardline.row.Text;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/** Between file entries, rejects and marks, and their records. */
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
        file.runPart().equals(RunPart.alone(file.path()))
            ? null
            : new RunPartRecord(
                file.runPart().run(), file.runPart().part(), file.runPart().rewrites()));
  }

  static ArrivalsRecord toRecord(Arrivals arrivals) {
    ArrivalsRecord record =
        new ArrivalsRecord(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    Arrivals.Entry last = new Arrivals.Entry(0, 0, 0);
    for (Arrivals.Entry entry : arrivals.entries()) {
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
        toRecord(file.lane()),
        file.hashKeyed(),
        integrity.bytes(),
        integrity.checksum(),
        integrity.indexStart(),
        integrity.indexChecksum(),
        contents.rows(),
        DefinitionMapping.toRecord(contents.hashes()),
        map(
            contents.keys(),
            bounds -> new KeyBoundsRecord(buffer(bounds.min()), buffer(bounds.max()))),
        toRecord(contents.times()),
        toRecord(contents.rowNumbers()),
        contents.extraFields().names(),
        contents.extraFields().complete());
  }

  static LaneRecord toRecord(Lane lane) {
    return new LaneRecord(lane.shard(), lane.epoch(), lane.hasGroup() ? lane.group() : null);
  }

  static SpanRecord toRecord(Span span) {
    return new SpanRecord(span.min(), span.max());
  }

  static MarkRecord toRecord(Mark mark) {
    return new MarkRecord(mark.input(), mark.position(), mark.checksum());
  }

  static RejectFileRecord toRecord(RejectFile file) {
    return new RejectFileRecord(file.path(), file.rejects(), file.arrival());
  }

  static RejectRecord toRecord(Reject reject) {
    return new RejectRecord(
        reject.source(),
        reject.partition(),
        reject.position(),
        reject.reason(),
        buffer(reject.text()));
  }

  static DataFile dataFile(DataFileRecord record) {
    RunPartRecord part = record.getRunPart();
    return new DataFile(
        writtenFile(record.getWritten()),
        record.getOffsetBase(),
        span(record.getCommits()),
        span(record.getArrivals()),
        part == null
            ? RunPart.alone(record.getWritten().getPath())
            : new RunPart(part.getRun(), part.getPart(), part.getRewrites()));
  }

  static Arrivals arrivals(ArrivalsRecord record) {
    List<Arrivals.Entry> entries = new ArrayList<>();
    Arrivals.Entry last = new Arrivals.Entry(0, 0, 0);
    for (int index = 0; index < record.getCommits().size(); index++) {
      last =
          new Arrivals.Entry(
              last.firstOffset() + record.getFirstOffsets().get(index),
              last.commit() + record.getCommits().get(index),
              last.time() + record.getTimes().get(index));
      entries.add(last);
    }
    return new Arrivals(entries);
  }

  static WrittenFile writtenFile(WrittenFileRecord record) {
    return new WrittenFile(
        record.getPath(),
        lane(record.getLane()),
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
                bounds -> new KeyBounds(Text.of(bounds.getMin()), Text.of(bounds.getMax()))),
            span(record.getTimes()),
            span(record.getRowNumbers()),
            new ExtraFields(record.getExtraFields(), record.getExtraFieldsComplete())));
  }

  static Lane lane(LaneRecord record) {
    return new Lane(
        record.getShard(),
        record.getEpoch(),
        Objects.requireNonNullElse(record.getGroup(), Lane.NO_GROUP));
  }

  static Span span(SpanRecord record) {
    return new Span(record.getMin(), record.getMax());
  }

  static Mark mark(MarkRecord record) {
    return new Mark(record.getInput(), record.getPosition(), record.getChecksum());
  }

  static RejectFile rejectFile(RejectFileRecord record) {
    return new RejectFile(record.getPath(), record.getRejects(), record.getArrival());
  }

  static Reject reject(RejectRecord record) {
    return new Reject(
        record.getSource(),
        record.getPartition(),
        record.getPosition(),
        record.getReason(),
        Text.of(record.getText()));
  }

  private static ByteBuffer buffer(Text text) {
    return ByteBuffer.wrap(text.array(), text.offset(), text.length());
  }
}
