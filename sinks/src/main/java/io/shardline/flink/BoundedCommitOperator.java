package io.shardline.flink;

import io.shardline.avro.Codecs;
import io.shardline.failure.RefusedException;
import io.shardline.metadata.Advance;
import io.shardline.metadata.Append;
import io.shardline.metadata.Delivery;
import io.shardline.metadata.WriterStamp;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.runtime.execution.SuppressRestartsException;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.BoundedOneInput;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/**
 * Makes the one commit of a bounded run when its input ends. The writer's identity was fixed at
 * submission, so a run that fails over after its commit does not make it twice.
 */
final class BoundedCommitOperator extends AbstractStreamOperator<Void>
    implements OneInputStreamOperator<Delivery, Void>, BoundedOneInput {
  private static final long serialVersionUID = 1L;

  private final Destination destination;
  private final byte[] opening;

  private transient List<Delivery> deliveries;
  private transient boolean committed;

  BoundedCommitOperator(Destination destination, List<Advance> opening) {
    this.destination = destination;
    this.opening = Codecs.DELIVERY.encode(Delivery.ofAdvances(opening));
  }

  @Override
  public void initializeState(StateInitializationContext context) throws Exception {
    super.initializeState(context);
    if (context.isRestored()) {
      throw new SuppressRestartsException(
          new RefusedException(
              "A bounded run is one commit and cannot be restored; unless it has finished, run it"
                  + " again without state."));
    }
    deliveries = new ArrayList<>();
  }

  @Override
  public void processElement(StreamRecord<Delivery> element) {
    deliveries.add(element.getValue());
  }

  @Override
  public void endInput() throws IOException {
    Delivery all = Delivery.merge(deliveries, 0).after(Codecs.DELIVERY.decode(opening).advances());
    Append append = new Append(destination.basis(), WriterStamp.once(destination.run()), all);
    Restarts.runUnlessHopeless(() -> destination.store().append(append));
    committed = true;
  }

  /** Whoever takes a checkpoint believes the rows before it to be safe, and they are not. */
  @Override
  public void notifyCheckpointComplete(long checkpointId) {
    if (!committed) {
      throw new SuppressRestartsException(
          new RefusedException(
              "This job was built without checkpoints, so it commits only when its input ends, and"
                  + " has committed nothing. To commit as it goes, enable them before the sink is"
                  + " added."));
    }
  }
}
