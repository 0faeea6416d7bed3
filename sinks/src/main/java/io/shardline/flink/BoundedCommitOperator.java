package io.shardline.flink;

import io.shardline.avro.Codecs;
import io.shardline.commit.Committable;
import io.shardline.commit.OffsetUpdate;
import io.shardline.store.Store;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.common.accumulators.LongMaximum;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.BoundedOneInput;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/**
 * Makes a bounded run's only commit when its input ends. The writer id is fixed at submission, so a
 * failover after the commit does not repeat it.
 */
final class BoundedCommitOperator extends AbstractStreamOperator<Void>
    implements OneInputStreamOperator<Committable, Void>, BoundedOneInput {
  private static final long serialVersionUID = 1L;

  private final Destination destination;
  private final byte[] initialOffsets;

  private transient List<Committable> committables;
  private transient boolean committed;

  BoundedCommitOperator(Destination destination, List<OffsetUpdate> initialOffsets) {
    this.destination = destination;
    this.initialOffsets = Codecs.COMMITTABLE.encode(Committable.ofOffsetUpdates(initialOffsets));
  }

  @Override
  public void initializeState(StateInitializationContext context) throws Exception {
    super.initializeState(context);
    if (context.isRestored()) {
      throw Restarts.refusal(
          "A bounded run is one commit and cannot be restored; unless it has finished, run it"
              + " again without state.");
    }
    committables = new ArrayList<>();
  }

  @Override
  public void processElement(StreamRecord<Committable> element) {
    committables.add(element.getValue());
  }

  @Override
  public void endInput() throws IOException {
    Committable all =
        Committable.merge(committables, 0)
            .after(Codecs.COMMITTABLE.decode(initialOffsets).offsetUpdates());
    Store store = destination.store();
    Restarts.callOrSuppress(() -> LoadCommit.make(store, destination, all))
        .ifPresent(
            number ->
                getRuntimeContext()
                    .addAccumulator(LoadCommit.ACCUMULATOR, new LongMaximum(number)));
    committed = true;
    FinalPublication.attempt(store);
  }

  /** Fails the job, because a completed checkpoint would imply that earlier rows are durable. */
  @Override
  public void notifyCheckpointComplete(long checkpointId) {
    if (!committed) {
      throw Restarts.refusal(
          "This job was built without checkpoints, so it commits only when its input ends, and"
              + " has committed nothing. To commit as it goes, enable them before the sink is"
              + " added.");
    }
  }
}
