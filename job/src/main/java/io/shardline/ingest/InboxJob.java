package io.shardline.ingest;

import static java.util.Objects.requireNonNullElse;

import io.shardline.failure.RefusedException;
import io.shardline.inbox.Inbox;
import io.shardline.inputs.InboxInput;
import io.shardline.received.Segment;
import io.shardline.records.RowRules;
import io.shardline.request.StoreRequest;
import io.shardline.store.InboxPaths;
import io.shardline.store.Store;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One run over a store's inbox, on an embedded Flink cluster of its own. */
final class InboxJob {
  private static final Duration LONGEST_STOP = Duration.ofMinutes(1);
  private static final Logger LOG = LoggerFactory.getLogger(InboxJob.class);

  private final long startNanos = System.nanoTime();
  private final CompletableFuture<Void> stop = new CompletableFuture<>();
  private final CompletableFuture<Boolean> succeeded = new CompletableFuture<>();
  private final Store store;
  private final Optional<Segment> endOfBacklog;
  private final Thread thread;

  InboxJob(Store store, FlinkOptions flink, Consumer<String> notes) {
    this.store = store;
    this.endOfBacklog =
        InboxPaths.segments(store.storage()).stream().reduce((earlier, later) -> later);
    this.thread = new Thread(() -> run(flink, notes), "shardline-inbox-job");
    thread.setDaemon(true);
    thread.start();
  }

  Store store() {
    return store;
  }

  Duration age() {
    return Duration.ofNanos(System.nanoTime() - startNanos);
  }

  /** Whether the requests that were waiting at its start are stored. */
  boolean hasCommittedItsBacklog() {
    return endOfBacklog.map(new Inbox(store)::isCommitted).orElse(true);
  }

  boolean hasEnded() {
    return succeeded.isDone();
  }

  boolean hasFailed() {
    return !succeeded.getNow(true);
  }

  boolean isStopping() {
    return stop.isDone();
  }

  /** Makes it commit what it has read, and end. One that cannot commit is cancelled. */
  void requestStop() {
    if (stop.complete(null)) {
      CompletableFuture.delayedExecutor(LONGEST_STOP.toMillis(), TimeUnit.MILLISECONDS)
          .execute(thread::interrupt);
    }
  }

  /** Cancels it if it does not end in time; what it has not committed stays in the inbox. */
  void awaitEnd(Duration patience) throws InterruptedException {
    thread.join(patience.toMillis());
    thread.interrupt();
    thread.join(patience.toMillis());
  }

  private void run(FlinkOptions flink, Consumer<String> notes) {
    IngestListener listener =
        new IngestListener() {
          @Override
          public void note(String sentence) {
            notes.accept(sentence);
          }

          @Override
          public CompletableFuture<?> stopRequest() {
            return stop;
          }
        };
    try {
      Ingest.run(
          new IngestRequest(
              store.location(),
              List.of(InboxInput.URL),
              StoreRequest.keyedBy(),
              RowRules.DEFAULTS,
              InputOptions.DEFAULTS,
              flink),
          InputStream.nullInputStream(),
          listener,
          InboxJob::checkMakesNoStore);
      succeeded.complete(true);
    } catch (RuntimeException | InterruptedException e) {
      LOG.info("The job of {} failed", store.location(), e);
      notes.accept(
          "The job has ended, and what was received waits in the inbox. "
              + requireNonNullElse(e.getMessage(), ""));
    } finally {
      succeeded.complete(false);
    }
  }

  /** A store that has just been dropped would come back, and without its key. */
  private static void checkMakesNoStore(IngestPlan plan) {
    if (plan.destination().writeContext().creation().isPresent()) {
      throw new RefusedException("The store has been dropped.");
    }
  }
}
