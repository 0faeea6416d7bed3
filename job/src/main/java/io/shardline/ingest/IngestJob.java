package io.shardline.ingest;

import io.shardline.failure.UnknownOutcomeException;
import io.shardline.flink.Destination;
import io.shardline.flink.StoreSink;
import io.shardline.inputs.Chunk;
import io.shardline.inputs.FileChunkSource;
import io.shardline.inputs.InputPlan;
import io.shardline.pipeline.Pipeline;
import java.time.Duration;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.flink.api.common.JobExecutionResult;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.configuration.HeartbeatManagerOptions;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.configuration.StateBackendOptions;
import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.runtime.client.JobExecutionException;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The Flink job of a bounded run, from its submission to its end. */
final class IngestJob {
  private static final long PROGRESS_MILLIS = 500;
  private static final String UID_PREFIX = "shardline-";
  private static final Logger LOG = LoggerFactory.getLogger(IngestJob.class);

  private final JobClient client;
  private final CompletableFuture<JobExecutionResult> result;

  private IngestJob(JobClient client) {
    this.client = client;
    this.result = client.getJobExecutionResult();
  }

  static Configuration configuration(FlinkOptions options, boolean withProgress) {
    Configuration defaults =
        new Configuration()
            .set(StateBackendOptions.STATE_BACKEND, "rocksdb")
            .set(PipelineOptions.GENERIC_TYPES, false)
            .set(PipelineOptions.OBJECT_REUSE, true)
            // A batch that spans two network buffers is copied once more.
            .set(TaskManagerOptions.MEMORY_SEGMENT_SIZE, MemorySize.parse("256kb"));
    if (withProgress) {
      // The accumulators travel with the heartbeats.
      defaults.set(HeartbeatManagerOptions.HEARTBEAT_INTERVAL, Duration.ofMillis(PROGRESS_MILLIS));
    }
    Configuration configuration =
        options
            .configuration(defaults)
            // BATCH mode would ignore the state backend and reorder packets.
            .set(ExecutionOptions.RUNTIME_MODE, RuntimeExecutionMode.STREAMING);
    // The run is one commit, so after a failure it starts from the beginning.
    configuration.removeConfig(CheckpointingOptions.CHECKPOINTING_INTERVAL);
    try {
      // Otherwise the writers would be the first to parse it, and fail a running job.
      configuration.getOptional(StoreSink.WRITE_BUFFER);
    } catch (IllegalArgumentException e) {
      throw JobFailures.ofSubmission(e);
    }
    return configuration;
  }

  static IngestJob submit(
      Configuration configuration, IngestRequest request, InputPlan plan, Destination destination) {
    try {
      StreamExecutionEnvironment flink =
          StreamExecutionEnvironment.getExecutionEnvironment(configuration);
      DataStream<Chunk> chunks =
          flink
              .fromSource(
                  new FileChunkSource(plan.positions(), request.format()),
                  WatermarkStrategy.noWatermarks(),
                  "read",
                  Chunk.TYPE)
              .uid(UID_PREFIX + "read");
      // Rows with hash keys keep their order only if one parser sees the whole file.
      boolean shareFiles =
          request.rules().hashKeyField() == null
              && isLopsided(plan.sizes(), flink.getParallelism());
      Pipeline.write(
          shareFiles ? chunks.rebalance() : chunks, destination, request.rules(), UID_PREFIX);
      return new IngestJob(flink.executeAsync("Shardline ingest into " + destination.location()));
    } catch (Exception e) {
      throw JobFailures.ofSubmission(e);
    }
  }

  /** Waits for the end, and returns the accumulators. */
  Map<String, Object> await() throws InterruptedException, ExecutionException {
    return result.get().getAllAccumulatorResults();
  }

  /** Shows the accumulators now and then, and once more when the job has finished. */
  void watch(Consumer<Map<String, Object>> progress)
      throws InterruptedException, ExecutionException {
    while (true) {
      try {
        progress.accept(
            result.get(PROGRESS_MILLIS, TimeUnit.MILLISECONDS).getAllAccumulatorResults());
        return;
      } catch (TimeoutException e) {
        ask(client::getAccumulators).ifPresent(progress);
      }
    }
  }

  /** Cancels the job and waits for its end. */
  void cancel() throws InterruptedException {
    ask(client::cancel);
    ask(() -> result);
  }

  /**
   * Whether Flink has reported that all tasks have stopped, and none of them is in doubt about a
   * commit.
   */
  boolean hasSurelyEnded() {
    return result
        .handle((done, failure) -> failure == null || isSure(JobFailures.causes(failure)))
        .getNow(false);
  }

  private static boolean isSure(List<Throwable> causes) {
    return causes.stream().anyMatch(JobExecutionException.class::isInstance)
        && causes.stream().noneMatch(UnknownOutcomeException.class::isInstance);
  }

  /** The embedded cluster goes with its job, so any question may come too late. */
  private static <T> Optional<T> ask(Supplier<CompletableFuture<T>> question)
      throws InterruptedException {
    try {
      return Optional.ofNullable(question.get().get());
    } catch (ExecutionException | IllegalStateException e) {
      LOG.debug("The job did not answer", e);
      return Optional.empty();
    }
  }

  /** Whether whole files are too few or too unequal to keep every parser busy. */
  private static boolean isLopsided(LongSummaryStatistics sizes, int parallelism) {
    return parallelism > 1 && sizes.getMax() * 2 * parallelism > sizes.getSum();
  }
}
