package io.shardline.ingest;

import io.shardline.flink.StoreSink;
import io.shardline.inbox.Inbox;
import io.shardline.inbox.ReaderLease;
import io.shardline.store.InboxPaths;
import io.shardline.store.Store;
import io.shardline.store.Warehouse;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.lang3.ObjectUtils;
import org.apache.commons.lang3.concurrent.BasicThreadFactory;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.configuration.StateBackendOptions;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs a job for each inbox of a warehouse that has requests, and starts it again if it fails. If
 * there are more such stores than the heap has room for, they take turns. Thread-safe.
 */
public final class InboxJobs implements AutoCloseable {
  /**
   * Each job's cluster has about 70 MiB of network buffers, and direct memory has the heap's limit.
   */
  private static final long HEAP_A_JOB = 160L << 20;

  private static final int MOST_JOBS =
      (int) Math.max(1, Math.min(16, Runtime.getRuntime().maxMemory() / HEAP_A_JOB));

  private static final Duration ROUND = Duration.ofMillis(100);
  private static final Duration BETWEEN_SCANS = Duration.ofSeconds(30);
  private static final Duration SHORTEST_TURN = Duration.ofSeconds(10);
  private static final Duration LONGEST_TURN = Duration.ofMinutes(1);

  private static final Duration LONGEST_PAUSE = Duration.ofMinutes(1);
  private static final Duration WAIT_FOR_OTHER_READER = Duration.ofSeconds(5);
  private static final Duration WAIT_AT_STOP = Duration.ofSeconds(10);
  private static final Logger LOG = LoggerFactory.getLogger(InboxJobs.class);

  private final Warehouse warehouse;
  private final Function<String, FlinkOptions> flink;
  private final Consumer<String> notes;
  private final IdleExpiry expiry;
  private final int mostJobs;
  private final Duration shortestTurn;

  private final Map<String, InboxJob> running = new ConcurrentHashMap<>();

  /** The stores that may need a job. */
  private final Set<String> wanted = Collections.synchronizedSet(new LinkedHashSet<>());

  // These belong to the scheduler's thread.
  private final Set<String> waiting = new LinkedHashSet<>();
  private final Map<String, Retry> retries = new HashMap<>();
  private final Map<String, String> otherReaders = new HashMap<>();

  private final ScheduledExecutorService scheduler =
      Executors.newSingleThreadScheduledExecutor(
          BasicThreadFactory.builder().namingPattern("shardline-inbox-jobs").daemon(true).build());

  private record Retry(Duration pause, long dueNanos) {
    Retry(Duration pause) {
      this(pause, System.nanoTime() + pause.toNanos());
    }

    boolean isDue() {
      return System.nanoTime() - dueNanos >= 0;
    }
  }

  /**
   * Starts no Flink until an inbox has a request.
   *
   * @param flink gives the options of a store's job; see {@link #withDefaults}
   * @param notes receives messages for the user
   */
  public InboxJobs(
      Warehouse warehouse, Function<String, FlinkOptions> flink, Consumer<String> notes) {
    this(warehouse, flink, notes, MOST_JOBS, SHORTEST_TURN);
  }

  InboxJobs(
      Warehouse warehouse,
      Function<String, FlinkOptions> flink,
      Consumer<String> notes,
      int mostJobs,
      Duration shortestTurn) {
    this.mostJobs = mostJobs;
    this.shortestTurn = shortestTurn;
    this.warehouse = warehouse;
    this.flink = flink;
    this.notes = notes;
    this.expiry = new IdleExpiry(warehouse, running::containsKey);
    // Another server, or this one before a crash, may have written an inbox.
    repeat(BETWEEN_SCANS, () -> wanted.addAll(warehouse.names()));
    repeat(ROUND, this::round);
  }

  /** Makes sure that a job will read what has just been written to the store's inbox. */
  public void wake(String name) {
    wanted.add(name);
  }

  /** Ends the store's job, if it has one, and does the action before another can start. */
  public void whileStopped(String name, Runnable action) {
    try {
      CompletableFuture.runAsync(
              () -> {
                stop(Stream.ofNullable(running.remove(name)).toList());
                action.run();
              },
              scheduler)
          .join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  /** Gives the jobs a little time to commit what has been received, and ends them. */
  @Override
  public void close() {
    expiry.close();
    scheduler.shutdown();
    try {
      scheduler.awaitTermination(WAIT_AT_STOP.toMillis(), TimeUnit.MILLISECONDS);
      long deadline = System.nanoTime() + WAIT_AT_STOP.toNanos();
      while (deadline - System.nanoTime() > 0
          && running.values().stream()
              .anyMatch(job -> !job.hasEnded() && new Inbox(job.store()).hasPending())) {
        Thread.sleep(ROUND.toMillis());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      stop(List.copyOf(running.values()));
    }
    running.values().forEach(job -> new Inbox(job.store()).trim());
  }

  private void repeat(Duration pause, Runnable task) {
    Runnable guarded =
        () -> {
          try {
            task.run();
          } catch (RuntimeException | OutOfMemoryError e) {
            // A scheduled task that throws is never run again.
            LOG.warn("The jobs of {} could not be looked after", warehouse.location(), e);
          }
        };
    var unused =
        scheduler.scheduleWithFixedDelay(guarded, 0, pause.toMillis(), TimeUnit.MILLISECONDS);
  }

  private void round() {
    running.forEach(this::forgetIfEnded);
    for (String name : List.copyOf(wanted)) {
      Retry retry = retries.get(name);
      if (running.containsKey(name) || waiting.contains(name)) {
        wanted.remove(name);
      } else if (retry == null || retry.isDue()) {
        // Removed before the inbox is listed, so that a request which arrives meanwhile is not
        // missed.
        wanted.remove(name);
        ifNeedsJob(name, store -> waiting.add(name));
      }
    }
    while (!waiting.isEmpty() && running.size() < mostJobs) {
      String name = waiting.iterator().next();
      waiting.remove(name);
      // The store may have been dropped while it waited.
      ifNeedsJob(
          name,
          store ->
              running.put(
                  name,
                  new InboxJob(
                      store, flink.apply(name), note -> notes.accept(name + ": " + note))));
    }
    makeRoom();
  }

  /** Ends a turn for each store that waits, the oldest first. */
  private void makeRoom() {
    long stopping = running.values().stream().filter(InboxJob::isStopping).count();
    if (waiting.size() > stopping) {
      running.values().stream()
          .filter(job -> !job.isStopping() && hasHadItsTurn(job))
          .max(Comparator.comparing(InboxJob::age))
          .ifPresent(InboxJob::requestStop);
    }
  }

  /** Time alone is not enough: on a busy machine, Flink may take all of it to start. */
  private boolean hasHadItsTurn(InboxJob job) {
    return job.age().compareTo(LONGEST_TURN) >= 0
        || (job.age().compareTo(shortestTurn) >= 0 && job.hasCommittedItsBacklog());
  }

  private void forgetIfEnded(String name, InboxJob job) {
    if (job.hasEnded()) {
      running.remove(name);
      if (!job.hasFailed() || job.age().compareTo(LONGEST_PAUSE) > 0) {
        retries.remove(name);
      }
      if (job.hasFailed()) {
        retryLater(name);
      }
      wanted.add(name);
    }
  }

  private void retryLater(String name) {
    Retry last = retries.get(name);
    retries.put(
        name,
        new Retry(
            last == null
                ? Duration.ofSeconds(1)
                : ObjectUtils.min(last.pause().multipliedBy(2), LONGEST_PAUSE)));
    wanted.add(name);
  }

  private void ifNeedsJob(String name, Consumer<Store> action) {
    try {
      Store store = warehouse.at(name).orElse(null);
      if (store == null
          || InboxPaths.segments(store.storage()).isEmpty()
          || store.find().isEmpty()
          || hasOtherReader(name, store)) {
        return;
      }
      Inbox inbox = new Inbox(store);
      if (inbox.hasPending()) {
        action.accept(store);
      } else {
        inbox.trim();
      }
    } catch (RuntimeException e) {
      // A store that cannot be read is reported by whoever reads it.
      LOG.warn("No job could be started for {}", name, e);
      retryLater(name);
    }
  }

  private boolean hasOtherReader(String name, Store store) {
    Optional<String> other = new ReaderLease(store.storage(), InstantSource.system()).otherHolder();
    if (other.isPresent()) {
      if (!other.get().equals(otherReaders.put(name, other.get()))) {
        notes.accept(
            name + ": The job of " + other.get() + " reads the inbox, so none is started here.");
      }
      retries.put(name, new Retry(WAIT_FOR_OTHER_READER));
      wanted.add(name);
    }
    return other.isPresent();
  }

  /** Fills in what suits these jobs: they share a heap, and save a small state each second. */
  public static FlinkOptions withDefaults(FlinkOptions given) {
    Map<String, String> options = new HashMap<>(given.overrides());
    options.putIfAbsent(CheckpointingOptions.CHECKPOINTING_INTERVAL.key(), "1 s");
    options.putIfAbsent(StateBackendOptions.STATE_BACKEND.key(), "hashmap");
    int writers =
        MOST_JOBS * given.configuration(new Configuration()).get(CoreOptions.DEFAULT_PARALLELISM);
    options.putIfAbsent(
        StoreSink.WRITE_BUFFER.key(), Runtime.getRuntime().maxMemory() / 4 / writers + " b");
    return new FlinkOptions(given.parallelism(), options);
  }

  private static void stop(List<InboxJob> jobs) {
    jobs.forEach(InboxJob::requestStop);
    try {
      for (InboxJob job : jobs) {
        job.awaitEnd(WAIT_AT_STOP);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
