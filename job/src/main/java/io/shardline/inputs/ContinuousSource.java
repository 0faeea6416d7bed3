package io.shardline.inputs;

import io.shardline.avro.Codecs;
import io.shardline.checkpoint.FollowPosition;
import io.shardline.flink.QueueSource;
import java.util.List;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.connector.source.Boundedness;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.function.SerializableFunction;

/**
 * The source of an input that is read until the run is stopped: followed files, a pipe or the
 * inbox. It has one split, whose state holds no offsets. The split is opened after the committer
 * has settled any restored state, so the offsets that its reader finds in the store are current.
 */
final class ContinuousSource extends QueueSource<Piece, FollowPosition> {
  private static final long serialVersionUID = 1L;

  private final SerializableFunction<FollowPosition, Reading<Piece, FollowPosition>> open;

  ContinuousSource(
      FollowPosition start,
      SerializableFunction<FollowPosition, Reading<Piece, FollowPosition>> open) {
    super(() -> Codecs.FOLLOW_POSITIONS, List.of(start));
    this.open = open;
  }

  SingleOutputStreamOperator<Piece> addTo(
      StreamExecutionEnvironment flink, String name, String uid) {
    return flink
        .fromSource(this, WatermarkStrategy.noWatermarks(), name, Piece.type())
        .uid(uid)
        .forceNonParallel();
  }

  @Override
  public Boundedness getBoundedness() {
    return Boundedness.CONTINUOUS_UNBOUNDED;
  }

  @Override
  protected Opener<Piece, FollowPosition> opener(SourceReaderContext context) {
    return open::apply;
  }
}
