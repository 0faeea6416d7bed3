package io.shardline.inputs;

import io.shardline.commit.OffsetUpdate;
import java.util.List;
import java.util.OptionalLong;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** An input of a run, planned against the store's input offsets. */
public interface Input {
  /** Feeds some of its records into the sample from which columns are inferred. */
  void sample(Sampling sampling);

  /** The updates that set the input offsets to where reading begins. */
  default List<OffsetUpdate> initialOffsets() {
    return List.of();
  }

  static List<OffsetUpdate> initialOffsetsOf(List<Input> inputs) {
    return inputs.stream().flatMap(input -> input.initialOffsets().stream()).toList();
  }

  /** Messages for the user. */
  default List<String> notes() {
    return List.of();
  }

  /** The names of the files or topics that have nothing new. */
  default List<String> skipped() {
    return List.of();
  }

  /** False if it is certain that there is nothing to read. */
  default boolean needsReading() {
    return true;
  }

  /** The number of bytes to read, before decompression, if it is known. */
  default OptionalLong bytes() {
    return OptionalLong.empty();
  }

  /** Adds its source to the job. */
  SingleOutputStreamOperator<Piece> read(StreamExecutionEnvironment flink, String uidPrefix);

  /**
   * Distributes the source's output over the routers.
   *
   * @param inOrder whether one router must see all of a file or topic partition
   */
  DataStream<Piece> distribute(DataStream<Piece> pieces, boolean inOrder);
}
