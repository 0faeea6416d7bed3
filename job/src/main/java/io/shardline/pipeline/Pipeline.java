package io.shardline.pipeline;

import io.shardline.flink.Destination;
import io.shardline.flink.StoreSink;
import io.shardline.flink.StreamTypes;
import io.shardline.inputs.Chunk;
import io.shardline.metadata.Definition;
import io.shardline.metadata.Delivery;
import io.shardline.row.Packet;
import io.shardline.row.RowRules;
import io.shardline.row.Rows;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;

/**
 * The topology of a job that writes a store, in the order in which data flows.
 *
 * <pre>
 * chunks ─► parse ─► route ══ keyBy(shard) ══► write ─► commit
 *             │        ▲ broadcast                        ▲
 *             ├─► control                                 │
 *             └─────────────── rejects and marks ─────────┘
 * </pre>
 */
public final class Pipeline {
  private Pipeline() {}

  /** The prefix keeps the operator ids of two pipelines in one job apart. */
  public static void write(
      DataStream<Chunk> chunks, Destination destination, RowRules rules, String uidPrefix) {
    SingleOutputStreamOperator<Rows> rows =
        chunks
            .transform("parse", StreamTypes.ROWS, new ParseOperator(destination, rules))
            .uid(uidPrefix + "parse");

    DataStream<Definition> definitions =
        rows.getSideOutput(ParseOperator.LIFELINE)
            .transform(
                "control", StreamTypes.DEFINITION, new ControlOperator(destination.definition()))
            .uid(uidPrefix + "control")
            .forceNonParallel()
            .startNewChain();

    DataStream<Packet> packets =
        rows.connect(definitions.broadcast())
            .transform("route", StreamTypes.PACKET, new RouteOperator(destination.definition()))
            .uid(uidPrefix + "route");

    StoreSink sink = new StoreSink(destination, uidPrefix);
    DataStream<Delivery> files = sink.write(packets);
    sink.commit(files.union(rows.getSideOutput(ParseOperator.REJECTS_AND_MARKS)));
  }
}
