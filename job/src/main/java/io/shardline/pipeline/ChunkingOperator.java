package io.shardline.pipeline;

import io.shardline.formats.Frame;
import io.shardline.inputs.Chunk;
import io.shardline.inputs.Piece;
import io.shardline.primitives.Bytes;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.common.accumulators.LongCounter;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/**
 * Batches the records of a stream into chunks. Those go to the routers like the chunks of any other
 * input, and so meet the same rules.
 */
public abstract class ChunkingOperator<T> extends AbstractStreamOperator<Piece>
    implements OneInputStreamOperator<T, Piece> {
  /** The accumulator that counts the records. */
  public static final String RECORDS = "shardline.encodedRows";

  private static final long serialVersionUID = 1L;
  private static final long CHUNK_DELAY_MILLIS = 200;

  private final String source;
  private transient Bytes bytes;
  private transient List<Frame> frames;
  private transient LongCounter records;

  /** The source is the {@code __source__} of records that have none of their own. */
  protected ChunkingOperator(String source) {
    this.source = source;
  }

  /** Appends the record, as JSON or typed, and returns the kind of its frame. */
  protected abstract Frame.Kind encode(T record, Bytes out);

  public final SingleOutputStreamOperator<Piece> applyTo(DataStream<T> stream, String uidPrefix) {
    return Pipeline.asParallelAs(
        stream, stream.transform("encode", Piece.type(), this).uid(uidPrefix + "encode"));
  }

  @Override
  public void open() throws Exception {
    super.open();
    bytes = new Bytes(2 * Chunk.TARGET_BYTES);
    frames = new ArrayList<>();
    records = getRuntimeContext().getLongCounter(RECORDS);
    var unused =
        getProcessingTimeService()
            .scheduleWithFixedDelay(time -> emit(), CHUNK_DELAY_MILLIS, CHUNK_DELAY_MILLIS);
  }

  @Override
  public final void processElement(StreamRecord<T> element) {
    int start = bytes.size();
    Frame.Kind kind = encode(element.getValue(), bytes);
    records.add(1);
    frames.add(new Frame(start, bytes.size(), records.getLocalValuePrimitive(), kind));
    bytes.addByte('\n');
    if (bytes.size() >= Chunk.TARGET_BYTES) {
      emit();
    }
  }

  @Override
  public final void prepareSnapshotPreBarrier(long checkpointId) {
    emit();
  }

  @Override
  public final void finish() {
    emit();
  }

  private void emit() {
    if (!frames.isEmpty()) {
      output.collect(new StreamRecord<>(Chunk.ofStream(source, bytes.view(), List.copyOf(frames))));
      frames.clear();
      bytes.clear();
    }
  }
}
