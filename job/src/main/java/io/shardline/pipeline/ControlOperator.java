package io.shardline.pipeline;

import io.shardline.metadata.Definition;
import io.shardline.row.Rows;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/**
 * Tells the routers the store's definition. For a bounded run that is the one fixed at submission.
 */
final class ControlOperator extends AbstractStreamOperator<Definition>
    implements OneInputStreamOperator<Rows, Definition> {
  private static final long serialVersionUID = 1L;

  private final Definition submitted;

  ControlOperator(Definition submitted) {
    this.submitted = submitted;
  }

  @Override
  public void open() throws Exception {
    super.open();
    output.collect(new StreamRecord<>(submitted));
  }

  @Override
  public void processElement(StreamRecord<Rows> element) {
    throw new IllegalStateException("The control operator's input carries nothing");
  }
}
