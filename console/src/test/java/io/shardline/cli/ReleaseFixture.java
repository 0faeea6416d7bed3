package io.shardline.cli;

import static io.shardline.cli.Run.shardline;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.shardline.avro.Codecs;
import io.shardline.avro.Formats;
import io.shardline.definition.StoreFormat;
import io.shardline.log.Commit;
import io.shardline.log.Rewrite;
import io.shardline.log.ShardTraffic;
import io.shardline.log.Snapshot;
import io.shardline.log.WriterLease;
import io.shardline.log.WriterStamp;
import io.shardline.option.Caller;
import io.shardline.option.OptionValues;
import io.shardline.primitives.Micros;
import io.shardline.request.StoreOptions;
import io.shardline.schema.Column;
import io.shardline.schema.ColumnType;
import io.shardline.store.Store;
import io.shardline.testing.Loopback;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.api.common.JobID;
import org.apache.flink.api.common.JobStatus;
import org.apache.flink.client.program.rest.RestClusterClient;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.util.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/**
 * Freezes a release: its Avro protocol, and all that the tests of released stores and savepoints
 * read. For {@link ReleasedStoresTest} that is a small store that has something of everything, and
 * a savepoint with rows that are not committed.
 */
final class ReleaseFixture {
  /** Names the release to freeze. */
  private static final String PROPERTY = "shardline.freeze";

  private static final Path RELEASES = Path.of("src/test/releases");
  private static final Path PROTOCOLS =
      Path.of("../state-schema/src/test/releases/format-" + StoreFormat.NEWEST);
  private static final long FAR_AHEAD = Micros.of(Instant.parse("2200-01-01T00:00:00Z"));

  static final int LONG_ROWS = 5000;

  private static final int LAST_ROW = 20;

  /**
   * Works in a temporary folder, because savepoints and Iceberg's metadata name their own place.
   */
  @Test
  @EnabledIfSystemProperty(named = PROPERTY, matches = ".+")
  void freeze(@TempDir Path folder) throws Exception {
    Path release = RELEASES.resolve(System.getProperty(PROPERTY));
    assertThat(release).as("what is frozen never changes").doesNotExist();

    writeStore(folder, folder.resolve("store"));
    writeLongStore(folder.resolve("store"), folder.resolve("long-store"));
    writeSavepoint(folder, folder.resolve("store"));
    keepWriterAlive(folder.resolve("store"));
    SavepointFixture.write(folder);
    InboxFixture.write(folder);

    copy(folder, release);
    Files.writeString(
        Files.createDirectories(PROTOCOLS).resolve(release.getFileName() + ".avpr"),
        Formats.PROTOCOL.toString(true) + "\n");
  }

  static Stream<Path> releases() {
    return Stream.of(RELEASES.toFile().listFiles(File::isDirectory)).map(File::toPath).sorted();
  }

  /** Copies a folder to a place that is free, and returns that. */
  static Path copy(Path from, Path to) throws IOException {
    FileUtils.copy(
        new org.apache.flink.core.fs.Path(from.toUri()),
        new org.apache.flink.core.fs.Path(to.toUri()),
        false);
    return to;
  }

  static void writeCursor(Path file, Run run) throws IOException {
    Files.writeString(file, run.succeeded().err().strip().substring("next cursor: ".length()));
  }

  /**
   * Dates a commit of the stopped job far ahead, or its savepoint would be refused after a week.
   */
  static void keepWriterAlive(Path location) {
    Store store = Store.at(location.toString());
    Snapshot last = store.snapshot();
    WriterStamp job =
        last.writers().values().stream()
            .map(WriterLease::last)
            .filter(stamp -> stamp.token() > 0)
            .findFirst()
            .orElseThrow();
    Commit renewal =
        new Commit(
            last.format(),
            last.definition().storeId(),
            last.commit() + 1,
            FAR_AHEAD,
            List.of(),
            job,
            List.of(),
            List.of(),
            List.of(),
            ShardTraffic.NONE,
            Rewrite.NONE,
            null,
            null);
    store
        .storage()
        .replace("log/%020d.avro".formatted(renewal.number()), Codecs.COMMIT.encode(renewal));
  }

  /** Odd rows are of the trace 42. Each has a field that does not fit its column. */
  static String rows(int first, int last) {
    return IntStream.rangeClosed(first, last)
        .mapToObj(
            n ->
                "{\"n\":%d,\"time\":%d,\"trace_id\":\"%s\",\"tenant\":\"%s\",\"ratio\":%d.5,\"ok\":true,\"took\":\"slow\",\"__source__\":\"订单\"}\n"
                    .formatted(
                        n,
                        1_700_000_000 + n,
                        n % 2 == 1 ? "42" : "trace-" + n,
                        n < 7 ? "a" : "b",
                        n))
        .collect(Collectors.joining());
  }

  /** The same, with a hash key in the field {@code place}. */
  static String rows(int first, int last, String hashKey) {
    return rows(first, last).replace("}\n", ",\"place\":\"" + hashKey + "\"}\n");
  }

  private static void writeStore(Path folder, Path store) throws IOException {
    Store.at(store.toString())
        .create(
            StoreOptions.request(
                OptionValues.parse(
                    StoreOptions.ALL,
                    Map.of("key", "trace_id", "shards", "4", "split-after", "10s", "ttl", "200y"),
                    Caller.JAVA),
                List.of(Column.declared("took", ColumnType.BIGINT))));
    shardline("ingest", store, Files.writeString(folder.resolve("taken.jsonl"), rows(1, 2)))
        .succeeded();
    Run.withInput(rows(3, 4) + "no record\n", "ingest", store, "-");
    shardline("compact", store).succeeded();
    shardline("split", store, 2).succeeded();
    shardline("merge", store, 0).succeeded();
    Run.withInput(rows(5, 6), "ingest", store, "-").succeeded();
    writeCursor(folder.resolve("cursor"), shardline("read", store));
    // Enough commits for a snapshot, below which the log is then trimmed.
    for (int shards = 100; shards < 126; shards++) {
      shardline("alter", store, "--max-shards", shards).succeeded();
    }
    shardline("expire", store, "--grace", "0s").succeeded();
    shardline("policy", store, "--key", "tenant,trace_id", "--groups", 2).succeeded();
    shardline("rerange", store).succeeded();
    Run.withInput(rows(7, 8), "ingest", store, "-").succeeded();
    shardline("sql", store, "ALTER TABLE logs ADD twice AS 2 * n").succeeded();
    Files.writeString(
        folder.resolve("read.jsonl"), shardline("read", store, "--output", "json").out());
  }

  /**
   * Files of several pages, with and without a group, and a replay's input offset and a rewrite in
   * its log.
   */
  private static void writeLongStore(Path source, Path store) {
    shardline("create", store, "--shards", 1).succeeded();
    shardline("replay", source, store).succeeded();
    Run.withInput(rows(9, 2500), "ingest", store, "-").succeeded();
    shardline("compact", store).succeeded();
    shardline("expire", store, "--grace", "0s").succeeded();
    shardline("policy", store, "--key", "trace_id", "--groups", 1).succeeded();
    Run.withInput(rows(2501, LONG_ROWS), "ingest", store, "-").succeeded();
  }

  /** The rows come slowly, so that a meter has a whole window in its state. */
  static void writeSavepoint(Path folder, Path store) throws Exception {
    Path log = Files.writeString(folder.resolve("followed.jsonl"), rows(9, 9));
    int port = Loopback.freePorts(1).get(0);
    Configuration address =
        new Configuration().set(RestOptions.ADDRESS, Loopback.HOST).set(RestOptions.PORT, port);
    try (RestClusterClient<String> cluster = new RestClusterClient<>(address, "embedded")) {
      Run.during(
          () -> {
            await()
                .atMost(Duration.ofMinutes(1))
                .until(
                    () ->
                        cluster.listJobs().get().stream()
                            .anyMatch(job -> job.getJobState() == JobStatus.RUNNING));
            AtomicInteger next = new AtomicInteger(10);
            await()
                .atMost(Duration.ofMinutes(1))
                .pollInterval(Duration.ofMillis(600))
                .until(
                    () -> {
                      if (next.get() <= LAST_ROW) {
                        Files.writeString(
                            log, rows(next.get(), next.get()), StandardOpenOption.APPEND);
                      }
                      return next.incrementAndGet() > LAST_ROW + 4;
                    });
            JobID job = cluster.listJobs().get().iterator().next().getJobId();
            String taken =
                cluster
                    .triggerSavepoint(
                        job,
                        Files.createTempDirectory("savepoint").toUri().toString(),
                        SavepointFormatType.CANONICAL)
                    .get();
            Files.move(Path.of(URI.create(taken)), folder.resolve("savepoint"));
            cluster.cancel(job).get();
          },
          "ingest",
          store,
          log,
          "--follow",
          "--checkpoint-interval",
          "1000d",
          "--parallelism",
          2,
          "-D",
          "execution.checkpointing.min-pause=1000d",
          "-D",
          "rest.bind-port=" + port);
    }
  }
}
