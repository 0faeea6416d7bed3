package io.shardline.ingest;

import io.shardline.failure.RefusedException;
import io.shardline.inputs.InputFinder;
import io.shardline.pipeline.Pipeline;
import io.shardline.store.Store;
import java.io.InputStream;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs an ingest. A bounded run is one commit: if it fails or is stopped, the store is as it was. A
 * streaming run commits at each checkpoint, until it is stopped.
 */
public final class Ingest {

  private Ingest() {}

  /** Runs the ingest on an embedded Flink, and waits for it. */
  public static IngestResult run(
      IngestRequest request, InputStream standardInput, IngestListener listener)
      throws InterruptedException {
    return run(request, standardInput, listener, plan -> {});
  }

  /** As above, but the check may refuse the plan before anything is changed. */
  static IngestResult run(
      IngestRequest request,
      InputStream standardInput,
      IngestListener listener,
      Consumer<IngestPlan> check)
      throws InterruptedException {
    CompletableFuture<?> earlyStop = request.isStreaming() ? listener.stopRequest() : null;
    try (JobHost host = JobHost.embedded(request.flink(), modeOf(request), listener)) {
      return runOn(host, request, standardInput, listener, earlyStop, check).orElseThrow();
    }
  }

  /**
   * Submits the ingest to the cluster whose client runs this program.
   *
   * @return nothing if that client is detached
   */
  public static Optional<IngestResult> submit(IngestRequest request, IngestListener listener)
      throws InterruptedException {
    if (request.inputs().contains("-") || request.followsPipe()) {
      throw new RefusedException("A job on a cluster cannot read standard input, or another pipe.");
    }
    try (JobHost host = JobHost.ofCluster(request.flink(), modeOf(request), listener)) {
      return host.runOrRecover(
          jobName(Store.at(request.store()).location()),
          () -> runOn(host, request, InputStream.nullInputStream(), listener, null, plan -> {}));
    }
  }

  /**
   * Plans the run, and runs its job if it needs one.
   *
   * @param earlyStop the stop request of a run that can be stopped while it is planned; null to ask
   *     the listener for one when the job is submitted
   */
  private static Optional<IngestResult> runOn(
      JobHost host,
      IngestRequest request,
      InputStream standardInput,
      IngestListener listener,
      @Nullable CompletableFuture<?> earlyStop,
      Consumer<IngestPlan> check)
      throws InterruptedException {
    try (InputFinder finder = new InputFinder(standardInput)) {
      CompletableFuture<?> jobStop = earlyStop;
      if (earlyStop != null && request.followsPipe()) {
        // What was read cannot be read again, so the job is not stopped but runs out of input.
        var unused = earlyStop.thenRun(finder::stopFollowing);
        jobStop = new CompletableFuture<>();
      }
      IngestPlan plan = IngestPlan.of(request, finder, listener);
      check.accept(plan);
      if (!plan.needsJob() || (jobStop != null && jobStop.isDone())) {
        return Optional.of(plan.commitWithoutJob());
      }
      new Pipeline(plan.destination(), plan.parsing(), JobHost.UID_PREFIX)
          .read(host.flink(), plan.inputs());
      return host.run(
              jobName(plan.destination().location()),
              plan.destination(),
              plan.bytes(),
              jobStop != null ? jobStop : listener.stopRequest())
          .map(accumulators -> IngestResult.of(accumulators, plan.skipped()));
    }
  }

  /** Flink finds the job that it is to recover by this name. */
  private static String jobName(String store) {
    return "Shardline ingest into " + store;
  }

  /** Batch mode would ignore the state backend, and write every packet to disk. */
  private static JobHost.Mode modeOf(IngestRequest request) {
    return request.isStreaming() ? JobHost.Mode.STREAMING : JobHost.Mode.BOUNDED;
  }
}
