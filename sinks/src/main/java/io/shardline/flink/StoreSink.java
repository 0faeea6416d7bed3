package io.shardline.flink;

import io.shardline.metadata.Delivery;
import io.shardline.row.Packet;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigOptions;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;

/**
 * The last two steps of a job that writes a store. The prefix keeps the operator ids of two sinks
 * apart.
 */
public record StoreSink(Destination destination, String uidPrefix) {
  public static final int MAX_PARALLELISM = ShardKeys.KEY_GROUPS;

  public static final ConfigOption<MemorySize> WRITE_BUFFER =
      ConfigOptions.key("shardline.write-buffer")
          .memoryType()
          .noDefaultValue()
          .withDescription(
              "The heap that each writer may fill with rows. By default 16 MiB for each of its"
                  + " shards and one more, within its slot's part of 35% of the heap, and within"
                  + " 512 MiB.");

  /** Sends each shard's packets to one writer. */
  public DataStream<Delivery> write(DataStream<Packet> packets) {
    return packets
        .keyBy(new ShardKeys(), Types.LONG)
        .transform("write", StreamTypes.DELIVERY, new WriteOperator(destination))
        .uid(uidPrefix + "write")
        .setMaxParallelism(MAX_PARALLELISM);
  }

  public void commit(DataStream<Delivery> deliveries) {
    deliveries
        .transform("commit", Types.VOID, new CommitOperator(destination))
        .uid(uidPrefix + "commit")
        .forceNonParallel()
        .startNewChain()
        .sinkTo(new DiscardingSink<>())
        .name("end")
        .uid(uidPrefix + "end")
        .setParallelism(1);
  }
}
