package io.shardline.connector;

import io.shardline.formats.Frame;
import io.shardline.inputs.Chunk;
import io.shardline.inputs.Piece;
import io.shardline.pipeline.Pipeline;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.common.accumulators.LongCounter;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.RowType;

/**
 * Turns Flink rows into chunks of JSON lines, with {@code __extra__} merged in. From there they
 * take the way of any other input, and so meet the same rules.
 */
public final class JsonLinesOperator extends AbstractStreamOperator<Piece>
    implements OneInputStreamOperator<RowData, Piece> {
  /** The accumulator that counts the rows. */
  public static final String ROWS = "shardline.encodedRows";

  private static final long serialVersionUID = 1L;
  private static final String SOURCE = "sql";
  private static final int CHUNK_BYTES = 128 * 1024;
  private static final long CHUNK_DELAY_MILLIS = 200;

  private final RowType rowType;
  private transient JsonLineWriter writer;
  private transient List<Frame> frames;
  private transient LongCounter rows;

  private JsonLinesOperator(RowType rowType) {
    this.rowType = rowType;
  }

  /** The rows have a store's types. */
  public static SingleOutputStreamOperator<Piece> encode(
      DataStream<RowData> rows, DataType rowType, String uidPrefix) {
    return Pipeline.asParallelAs(
        rows,
        rows.transform(
                "encode", Piece.type(), new JsonLinesOperator((RowType) rowType.getLogicalType()))
            .uid(uidPrefix + "encode"));
  }

  @Override
  public void open() throws Exception {
    super.open();
    writer = new JsonLineWriter(rowType);
    frames = new ArrayList<>();
    rows = getRuntimeContext().getLongCounter(ROWS);
    var unused =
        getProcessingTimeService()
            .scheduleWithFixedDelay(time -> emit(), CHUNK_DELAY_MILLIS, CHUNK_DELAY_MILLIS);
  }

  @Override
  public void processElement(StreamRecord<RowData> element) throws IOException {
    int start = writer.lines().length();
    writer.write(element.getValue());
    rows.add(1);
    int end = writer.lines().length();
    frames.add(new Frame(start, end - 1, rows.getLocalValuePrimitive(), Frame.Ending.LINE_BREAK));
    if (end >= CHUNK_BYTES) {
      emit();
    }
  }

  @Override
  public void prepareSnapshotPreBarrier(long checkpointId) {
    emit();
  }

  @Override
  public void finish() {
    emit();
  }

  private void emit() {
    if (!frames.isEmpty()) {
      output.collect(
          new StreamRecord<>(Chunk.ofJsonLines(SOURCE, writer.lines(), List.copyOf(frames))));
      frames.clear();
      writer.clear();
    }
  }
}
