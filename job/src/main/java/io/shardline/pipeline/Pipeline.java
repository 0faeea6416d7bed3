package io.shardline.pipeline;

import io.shardline.flink.Destination;
import io.shardline.flink.StoreSink;
import io.shardline.flink.StreamTypes;
import io.shardline.inputs.Input;
import io.shardline.inputs.Piece;
import io.shardline.metadata.Definition;
import io.shardline.row.Packet;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/**
 * The topology of a job that writes a store, in the order in which data flows.
 *
 * <pre>
 * read ─► parse, route, pack ══ keyBy(shard) ══► meter ─► write ─► commit
 *   │        ▲ broadcast   └───────── rejects and marks ─────────────┘
 *   └─► control
 * </pre>
 */
public final class Pipeline {
  private Pipeline() {}

  /** The prefix keeps the operator ids of two pipelines in one job apart. */
  public static void write(
      StreamExecutionEnvironment flink,
      List<Input> inputs,
      Destination destination,
      Parsing parsing,
      String uidPrefix) {
    // Rows with hash keys keep their order only if one router sees the whole file or partition.
    boolean inOrder = parsing.rules().hashKeyField() != null;
    List<DataStream<Piece>> pieces = new ArrayList<>();
    List<DataStream<Piece>> lifelines = new ArrayList<>();
    for (Input input : inputs.stream().filter(Input::needsReading).toList()) {
      SingleOutputStreamOperator<Piece> source = input.read(flink, uidPrefix);
      pieces.add(input.distribute(source, inOrder));
      lifelines.add(lifelineOf(source));
    }

    DataStream<Definition> definitions =
        union(lifelines)
            .transform("control", StreamTypes.DEFINITION, new ControlOperator(destination))
            .uid(uidPrefix + "control")
            .forceNonParallel()
            .startNewChain();

    SingleOutputStreamOperator<Packet> routed =
        union(pieces)
            .connect(definitions.broadcast())
            .transform("route", StreamTypes.PACKET, new RouteOperator(destination, parsing))
            .uid(uidPrefix + "route");

    DataStream<Packet> metered =
        StoreSink.keyByShard(routed)
            .transform("meter", StreamTypes.PACKET, new MeterOperator(destination))
            .uid(uidPrefix + "meter")
            .setMaxParallelism(StoreSink.MAX_PARALLELISM);

    StoreSink sink = new StoreSink(destination, uidPrefix);
    sink.commit(
        sink.write(metered).union(routed.getSideOutput(RouteOperator.REJECTS_AND_MARKS)),
        inputs.stream().flatMap(input -> input.opening().stream()).toList());
  }

  /** An empty stream. An operator that hangs on it lives exactly as long as the source. */
  private static DataStream<Piece> lifelineOf(SingleOutputStreamOperator<Piece> source) {
    return source
        .filter(piece -> false)
        .name("lifeline")
        .uid(source.getTransformation().getUid() + "-lifeline")
        .setParallelism(source.getParallelism());
  }

  @SuppressWarnings("unchecked") // Flink's union takes generic varargs.
  private static DataStream<Piece> union(List<DataStream<Piece>> streams) {
    return streams.stream().reduce((all, next) -> all.union(next)).orElseThrow();
  }
}
