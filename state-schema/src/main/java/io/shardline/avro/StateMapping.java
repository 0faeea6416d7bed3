package io.shardline.avro;

import static io.shardline.avro.FileMapping.map;

import io.shardline.metadata.Advance;
import io.shardline.metadata.Delivery;
import io.shardline.metadata.FollowPosition;
import io.shardline.metadata.InputPosition;
import io.shardline.metadata.ScanPosition;
import io.shardline.metadata.WriterState;

/** Between what only Flink's state and messages hold, and its records. */
final class StateMapping {
  private StateMapping() {}

  static DeliveryRecord toRecord(Delivery delivery) {
    return new DeliveryRecord(
        map(delivery.files(), FileMapping::toRecord),
        map(delivery.rejects(), FileMapping::toRecord),
        map(
            delivery.advances(),
            advance -> new AdvanceRecord(advance.from(), FileMapping.toRecord(advance.to()))),
        LogMapping.toRecord(delivery.traffic()));
  }

  static WriterStateRecord toRecord(WriterState state) {
    return new WriterStateRecord(
        LogMapping.toRecord(state.committed()),
        map(
            state.pending(),
            pending ->
                new PendingRecord(
                    LogMapping.toRecord(pending.stamp()), toRecord(pending.delivery()))));
  }

  static InputPositionRecord toRecord(InputPosition position) {
    return new InputPositionRecord(
        position.path(), position.source(), FileMapping.toRecord(position.from()));
  }

  static FollowPositionRecord toRecord(FollowPosition position) {
    return new FollowPositionRecord(
        position.ignored(), map(position.marks(), FileMapping::toRecord));
  }

  static ScanPositionRecord toRecord(ScanPosition position) {
    return new ScanPositionRecord(FileMapping.toRecord(position.file()), position.nextRow());
  }

  static Delivery delivery(DeliveryRecord record) {
    return new Delivery(
        map(record.getFiles(), FileMapping::writtenFile),
        map(record.getRejects(), FileMapping::rejectFile),
        map(
            record.getAdvances(),
            advance -> new Advance(advance.getFrom(), FileMapping.mark(advance.getTo()))),
        LogMapping.traffic(record.getTraffic()));
  }

  static WriterState writerState(WriterStateRecord record) {
    return new WriterState(
        LogMapping.stamp(record.getCommitted()),
        map(
            record.getPending(),
            pending ->
                new WriterState.Pending(
                    LogMapping.stamp(pending.getStamp()), delivery(pending.getDelivery()))));
  }

  static InputPosition inputPosition(InputPositionRecord record) {
    return new InputPosition(
        record.getPath(), record.getSource(), FileMapping.mark(record.getFrom()));
  }

  static FollowPosition followPosition(FollowPositionRecord record) {
    return new FollowPosition(record.getIgnored(), map(record.getMarks(), FileMapping::mark));
  }

  static ScanPosition scanPosition(ScanPositionRecord record) {
    return new ScanPosition(FileMapping.dataFile(record.getFile()), record.getNextRow());
  }
}
