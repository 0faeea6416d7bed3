package io.shardline.pipeline;

import io.shardline.flink.Destination;
import io.shardline.flink.StreamTypes;
import io.shardline.formats.Dialect;
import io.shardline.formats.Frame;
import io.shardline.formats.RecordParser;
import io.shardline.inputs.Chunk;
import io.shardline.metadata.Delivery;
import io.shardline.metadata.Mark;
import io.shardline.metadata.Reject;
import io.shardline.row.NoRecordException;
import io.shardline.row.RawRecord;
import io.shardline.row.RowBuilder;
import io.shardline.row.RowRules;
import io.shardline.row.Rows;
import io.shardline.row.Text;
import io.shardline.store.RejectBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.util.OutputTag;

/**
 * Turns each chunk into one batch of binary rows. Its rejects and marks go straight to the
 * committer.
 */
final class ParseOperator extends AbstractStreamOperator<Rows>
    implements OneInputStreamOperator<Chunk, Rows> {
  static final OutputTag<Delivery> REJECTS_AND_MARKS =
      new OutputTag<>("rejects-and-marks", StreamTypes.DELIVERY);

  /** Stays empty. An operator that hangs on it lives exactly as long as the input. */
  static final OutputTag<Rows> LIFELINE = new OutputTag<>("lifeline", StreamTypes.ROWS);

  private static final long serialVersionUID = 1L;

  private final Destination destination;
  private final RowRules rules;

  private transient RowBuilder rows;
  private transient RawRecord record;
  private transient RejectBuffer rejects;
  private transient Map<String, Mark> marks;
  private transient Dialect dialect;
  private transient RecordParser parser;

  ParseOperator(Destination destination, RowRules rules) {
    this.destination = destination;
    this.rules = rules;
  }

  @Override
  public void open() throws Exception {
    super.open();
    rows = new RowBuilder(destination.definition().schema(), rules);
    record = new RawRecord();
    rejects =
        new RejectBuffer(
            destination.storage(),
            destination.fileNames(getRuntimeContext().getTaskInfo()),
            file -> deliver(new Delivery(List.of(), List.of(file), List.of())));
    marks = new HashMap<>();
    dialect = Dialect.JSON_LINES;
    parser = dialect.newParser();
  }

  @Override
  public void processElement(StreamRecord<Chunk> element) {
    Chunk chunk = element.getValue();
    if (!chunk.dialect().equals(dialect)) {
      dialect = chunk.dialect();
      parser = dialect.newParser();
    }
    byte[] bytes = chunk.bytes().array();
    Text source = Text.of(chunk.source());
    long readAt =
        TimeUnit.MILLISECONDS.toMicros(getProcessingTimeService().getCurrentProcessingTime());
    int untimed = 0;
    boolean lastRejected = false;
    for (Frame frame : chunk.frames()) {
      try {
        if (parser.parse(bytes, frame, record) && !rows.add(record, source, readAt)) {
          untimed++;
        }
        lastRejected = false;
      } catch (NoRecordException e) {
        rejects.add(
            new Reject(chunk.source(), frame.line(), e.reason(), frame.textIn(bytes).copy()));
        count(Tally.REJECTS, 1);
        lastRejected = true;
      }
    }
    chunk.marks(lastRejected).forEach(mark -> marks.put(mark.input(), mark));

    Rows batch = rows.drain();
    count(Tally.BYTES, chunk.storedBytes());
    count(Tally.ROWS, batch.count());
    count(Tally.UNTIMED_ROWS, untimed);
    output.collect(new StreamRecord<>(batch));
  }

  @Override
  public void finish() {
    rejects.flush();
    deliver(new Delivery(List.of(), List.of(), List.copyOf(marks.values())));
  }

  private void deliver(Delivery delivery) {
    output.collect(REJECTS_AND_MARKS, new StreamRecord<>(delivery));
  }

  private void count(Tally tally, long more) {
    tally.counter(getRuntimeContext()).add(more);
  }
}
