package io.shardline.ingest;

import io.shardline.flink.StoreSink;
import java.time.Duration;
import org.apache.flink.api.common.BatchShuffleMode;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.configuration.HeartbeatManagerOptions;
import org.apache.flink.configuration.JobManagerOptions;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.configuration.RestartStrategyOptions;
import org.apache.flink.configuration.StateBackendOptions;
import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** Builds a job's Flink configuration from our defaults, the user's options and fixed settings. */
final class Environments {
  /** Used as the heartbeat interval, because accumulators are sent with heartbeats. */
  static final Duration REPORT_INTERVAL = Duration.ofMillis(500);

  private static final Duration CHECKPOINT_INTERVAL = Duration.ofSeconds(10);
  private static final Duration LONGEST_PAUSE = Duration.ofMinutes(5);
  private static final int RESTARTS_IN_A_ROW = 3;
  private static final Duration RESTARTS_FORGOTTEN_AFTER = Duration.ofMinutes(10);

  private Environments() {}

  static StreamExecutionEnvironment embedded(
      FlinkOptions options,
      JobHost.Mode mode,
      TempCheckpointFolder checkpoints,
      boolean withProgress) {
    Configuration defaults = jobDefaults();
    if (mode != JobHost.Mode.BATCH) {
      // A buffer takes two packets, since one that spans buffers is copied once more. The JVM
      // zeroes all buffers at the start, and only a blocking shuffle needs many.
      MemorySize network = options.networkMemory().divide(4);
      defaults
          .set(TaskManagerOptions.MEMORY_SEGMENT_SIZE, MemorySize.parse("64kb"))
          .set(TaskManagerOptions.NETWORK_MEMORY_MIN, network)
          .set(TaskManagerOptions.NETWORK_MEMORY_MAX, network);
    }
    if (mode != JobHost.Mode.STREAMING) {
      // Without checkpoints RocksDB is idle, and unpacking it takes longer than a small job.
      defaults.set(StateBackendOptions.STATE_BACKEND, "hashmap");
    }
    if (mode == JobHost.Mode.PIPELINED_BATCH) {
      defaults
          .set(ExecutionOptions.BATCH_SHUFFLE_MODE, BatchShuffleMode.ALL_EXCHANGES_PIPELINED)
          .set(JobManagerOptions.SCHEDULER, JobManagerOptions.SchedulerType.Default);
    }
    if (withProgress || mode == JobHost.Mode.STREAMING) {
      defaults.set(HeartbeatManagerOptions.HEARTBEAT_INTERVAL, REPORT_INTERVAL);
    }
    if (mode == JobHost.Mode.STREAMING) {
      defaults
          .set(CheckpointingOptions.CHECKPOINTS_DIRECTORY, checkpoints.uri())
          // Flink retains each heartbeat's cancelled timer until this timeout, so keep it short.
          .set(HeartbeatManagerOptions.HEARTBEAT_TIMEOUT, LONGEST_PAUSE)
          // Nobody watches an embedded Flink, so a persistent failure must end the command.
          .set(RestartStrategyOptions.RESTART_STRATEGY, "exponential-delay")
          .set(
              RestartStrategyOptions.RESTART_STRATEGY_EXPONENTIAL_DELAY_ATTEMPTS, RESTARTS_IN_A_ROW)
          .set(
              RestartStrategyOptions.RESTART_STRATEGY_EXPONENTIAL_DELAY_RESET_BACKOFF_THRESHOLD,
              RESTARTS_FORGOTTEN_AFTER);
    }
    return environment(options.configuration(defaults), mode);
  }

  /** The cluster's configuration and its client's options override our defaults. */
  static StreamExecutionEnvironment ofCluster(FlinkOptions options, JobHost.Mode mode) {
    Configuration configuration = jobDefaults();
    configuration.addAll(
        Configuration.fromMap(
            StreamExecutionEnvironment.getExecutionEnvironment().getConfiguration().toMap()));
    return environment(options.over(configuration), mode);
  }

  private static Configuration jobDefaults() {
    return new Configuration()
        .set(StateBackendOptions.STATE_BACKEND, "rocksdb")
        .set(CheckpointingOptions.CHECKPOINTING_INTERVAL, CHECKPOINT_INTERVAL)
        .set(PipelineOptions.MAX_PARALLELISM, StoreSink.MAX_PARALLELISM)
        .set(PipelineOptions.GENERIC_TYPES, false)
        .set(PipelineOptions.OBJECT_REUSE, true);
  }

  private static StreamExecutionEnvironment environment(
      Configuration configuration, JobHost.Mode mode) {
    boolean streaming = mode == JobHost.Mode.STREAMING;
    try {
      configuration.set(
          ExecutionOptions.RUNTIME_MODE,
          streaming || mode == JobHost.Mode.BOUNDED
              ? RuntimeExecutionMode.STREAMING
              : RuntimeExecutionMode.BATCH);
      if (streaming) {
        // Chaining is what makes a source wait until its LifelineOperator has opened.
        configuration
            .set(PipelineOptions.OPERATOR_CHAINING, true)
            .set(
                PipelineOptions.OPERATOR_CHAINING_CHAIN_OPERATORS_WITH_DIFFERENT_MAX_PARALLELISM,
                true);
      }
      StreamExecutionEnvironment flink =
          StreamExecutionEnvironment.getExecutionEnvironment(configuration);
      if (!streaming) {
        // The run is one commit, so after a failure it starts from the beginning.
        flink.getCheckpointConfig().disableCheckpointing();
      }
      StoreSink.check(configuration, streaming);
      return flink;
    } catch (IllegalArgumentException e) {
      throw JobFailures.ofSubmission(e);
    }
  }
}
