package io.shardline.flink;

import static java.util.Objects.requireNonNull;

import io.shardline.metadata.Delivery;
import io.shardline.metadata.WrittenFile;
import io.shardline.parquet.LaneBuffers;
import io.shardline.row.Packet;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.jspecify.annotations.Nullable;

/** Numbers each shard's rows as they arrive, and writes them as sorted files. Keyed by shard. */
final class WriteOperator extends AbstractStreamOperator<Delivery>
    implements OneInputStreamOperator<Packet, Delivery> {
  private static final long serialVersionUID = 1L;
  private static final double HEAP_SHARE = 0.35;
  private static final long MAX_DEFAULT_BUDGET = 512L << 20;

  /** Larger runs make fewer files, but fall out of the processor's caches while they are sorted. */
  private static final long BYTES_PER_SHARD = 16L << 20;

  private final Destination destination;

  private transient ValueState<Long> rowsNumbered;
  private transient List<WrittenFile> written;
  private transient @Nullable LaneBuffers buffers;

  WriteOperator(Destination destination) {
    this.destination = destination;
  }

  @Override
  public void open() throws Exception {
    super.open();
    rowsNumbered =
        getRuntimeContext().getState(new ValueStateDescriptor<>("rows-numbered", Types.LONG));
    written = new ArrayList<>();
    buffers =
        new LaneBuffers(
            destination.storage(),
            destination.definition(),
            destination.fileNames(getRuntimeContext().getTaskInfo()),
            budget(),
            written::add);
  }

  @Override
  public void processElement(StreamRecord<Packet> element)
      throws IOException, InterruptedException {
    Packet packet = element.getValue();
    long firstNumber = Objects.requireNonNullElse(rowsNumbered.value(), 0L);
    rowsNumbered.update(firstNumber + packet.rows().count());
    requireNonNull(buffers).add(packet, firstNumber);
  }

  @Override
  public void finish() throws InterruptedException {
    requireNonNull(buffers).flush();
    output.collect(new StreamRecord<>(Delivery.ofFiles(written)));
  }

  @Override
  public void close() throws Exception {
    if (buffers != null) {
      buffers.close();
    }
    super.close();
  }

  private long budget() {
    int slots =
        getRuntimeContext()
            .getTaskManagerRuntimeInfo()
            .getConfiguration()
            .get(TaskManagerOptions.NUM_TASK_SLOTS);
    long shards =
        (destination.definition().writableShards() - 1L)
                / getRuntimeContext().getTaskInfo().getNumberOfParallelSubtasks()
            + 1;
    long heapShare = (long) (Runtime.getRuntime().maxMemory() * HEAP_SHARE / slots);
    return getContainingTask()
        .getJobConfiguration()
        .getOptional(StoreSink.WRITE_BUFFER)
        .map(MemorySize::getBytes)
        .orElse(Math.min(Math.min(MAX_DEFAULT_BUDGET, heapShare), (shards + 1) * BYTES_PER_SHARD));
  }
}
