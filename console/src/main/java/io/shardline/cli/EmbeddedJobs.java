package io.shardline.cli;

import io.prometheus.metrics.model.registry.PrometheusRegistry;
import io.shardline.ingest.FlinkOptions;
import io.shardline.ingest.InboxJobs;
import io.shardline.jobmetrics.JobMetrics;
import io.shardline.served.Jobs;
import io.shardline.store.Warehouse;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Lets a server reach the jobs in its JVM, which it cannot depend on, since it knows no Flink. */
final class EmbeddedJobs implements Jobs, AutoCloseable {
  private final JobMetrics metrics;
  private final FlinkOptions flink;
  private final InboxJobs jobs;
  private @Nullable FlinkOptions withScratch;

  EmbeddedJobs(
      Warehouse warehouse,
      FlinkOptions flink,
      PrometheusRegistry registry,
      Consumer<String> notes) {
    this.flink = InboxJobs.withDefaults(flink);
    this.metrics = new JobMetrics(registry);
    this.jobs = new InboxJobs(warehouse, this::optionsOf, notes);
  }

  /**
   * The temporary folder is made for the first job, since a server that only reads may have none.
   */
  private FlinkOptions optionsOf(String store) {
    if (withScratch == null) {
      withScratch = EmbeddedFlink.withScratchFolder(flink);
    }
    return metrics.reporting(store, withScratch);
  }

  @Override
  public void wake(String store) {
    jobs.wake(store);
  }

  @Override
  public void whileStopped(String store, Runnable action) {
    jobs.whileStopped(store, action);
  }

  @Override
  public void close() {
    try (metrics) {
      jobs.close();
    }
  }
}
