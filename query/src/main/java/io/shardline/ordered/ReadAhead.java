package io.shardline.ordered;

import io.shardline.primitives.LongRange;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.concurrent.BasicThreadFactory;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Sorts ranges in the background. Nothing depends on it: a pull that finds none sorts its own rows,
 * and so meets any failure itself. Thread-safe.
 */
final class ReadAhead {
  private static final Logger LOG = LoggerFactory.getLogger(ReadAhead.class);
  private static final int MOST_AT_ONCE = 2;

  /** Short enough for any client, and long enough to leave the cores to the sort. */
  private static final Duration LONGEST_WAIT = Duration.ofSeconds(3);

  private static final Duration PAUSE_AFTER_FAILURE = Duration.ofMinutes(1);

  private record Task(SortedRange.Source source, LongRange offsets, CountDownLatch ended) {}

  private final Executor executor;

  /** Those that run, and those that have just failed. */
  private final List<Task> tasks = new ArrayList<>();

  ReadAhead(Executor executor) {
    this.executor = executor;
  }

  static ReadAhead onOwnThreads() {
    ThreadFactory threads =
        BasicThreadFactory.builder().namingPattern("shardline-read-ahead").daemon(true).build();
    return new ReadAhead(work -> threads.newThread(work).start());
  }

  /** Whether there is room for a sort from this offset, and none has it yet. */
  synchronized boolean wouldStart(SortedRange.Source source, long offset) {
    return find(source, offset) == null
        && tasks.stream().filter(task -> task.ended().getCount() > 0).count() < MOST_AT_ONCE;
  }

  /** Starts the sort of these offsets, if it still {@linkplain #wouldStart would}. */
  void start(SortedRange.Source source, LongRange offsets, Runnable sort) {
    Task task = new Task(source, offsets, new CountDownLatch(1));
    synchronized (this) {
      if (!wouldStart(source, offsets.min())) {
        return;
      }
      tasks.add(task);
    }
    executor.execute(() -> run(task, sort));
  }

  /** Waits a little if the offset is being sorted. */
  void await(SortedRange.Source source, long offset) {
    Task task = find(source, offset);
    try {
      if (task != null && !task.ended().await(LONGEST_WAIT.toMillis(), TimeUnit.MILLISECONDS)) {
        LOG.debug("Offsets {} of shard {} are not sorted yet", task.offsets(), source.shard());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException();
    }
  }

  private void run(Task task, Runnable sort) {
    try {
      sort.run();
      forget(task);
    } catch (RuntimeException | Error e) {
      LOG.warn(
          "Could not read ahead in shard {} of {}",
          task.source().shard(),
          task.source().location(),
          e);
      CompletableFuture.delayedExecutor(PAUSE_AFTER_FAILURE.toMillis(), TimeUnit.MILLISECONDS)
          .execute(() -> forget(task));
    } finally {
      task.ended().countDown();
    }
  }

  private synchronized void forget(Task task) {
    tasks.remove(task);
  }

  private synchronized @Nullable Task find(SortedRange.Source source, long offset) {
    return tasks.stream()
        .filter(task -> task.offsets().contains(offset) && task.source().equals(source))
        .findAny()
        .orElse(null);
  }
}
