package io.shardline.ingest;

import io.shardline.failure.RefusedException;
import io.shardline.inputs.InputFinder;
import java.io.InputStream;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.apache.flink.configuration.DeploymentOptions;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/**
 * Runs an ingest. A bounded run is one commit: if it fails or is stopped, the store is as it was. A
 * streaming run commits at each checkpoint, until it is stopped.
 */
public final class Ingest {
  private Ingest() {}

  /** On a Flink in this JVM. */
  public static IngestResult run(
      IngestRequest request, InputStream standardInput, IngestListener listener)
      throws InterruptedException {
    CompletableFuture<?> earlyStop = request.isStreaming() ? listener.stopRequest() : null;
    try (Scratch scratch = new Scratch(request.flink());
        InputFinder finder = new InputFinder(standardInput)) {
      StreamExecutionEnvironment flink =
          Environments.embedded(request, scratch, listener.wantsProgress());
      IngestPlan plan = IngestPlan.of(request, finder, listener);
      if (!plan.needsJob() || (earlyStop != null && earlyStop.isDone())) {
        plan.commitWithoutJob();
        return IngestResult.of(Map.of(), plan.skipped());
      }
      CompletableFuture<?> stop = earlyStop != null ? earlyStop : listener.stopRequest();
      RunningJob job = new RunningJob(plan.submit(flink), plan, listener);
      return IngestResult.of(job.await(stop, scratch), plan.skipped());
    }
  }

  /**
   * On the cluster whose client runs this program.
   *
   * @return nothing if that client does not wait for the job
   */
  public static Optional<IngestResult> submit(IngestRequest request, IngestListener listener)
      throws InterruptedException {
    if (request.inputs().contains("-")) {
      throw new RefusedException("A job on a cluster cannot read standard input.");
    }
    try (Scratch scratch = new Scratch(request.flink());
        InputFinder finder = new InputFinder(InputStream.nullInputStream())) {
      StreamExecutionEnvironment flink = Environments.ofCluster(request);
      IngestPlan plan = IngestPlan.of(request, finder, listener);
      if (!plan.needsJob()) {
        plan.commitWithoutJob();
        return Optional.of(IngestResult.of(Map.of(), plan.skipped()));
      }
      JobClient client = plan.submit(flink);
      if (!flink.getConfiguration().get(DeploymentOptions.ATTACHED)) {
        return Optional.empty();
      }
      Map<String, Object> accumulators =
          new RunningJob(client, plan, listener).await(listener.stopRequest(), scratch);
      return Optional.of(IngestResult.of(accumulators, plan.skipped()));
    }
  }
}
