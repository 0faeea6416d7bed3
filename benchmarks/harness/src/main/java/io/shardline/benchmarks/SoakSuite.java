package io.shardline.benchmarks;

import io.shardline.maintenance.Verification;
import io.shardline.manifest.ShardTotals;
import io.shardline.store.InboxPaths;
import io.shardline.store.Store;
import io.shardline.testing.PackagedServer;
import io.shardline.testing.S3Server;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.function.Failable;

/**
 * A server on S3 under senders, readers, deletes and changes of layout. In the first third it is
 * killed again and again; then one process lives on, so that a leak has the time to show.
 */
public final class SoakSuite {
  private static final Duration BETWEEN_CHECKS = Duration.ofSeconds(2);
  private static final int SAMPLES = 10;

  private final PackagedServer server;
  private final Store store;
  private final SoakClient client;
  private final Duration length;
  private final Instant start;

  private SoakSuite(PackagedServer server, Store store, Duration length) {
    this.server = server;
    this.store = store;
    this.client = new SoakClient(server.url());
    this.length = length;
    this.start = Instant.now();
  }

  public static void main(String[] arguments) throws Exception {
    Path folder = Path.of(arguments[0]);
    try (S3Server s3 = S3Server.start(folder.resolve("s3"))) {
      String warehouse = s3.newLocation();
      Map<String, String> environment = new HashMap<>(s3.environment());
      environment.put("JAVA_OPTS", "-Xmx1g -Djava.io.tmpdir=" + folder);
      try (PackagedServer server = new PackagedServer(folder, environment, warehouse)) {
        try {
          new SoakSuite(
                  server,
                  Store.at(warehouse + "/" + SoakClient.STORE),
                  Duration.ofMinutes(Integer.parseInt(arguments[1])))
              .run();
        } finally {
          System.err.println(server.output());
        }
      }
    }
  }

  private void run() throws Exception {
    Map<String, String> options = Map.of("key", SoakRows.TRACE, "ttl", "10min", "grace", "1min");
    client.untilAnswered(
        client.withJson(
            "POST", "api/stores", Map.of("name", SoakClient.STORE, "options", options)));
    Instant end = start.plus(length);
    SoakSenders senders = new SoakSenders(client);
    SoakCanary canary = new SoakCanary(client, senders);
    ExecutorService threads = Executors.newCachedThreadPool();
    try {
      CompletionService<Integer> tasks = new ExecutorCompletionService<>(threads);
      Future<Integer> changes = tasks.submit(() -> new SoakLayout(client).changeUntil(end));
      Future<Integer> kills = tasks.submit(this::killAndThenSample);
      for (SoakSenders.Protocol protocol : SoakSenders.Protocol.values()) {
        tasks.submit(Failable.asRunnable(() -> senders.send(protocol, end)), 0);
      }
      for (int running = 2 + SoakSenders.Protocol.values().length; running > 0; ) {
        Future<Integer> ended = tasks.poll(BETWEEN_CHECKS.toMillis(), TimeUnit.MILLISECONDS);
        if (ended != null) {
          ended.get();
          running--;
        }
        canary.check();
      }
      System.out.printf(
          "%n%s; %d kills; %d changes of layout%n", canary.finish(), kills.get(), changes.get());
    } finally {
      threads.shutdownNow();
    }
    if (server.terminate() != 0 || !Verification.of(store).damage().isEmpty()) {
      throw new IllegalStateException("The server failed to stop, or the store is damaged");
    }
  }

  /** Returns the number of kills. */
  private int killAndThenSample() throws IOException, InterruptedException {
    SplittableRandom random = new SplittableRandom(1);
    Instant calm = start.plus(length.dividedBy(3));
    int kills = 0;
    for (; Instant.now().isBefore(calm); kills++) {
      // Some kills hit a server or a job that is still starting.
      TimeUnit.SECONDS.sleep(
          random.nextInt(3) == 0 ? random.nextInt(2, 15) : random.nextInt(60, 120));
      server.killAndStart();
    }
    System.out.println(
        "| minute | live heap, MB | threads | open files | most files in the inbox | live data"
            + " files | all data files |\n"
            + "|---|---|---|---|---|---|---|");
    Duration interval = length.minus(length.dividedBy(3)).dividedBy(SAMPLES);
    for (int sample = 1; sample <= SAMPLES; sample++) {
      sample(mostSegmentsUntil(calm.plus(interval.multipliedBy(sample))));
    }
    return kills;
  }

  private int mostSegmentsUntil(Instant end) throws InterruptedException {
    int most = 0;
    do {
      Thread.sleep(BETWEEN_CHECKS.toMillis());
      most = Math.max(most, InboxPaths.segments(store.storage()).size());
    } while (Instant.now().isBefore(end));
    return most;
  }

  private void sample(int segments) throws IOException, InterruptedException {
    JvmProcess jvm = new JvmProcess(server.pid());
    System.out.printf(
        Locale.ROOT,
        "| %d | %.0f | %d | %d | %d | %d | %d |%n",
        Duration.between(start, Instant.now()).toMinutes(),
        jvm.liveHeap() / 1e6,
        jvm.threads(),
        jvm.openFiles(),
        segments,
        store.snapshot().total(ShardTotals::files),
        dataFiles());
  }

  private int dataFiles() {
    return store.storage().list("data").stream()
        .mapToInt(shard -> store.storage().list("data/" + shard).size())
        .sum();
  }
}
