package io.shardline.ingest;

import io.shardline.flink.Destination;
import io.shardline.flink.StandInJob;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import org.apache.flink.configuration.DeploymentOptions;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.jspecify.annotations.Nullable;

/** The Flink that a job runs on: one in this JVM, or the cluster whose client runs this program. */
public final class JobHost implements AutoCloseable {
  /** Begins the operator uids of ingests and replays, which savepoints hold. */
  public static final String UID_PREFIX = "shardline-";

  /** How a job runs. */
  public enum Mode {
    /** Unbounded, with checkpoints. */
    STREAMING,
    /** Bounded, in Flink's streaming mode, without checkpoints. */
    BOUNDED,
    /** In Flink's batch mode. */
    BATCH,
    /** In batch mode, but if embedded with all tasks at once, so that no shuffle goes to disk. */
    PIPELINED_BATCH
  }

  /** Builds a job on this host, and runs it. */
  public interface Submission {
    Optional<IngestResult> run() throws InterruptedException;
  }

  private final StreamExecutionEnvironment flink;
  private final TempCheckpointFolder checkpoints;
  private final IngestListener listener;
  private final boolean waits;
  private boolean submitted;

  private JobHost(
      StreamExecutionEnvironment flink,
      TempCheckpointFolder checkpoints,
      IngestListener listener,
      boolean waits) {
    this.flink = flink;
    this.checkpoints = checkpoints;
    this.listener = listener;
    this.waits = waits;
  }

  public static JobHost embedded(FlinkOptions options, Mode mode, IngestListener listener) {
    TempCheckpointFolder checkpoints = new TempCheckpointFolder(options);
    return new JobHost(
        Environments.embedded(options, mode, checkpoints, listener.wantsProgress()),
        checkpoints,
        listener,
        true);
  }

  public static JobHost ofCluster(FlinkOptions options, Mode mode, IngestListener listener) {
    StreamExecutionEnvironment flink = Environments.ofCluster(options, mode);
    return new JobHost(
        flink,
        new TempCheckpointFolder(options),
        listener,
        flink.getConfiguration().get(DeploymentOptions.ATTACHED));
  }

  /**
   * Plans, builds and runs a job through the action. If planning fails while Flink may be
   * recovering a job of this name, it submits a {@link StandInJob} instead of throwing.
   *
   * @return nothing if the cluster's client is detached
   */
  public Optional<IngestResult> runOrRecover(String name, Submission action)
      throws InterruptedException {
    try {
      return action.run();
    } catch (RuntimeException failure) {
      if (submitted || !StandInJob.mayBeRecovering(flink.getConfiguration())) {
        throw failure;
      }
      // Use a fresh environment, because ours may hold a half-built job.
      StreamExecutionEnvironment empty = StreamExecutionEnvironment.getExecutionEnvironment();
      StandInJob.addTo(empty, UID_PREFIX, failure);
      try {
        empty.executeAsync(name);
      } catch (Exception e) {
        failure.addSuppressed(e);
        throw failure;
      }
      return Optional.empty();
    }
  }

  public StreamExecutionEnvironment flink() {
    return flink;
  }

  /**
   * Runs the job that has been built.
   *
   * @param destination null if it writes no store
   * @param bytes the size of its input, for progress reports
   * @return its accumulators, or nothing if the cluster's client is detached
   */
  public Optional<Map<String, Object>> run(
      String name, @Nullable Destination destination, OptionalLong bytes, CompletableFuture<?> stop)
      throws InterruptedException {
    JobClient client;
    submitted = true;
    try {
      client = flink.executeAsync(name);
    } catch (Exception e) {
      throw JobFailures.ofSubmission(e);
    }
    return waits
        ? Optional.of(new RunningJob(client, destination, bytes, listener).await(stop, checkpoints))
        : Optional.empty();
  }

  @Override
  public void close() {
    checkpoints.close();
  }
}
