package io.shardline.pipeline;

import static java.util.Objects.requireNonNull;

import io.shardline.avro.ShardLoadCodec;
import io.shardline.flink.Destination;
import io.shardline.flink.KnownDefinition;
import io.shardline.flink.StreamTypes;
import io.shardline.layout.Overload;
import io.shardline.layout.RangeTable;
import io.shardline.layout.ShardLoad;
import io.shardline.metadata.Definition;
import io.shardline.metadata.Event;
import io.shardline.row.Packet;
import io.shardline.store.Store;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Measures each shard's input in keyed state, and in a streaming job splits a shard that stays over
 * its capacity. The split is an event in the log like any other.
 */
final class MeterOperator extends AbstractStreamOperator<Packet>
    implements OneInputStreamOperator<Packet, Packet> {
  private static final long serialVersionUID = 1L;
  private static final Logger LOG = LoggerFactory.getLogger(MeterOperator.class);

  private final Destination destination;

  private transient Store store;
  private transient KnownDefinition known;
  private transient ValueState<byte[]> loads;
  private transient Map<Integer, ShardMetrics> shards;

  MeterOperator(Destination destination) {
    this.destination = destination;
  }

  @Override
  public void initializeState(StateInitializationContext context) throws Exception {
    super.initializeState(context);
    store = destination.store();
    known = new KnownDefinition(destination, store, context);
    loads =
        context
            .getKeyedStateStore()
            .getState(new ValueStateDescriptor<>("load", StreamTypes.AVRO_STATE));
    shards = new HashMap<>();
  }

  @Override
  public void processElement(StreamRecord<Packet> element) throws IOException {
    Packet packet = element.getValue();
    int shard = packet.lane().shard();
    long now = now();
    Definition definition = known.atLeast(packet.version());
    if (!shards.containsKey(shard)) {
      byte[] stored = loads.value();
      shards.put(
          shard,
          new ShardMetrics(
              shard,
              stored == null ? ShardLoad.idle(now) : ShardLoadCodec.decode(stored).resumedAt(now)));
    }
    ShardMetrics metrics = requireNonNull(shards.get(shard));
    ShardLoad load = metrics.load.plus(packet.inputBytes(), now, definition.settings());
    boolean windowEnded = load.windowStart() != metrics.load.windowStart();
    metrics.update(packet, load);
    if (windowEnded) {
      // A restore starts a new window anyway, so the state needs nothing of one that is under way.
      loads.update(ShardLoadCodec.encode(load));
    }
    if (destination.streaming() && windowEnded && !split(shard, load, definition, now).isEmpty()) {
      // Judged again on the log's last word, which other meters and commands also change.
      store
          .change(current -> split(shard, load, current, now))
          .forEach(event -> LOG.info("Shard {} was over its capacity: {}", shard, event));
    }
    output.collect(element);
  }

  private static List<Event> split(int shard, ShardLoad load, Definition definition, long now) {
    RangeTable table = definition.table();
    return Overload.of(shard, load, table, definition.settings(), now).stream()
        .<Event>map(cause -> new Event.Resharded(table.split(List.of(shard), 2), cause))
        .toList();
  }

  private long now() {
    return TimeUnit.MILLISECONDS.toMicros(getProcessingTimeService().getCurrentProcessingTime());
  }

  private final class ShardMetrics {
    private final Counter rows;
    private final Counter inputBytes;
    private volatile ShardLoad load;

    ShardMetrics(int shard, ShardLoad load) {
      MetricGroup group = getMetricGroup().addGroup("shard", Integer.toString(shard));
      this.rows = group.counter("rows");
      this.inputBytes = group.counter("inputBytes");
      this.load = load;
      group.gauge("load", this::bytesPerSecond);
    }

    void update(Packet packet, ShardLoad newest) {
      rows.inc(packet.rows().count());
      inputBytes.inc(packet.inputBytes());
      load = newest;
    }

    private long bytesPerSecond() {
      return load.isSilent(now(), known.get().settings()) ? 0 : load.bytesPerSecond();
    }
  }
}
