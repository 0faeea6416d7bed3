package io.shardline.ingest;

import io.shardline.inbox.Inbox;
import io.shardline.inbox.ReaderLease;
import io.shardline.maintenance.Maintenance;
import io.shardline.store.Store;
import io.shardline.store.Warehouse;
import java.time.Duration;
import java.time.InstantSource;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.apache.commons.lang3.concurrent.BasicThreadFactory;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Expires the stores that have received requests, but have no running job. Otherwise they would
 * keep rows past their time to live, and a full disk, which refuses the request that starts a job,
 * would stay full.
 */
final class IdleExpiry implements AutoCloseable {
  private static final Duration BETWEEN_ROUNDS = Duration.ofMinutes(10);
  private static final Logger LOG = LoggerFactory.getLogger(IdleExpiry.class);

  private final Warehouse warehouse;
  private final Predicate<String> hasJob;
  private final ScheduledExecutorService timer =
      Executors.newSingleThreadScheduledExecutor(
          BasicThreadFactory.builder().namingPattern("shardline-idle-expiry").daemon(true).build());

  IdleExpiry(Warehouse warehouse, Predicate<String> hasJob) {
    this.warehouse = warehouse;
    this.hasJob = hasJob;
    var unused =
        timer.scheduleWithFixedDelay(
            () -> orLog(this::round), 0, BETWEEN_ROUNDS.toSeconds(), TimeUnit.SECONDS);
  }

  @Override
  public void close() {
    timer.shutdown();
  }

  private void round() {
    for (String name : warehouse.names()) {
      if (!timer.isShutdown() && !hasJob.test(name)) {
        orLog(() -> expire(warehouse.at(name).orElseThrow()));
      }
    }
  }

  private static void expire(Store store) {
    Inbox inbox = new Inbox(store);
    if (inbox.hasBeenRead()
        && !inbox.hasPending()
        && new ReaderLease(store.storage(), InstantSource.system()).otherHolder().isEmpty()) {
      Maintenance.expire(store, null);
    }
  }

  private void orLog(Runnable task) {
    try {
      task.run();
    } catch (RuntimeException | OutOfMemoryError e) {
      // A scheduled task that throws is never run again.
      LOG.warn("A store of {} could not be expired", warehouse.location(), e);
    }
  }
}
