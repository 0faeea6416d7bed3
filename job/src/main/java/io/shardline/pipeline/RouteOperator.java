package io.shardline.pipeline;

import io.shardline.avro.Codecs;
import io.shardline.commit.Committable;
import io.shardline.definition.Definition;
import io.shardline.flink.Destination;
import io.shardline.flink.Restarts;
import io.shardline.flink.ShardInput;
import io.shardline.flink.StreamTypes;
import io.shardline.flink.TaskFileNames;
import io.shardline.inputs.Chunk;
import io.shardline.inputs.Piece;
import io.shardline.inputs.RequestCount;
import io.shardline.inputs.SourceNotice;
import io.shardline.layout.Shard;
import io.shardline.log.ShardTraffic;
import io.shardline.log.TrafficCounter;
import io.shardline.records.Sample;
import io.shardline.routing.Packer;
import io.shardline.routing.Packet;
import io.shardline.store.Store;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.flink.api.common.state.BroadcastState;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.state.OperatorStateStore;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.operators.TwoInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.util.OutputTag;

/**
 * Parses chunks, routes their rows by the range table and the policy, and packs them. One operator
 * does all three, so that a new column and a key in that column take effect at the same row.
 *
 * <p>It starts with a definition, so it never waits for the broadcast, and it uses whichever is the
 * newest: that one, its state's, or the broadcast's. A bounded run keeps the first, and so gives it
 * only one input.
 */
final class RouteOperator extends AbstractStreamOperator<Packet>
    implements TwoInputStreamOperator<Piece, Definition, Packet>,
        OneInputStreamOperator<Piece, Packet> {
  static final OutputTag<Committable> REJECTS_AND_OFFSETS =
      new OutputTag<>("rejects-and-marks", StreamTypes.COMMITTABLE);

  private static final long serialVersionUID = 1L;
  private static final String CURRENT = "current";

  /** The meters must see a slow shard's rows as they come, and not only at checkpoints. */
  private static final long PACKET_DELAY_MILLIS = 200;

  private final Destination destination;
  private final Parsing parsing;

  private transient Store store;
  private transient BroadcastState<String, byte[]> state;
  private transient Definition definition;
  private transient TaskFileNames fileNames;
  private transient RunCounters counters;
  private transient SchemaDrift drift;
  private transient ChunkParser parser;
  private transient HotKeySketch hotKeys;
  private transient Packer packer;
  private transient TrafficCounter requests;
  private transient ShardTraffic uncommittedTraffic;
  private transient boolean awaitsSample;

  RouteOperator(Destination destination, Parsing parsing) {
    this.destination = destination;
    this.parsing = parsing;
  }

  @Override
  public void initializeState(StateInitializationContext context) throws Exception {
    super.initializeState(context);
    OperatorStateStore states = context.getOperatorStateStore();
    state =
        states.getBroadcastState(
            new MapStateDescriptor<>("definition", Types.STRING, StreamTypes.AVRO_STATE));
    store = destination.store();
    definition = destination.open(store, context);
    if (state.contains(CURRENT)) {
      Definition restored = Codecs.DEFINITION.decode(state.get(CURRENT));
      definition = isNewer(restored) ? restored : definition;
    }
    fileNames = new TaskFileNames(destination, store, getRuntimeContext(), context);
    counters = new RunCounters(destination.run(), getRuntimeContext(), states);
    if (getRuntimeContext().getTaskInfo().getIndexOfThisSubtask() == 0) {
      fileNames.startWarning().ifPresent(counters::note);
    }
    drift = new SchemaDrift(definition, parsing.rules(), destination.streaming(), counters);
    parser =
        new ChunkParser(
            definition.schema(),
            parsing.rules(),
            store.storage(),
            fileNames.names(),
            counters,
            drift);
    hotKeys = newHotKeys();
    packer = newPacker();
    requests = new TrafficCounter();
    uncommittedTraffic = ShardTraffic.NONE;
    awaitsSample = parsing.awaitsSample();
  }

  @Override
  public void open() throws Exception {
    super.open();
    getMetricGroup().gauge("epoch", () -> definition.epoch());
    getMetricGroup().gauge("writableShards", () -> definition.writableShards());
    getMetricGroup().gauge("hotKeys", () -> hotKeys.hotKeys());
    if (destination.streaming()) {
      var unused =
          getProcessingTimeService()
              .scheduleWithFixedDelay(
                  time -> {
                    packer.flush();
                    reportRequests();
                  },
                  PACKET_DELAY_MILLIS,
                  PACKET_DELAY_MILLIS);
    }
  }

  @Override
  public void processElement1(StreamRecord<Piece> element) throws IOException {
    processElement(element);
  }

  @Override
  public void processElement(StreamRecord<Piece> element) throws IOException {
    Piece piece = element.getValue();
    if (piece instanceof Chunk chunk) {
      route(chunk);
    } else if (piece instanceof RequestCount count) {
      meter(count);
    } else {
      parser.take((SourceNotice) piece);
    }
  }

  @Override
  public void processElement2(StreamRecord<Definition> element) {
    applyIfNewer(element.getValue());
  }

  @Override
  public void prepareSnapshotPreBarrier(long checkpointId) throws IOException {
    flush();
    fileNames.passBarrier(checkpointId);
    hotKeys.report();
  }

  @Override
  public void snapshotState(StateSnapshotContext context) throws Exception {
    super.snapshotState(context);
    state.put(CURRENT, Codecs.DEFINITION.encode(definition));
    counters.snapshot();
  }

  @Override
  public void finish() {
    flush();
  }

  @Override
  public void close() throws Exception {
    if (fileNames != null) {
      fileNames.close();
    }
    super.close();
  }

  private void route(Chunk chunk) throws IOException {
    if (awaitsSample && !chunk.frames().isEmpty()) {
      inferColumns(chunk);
      awaitsSample = chunk.hasOnlyRejects();
    }
    long now = getProcessingTimeService().getCurrentProcessingTime();
    parser.parse(chunk, TimeUnit.MILLISECONDS.toMicros(now), packer);
    hotKeys.reportIfDue();
  }

  /**
   * Takes the columns and the time field from the first records, if there were none at submission.
   */
  private void inferColumns(Chunk chunk) {
    if (!destination.streaming()) {
      // Creates the store, which a streaming job has done at its start.
      store.prepare(destination.writeContext());
    }
    Sample sample = parsing.sampleOf(chunk);
    store.change(current -> parsing.lateColumns(sample, current));
    if (parsing.seeksTimeField()) {
      sample
          .foundTimeField()
          .ifPresent(field -> counters.note("Taking the time from " + field + "."));
      parser.use(parsing.rules().with(sample), definition.schema());
    }
    applyIfNewer(store.snapshot().definition());
  }

  /** A request without a hash key counts for every shard, so its rows' packets cannot carry it. */
  private void meter(RequestCount count) {
    List<Shard> writable = definition.table().writable();
    requests.addBalanced(writable, count.balanced(), 0);
    count.hashKeys().forEach(key -> requests.addByHashKey(writable, key, 0));
  }

  private void reportRequests() {
    ShardTraffic traffic = requests.drain(0);
    traffic
        .requests()
        .forEach(
            (shard, count) ->
                output.collect(
                    CountOperator.INPUTS,
                    new StreamRecord<>(new ShardInput(shard, definition.version(), 0, 0, count))));
    uncommittedTraffic = ShardTraffic.sum(List.of(uncommittedTraffic, traffic), 0);
  }

  private void flush() {
    if (Restarts.callOrSuppress(() -> drift.addColumns(store))) {
      applyIfNewer(store.snapshot().definition());
    }
    packer.flush();
    reportRequests();
    Committable committable = parser.drain(uncommittedTraffic);
    uncommittedTraffic = ShardTraffic.NONE;
    if (!committable.isEmpty()) {
      output.collect(REJECTS_AND_OFFSETS, new StreamRecord<>(committable));
    }
  }

  private boolean isNewer(Definition other) {
    return other.storeId().equals(definition.storeId()) && other.version() > definition.version();
  }

  /** Flushes the packed rows first, so that rows of one hash key do not overtake each other. */
  private void applyIfNewer(Definition newest) {
    if (!isNewer(newest)) {
      return;
    }
    packer.flush();
    boolean newKey = !newest.policy().keys().equals(definition.policy().keys());
    definition = newest;
    parser.use(newest.schema());
    drift.use(newest);
    if (newKey) {
      hotKeys = newHotKeys();
    }
    hotKeys.reshard(newest.writableShards());
    packer = newPacker();
  }

  private HotKeySketch newHotKeys() {
    return new HotKeySketch(
        getRuntimeContext().getGlobalAggregateManager(),
        getOperatorID() + " hot keys of " + definition.policy().keys(),
        getRuntimeContext().getTaskInfo().getNumberOfParallelSubtasks(),
        definition.writableShards());
  }

  private Packer newPacker() {
    return new Packer(
        definition.schema(),
        definition.policy(),
        definition.routes(getRuntimeContext().getTaskInfo().getIndexOfThisSubtask()),
        definition.version(),
        hotKeys,
        packet -> output.collect(new StreamRecord<>(packet)));
  }
}
