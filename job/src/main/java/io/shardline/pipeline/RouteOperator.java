package io.shardline.pipeline;

import io.shardline.avro.Codecs;
import io.shardline.layout.Routes;
import io.shardline.metadata.Definition;
import io.shardline.row.Packer;
import io.shardline.row.Packet;
import io.shardline.row.Rows;
import org.apache.flink.api.common.state.BroadcastState;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.typeinfo.PrimitiveArrayTypeInfo;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.TwoInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/**
 * Routes rows by the range table and the policy, and packs them by lane. It starts with a
 * definition, so it never waits for the broadcast, and it obeys whichever is the newest: that one,
 * its state's, or the broadcast's.
 */
final class RouteOperator extends AbstractStreamOperator<Packet>
    implements TwoInputStreamOperator<Rows, Definition, Packet> {
  private static final long serialVersionUID = 1L;
  private static final String CURRENT = "current";

  private final Definition submitted;

  private transient BroadcastState<String, byte[]> state;
  private transient Definition definition;
  private transient Packer packer;

  RouteOperator(Definition submitted) {
    this.submitted = submitted;
  }

  @Override
  public void initializeState(StateInitializationContext context) throws Exception {
    super.initializeState(context);
    state =
        context
            .getOperatorStateStore()
            .getBroadcastState(
                new MapStateDescriptor<>(
                    "definition",
                    Types.STRING,
                    PrimitiveArrayTypeInfo.BYTE_PRIMITIVE_ARRAY_TYPE_INFO));
    Definition restored =
        state.contains(CURRENT) ? Codecs.DEFINITION.decode(state.get(CURRENT)) : submitted;
    obey(restored.version() > submitted.version() ? restored : submitted);
  }

  @Override
  public void processElement1(StreamRecord<Rows> element) {
    packer.add(element.getValue());
  }

  @Override
  public void processElement2(StreamRecord<Definition> element) throws Exception {
    if (element.getValue().version() > definition.version()) {
      packer.flush();
      obey(element.getValue());
    }
  }

  @Override
  public void prepareSnapshotPreBarrier(long checkpointId) {
    packer.flush();
  }

  @Override
  public void finish() {
    packer.flush();
  }

  private void obey(Definition newest) throws Exception {
    state.put(CURRENT, Codecs.DEFINITION.encode(newest));
    definition = newest;
    Routes routes = newest.routes(getRuntimeContext().getTaskInfo().getIndexOfThisSubtask());
    packer =
        new Packer(
            newest.schema(),
            newest.policy(),
            routes,
            packet -> output.collect(new StreamRecord<>(packet)));
  }
}
