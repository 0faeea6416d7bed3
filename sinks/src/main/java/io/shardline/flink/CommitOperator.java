package io.shardline.flink;

import io.shardline.metadata.Append;
import io.shardline.metadata.Delivery;
import io.shardline.store.Store;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.BoundedOneInput;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/**
 * Makes the one commit of a bounded run when its input ends. The writer's identity was fixed at
 * submission, so a run that fails over after its commit does not make it twice.
 */
final class CommitOperator extends AbstractStreamOperator<Void>
    implements OneInputStreamOperator<Delivery, Void>, BoundedOneInput {
  private static final long serialVersionUID = 1L;

  private final Destination destination;

  private transient List<Delivery> deliveries;

  CommitOperator(Destination destination) {
    this.destination = destination;
  }

  @Override
  public void open() throws Exception {
    super.open();
    deliveries = new ArrayList<>();
  }

  @Override
  public void processElement(StreamRecord<Delivery> element) {
    deliveries.add(element.getValue());
  }

  @Override
  public void endInput() {
    Store.at(destination.location())
        .append(
            new Append(
                destination.basis(), destination.writer(), List.of(), Delivery.merge(deliveries)));
  }
}
