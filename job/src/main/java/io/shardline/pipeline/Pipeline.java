package io.shardline.pipeline;

import io.shardline.commit.Committable;
import io.shardline.commit.OffsetUpdate;
import io.shardline.definition.Definition;
import io.shardline.flink.Destination;
import io.shardline.flink.ShardInput;
import io.shardline.flink.ShardKeys;
import io.shardline.flink.StoreSink;
import io.shardline.flink.StreamTypes;
import io.shardline.inputs.Input;
import io.shardline.inputs.Piece;
import io.shardline.routing.Packet;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.DataStreamSink;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/**
 * The topology of a job that writes a store, in the order in which data flows.
 *
 * <pre>
 *                                              ┌─ keyBy(shard) ─► meter
 * read ─► parse, route, pack ══ by shard ══► count ─► write ─► commit ─► upkeep
 *   │        ▲ broadcast   └──────── rejects and input offsets ──────────┘
 *   └─► control
 * </pre>
 *
 * @param uidPrefix keeps the operator ids of two pipelines in one job apart
 */
public record Pipeline(Destination destination, Parsing parsing, String uidPrefix) {
  /** Reads the inputs, and writes their records. */
  public void read(StreamExecutionEnvironment flink, List<Input> inputs) {
    // Rows with hash keys keep their order only if one router sees the whole file or partition.
    boolean inOrder = parsing.rules().hashKeyField() != null;
    List<DataStream<Piece>> pieces = new ArrayList<>();
    List<SingleOutputStreamOperator<Piece>> sources = new ArrayList<>();
    for (Input input : inputs.stream().filter(Input::needsReading).toList()) {
      SingleOutputStreamOperator<Piece> source = input.read(flink, uidPrefix);
      pieces.add(input.distribute(source, inOrder));
      sources.add(source);
    }
    SingleOutputStreamOperator<Packet> routed = route(union(pieces), sources);
    store(routed, Input.initialOffsetsOf(inputs), false);
  }

  /**
   * Writes the records of a stream, with a router for each of its partitions.
   *
   * @param batch whether Flink is in batch mode, which has no meter
   */
  public DataStreamSink<Void> write(
      SingleOutputStreamOperator<Piece> pieces, List<OffsetUpdate> initialOffsets, boolean batch) {
    SingleOutputStreamOperator<Packet> routed =
        asParallelAs(pieces, route(pieces, List.of(pieces)));
    return store(routed, initialOffsets, batch);
  }

  /** Gives an operator the parallelism of its input, so that the two can be chained. */
  static <T> SingleOutputStreamOperator<T> asParallelAs(
      DataStream<?> input, SingleOutputStreamOperator<T> operator) {
    operator
        .getTransformation()
        .setParallelism(
            input.getParallelism(), input.getTransformation().isParallelismConfigured());
    return operator;
  }

  private SingleOutputStreamOperator<Packet> route(
      DataStream<Piece> pieces, List<SingleOutputStreamOperator<Piece>> sources) {
    RouteOperator router = new RouteOperator(destination, parsing);
    if (!destination.streaming()) {
      // Its layout is fixed, and with one input a router shares its reader's thread and buffer.
      return pieces.transform("route", StreamTypes.PACKET, router).uid(uidPrefix + "route");
    }
    DataStream<Definition> definitions =
        union(sources.stream().map(this::lifelineOf).toList())
            .transform("control", StreamTypes.DEFINITION, new ControlOperator(destination))
            .uid(uidPrefix + "control")
            .forceNonParallel()
            .startNewChain();
    return pieces
        .connect(definitions.broadcast())
        .transform("route", StreamTypes.PACKET, router)
        .uid(uidPrefix + "route");
  }

  private DataStreamSink<Void> store(
      SingleOutputStreamOperator<Packet> routed, List<OffsetUpdate> initialOffsets, boolean batch) {
    StoreSink sink = new StoreSink(destination, uidPrefix);
    DataStream<Packet> byShard =
        sink.partitionByShard(routed, parsing.rules().hashKeyField() != null);
    DataStream<Committable> written =
        batch
            ? sink.write(byShard)
            : meterAndWrite(sink, byShard, routed.getSideOutput(CountOperator.INPUTS));
    return sink.commit(
        written.union(routed.getSideOutput(RouteOperator.REJECTS_AND_OFFSETS)), initialOffsets);
  }

  private DataStream<Committable> meterAndWrite(
      StoreSink sink, DataStream<Packet> byShard, DataStream<ShardInput> requests) {
    SingleOutputStreamOperator<Packet> counted =
        StoreSink.withinShardCount(
            byShard
                .transform("count", StreamTypes.PACKET, new CountOperator())
                .uid(uidPrefix + "count"));
    // One task is enough for the counts, and needs no network buffers for each pair of tasks.
    DataStream<Committable> meter =
        StoreSink.withinShardCount(
            counted
                .getSideOutput(CountOperator.INPUTS)
                .union(requests)
                .keyBy(new ShardKeys(), Types.LONG)
                .transform("meter", StreamTypes.COMMITTABLE, new MeterOperator(destination))
                .uid(uidPrefix + "meter")
                .setParallelism(1));
    // The meter's output is empty, but a SQL job has only the operators that lead to its sink.
    return sink.write(counted).union(meter);
  }

  private DataStream<Piece> lifelineOf(SingleOutputStreamOperator<Piece> source) {
    return asParallelAs(
        source,
        source
            .transform("lifeline", Piece.type(), new LifelineOperator(destination))
            .uid(source.getTransformation().getUid() + "-lifeline"));
  }

  @SuppressWarnings("unchecked") // Flink's union takes generic varargs.
  private static DataStream<Piece> union(List<DataStream<Piece>> streams) {
    return streams.stream().reduce((all, next) -> all.union(next)).orElseThrow();
  }
}
