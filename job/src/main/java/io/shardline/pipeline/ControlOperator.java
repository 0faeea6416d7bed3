package io.shardline.pipeline;

import io.shardline.flink.Destination;
import io.shardline.flink.Restarts;
import io.shardline.inputs.Piece;
import io.shardline.metadata.Definition;
import io.shardline.store.Store;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/**
 * Tails the store's log, and tells a streaming job's routers its definition, so that a change from
 * any process reaches them.
 */
final class ControlOperator extends AbstractStreamOperator<Definition>
    implements OneInputStreamOperator<Piece, Definition> {
  private static final long serialVersionUID = 1L;
  private static final long POLL_MILLIS = 500;

  private final Destination destination;

  private transient Store store;
  private transient Definition told;
  private transient boolean finished;

  ControlOperator(Destination destination) {
    this.destination = destination;
  }

  @Override
  public void initializeState(StateInitializationContext context) throws Exception {
    super.initializeState(context);
    store = destination.store();
    told = destination.open(store, context);
  }

  @Override
  public void open() throws Exception {
    super.open();
    output.collect(new StreamRecord<>(told));
    var unused =
        getProcessingTimeService().scheduleWithFixedDelay(time -> poll(), POLL_MILLIS, POLL_MILLIS);
  }

  @Override
  public void processElement(StreamRecord<Piece> element) {
    throw new IllegalStateException("The control operator's input carries nothing");
  }

  /** However short the interval, a change is ahead of the first barrier that follows it. */
  @Override
  public void prepareSnapshotPreBarrier(long checkpointId) {
    if (!finished) {
      poll();
    }
  }

  @Override
  public void finish() {
    finished = true;
  }

  private void poll() {
    Definition latest = Restarts.unlessHopeless(store::snapshot).definition();
    if (latest.version() > told.version()) {
      told = latest;
      output.collect(new StreamRecord<>(latest));
    }
  }
}
