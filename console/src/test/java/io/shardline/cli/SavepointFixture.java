package io.shardline.cli;

import static io.shardline.cli.Run.json;
import static org.awaitility.Awaitility.await;

import io.shardline.option.Caller;
import io.shardline.option.OptionValues;
import io.shardline.request.StoreOptions;
import io.shardline.schema.Column;
import io.shardline.schema.ColumnType;
import io.shardline.store.Store;
import io.shardline.testing.KafkaBroker;
import io.shardline.testing.Loopback;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.apache.flink.api.common.JobID;
import org.apache.flink.api.common.JobStatus;
import org.apache.flink.client.program.rest.RestClusterClient;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.core.execution.CheckpointType;
import org.apache.flink.core.execution.SavepointFormatType;

/**
 * Writes a savepoint and a store of each of the {@link ReleasedJobs}. Each job has committed some
 * rows, and holds later ones as pending files.
 */
final class SavepointFixture {
  static final int COMMITTED_ROWS = 6;
  static final int ROWS_AT_SAVEPOINT = 12;

  private final Path folder;
  private final int port = Loopback.freePorts(1).get(0);

  SavepointFixture(Path folder) throws IOException {
    this.folder = Files.createDirectory(folder);
  }

  static void write(Path release) throws Exception {
    new SavepointFixture(release.resolve("kafka")).writeKafkaIngest();
    new SavepointFixture(release.resolve("sql")).writeInsert();
    new SavepointFixture(release.resolve("java")).writeJavaSink();
  }

  /** Those that are committed and those that are not. */
  static List<String> dataFilesOnDisk(Path store) throws IOException {
    try (Stream<Path> files = Files.walk(store)) {
      return files.map(Path::toString).filter(file -> file.endsWith(".parquet")).toList();
    }
  }

  private void writeKafkaIngest() throws Exception {
    Path store = create(folder.resolve("store"), List.of());
    try (KafkaBroker broker = ReleasedJobs.startBroker(Files.createTempDirectory("kafka"))) {
      ReleasedJobs.send(broker, 1, COMMITTED_ROWS);
      freezeIngest(
          store,
          broker.url(ReleasedJobs.TOPIC),
          () -> ReleasedJobs.send(broker, COMMITTED_ROWS + 1, ROWS_AT_SAVEPOINT));
    }
  }

  void freezeIngest(Path store, String input, Runnable sendNextRows) {
    List<Object> command = new ArrayList<>(List.of("ingest", store, input));
    options().toMap().forEach((key, value) -> command.addAll(List.of("-D", key + "=" + value)));
    Run.during(() -> freeze(store, sendNextRows), command.toArray());
  }

  private void writeInsert() throws Exception {
    Path warehouse = folder.resolve("warehouse");
    Path source = warehouse.resolve("source");
    Run.withInput(ReleaseFixture.rows(1, COMMITTED_ROWS), "ingest", source, "-", "--shards", 2)
        .succeeded();
    Path target =
        create(
            warehouse.resolve("copies"),
            List.of(
                Column.declared("trace_id", ColumnType.STRING),
                Column.declared("n", ColumnType.BIGINT),
                Column.declared("ratio", ColumnType.DOUBLE),
                Column.declared("ok", ColumnType.BOOLEAN)));
    ReleasedJobs.startInsert(warehouse, options());
    freeze(target, () -> ingest(source, COMMITTED_ROWS + 1, ROWS_AT_SAVEPOINT));
  }

  private void writeJavaSink() throws Exception {
    Path store = create(folder.resolve("store"), List.of());
    ReleasedJobs.startJavaSink(store, 10, options());
    freeze(store, () -> {});
  }

  static void ingest(Path store, int first, int last) {
    Run.withInput(ReleaseFixture.rows(first, last), "ingest", store, "-").succeeded();
  }

  private static Path create(Path store, List<Column> columns) {
    Store.at(store.toString())
        .create(
            StoreOptions.request(
                OptionValues.parse(
                    StoreOptions.ALL, Map.of("key", "trace_id", "shards", "2"), Caller.JAVA),
                columns));
    return store;
  }

  /** The job takes a checkpoint only when it is asked to. */
  private Configuration options() {
    Configuration options =
        Configuration.fromMap(
            Map.of(
                "parallelism.default", "2",
                "execution.checkpointing.interval", "1000d",
                "execution.checkpointing.min-pause", "1000d",
                "shardline.upkeep", "false",
                "rest.bind-port", Integer.toString(port)));
    Loopback.FLINK_OPTIONS.forEach(options::setString);
    return options;
  }

  /** A checkpoint commits the first rows. A savepoint writes the next, and commits nothing. */
  private void freeze(Path store, Runnable sendNextRows) throws Exception {
    Configuration address =
        new Configuration().set(RestOptions.ADDRESS, Loopback.HOST).set(RestOptions.PORT, port);
    try (RestClusterClient<String> cluster = new RestClusterClient<>(address, "embedded")) {
      slowlyUntil(
          () ->
              cluster.listJobs().get().stream()
                  .anyMatch(job -> job.getJobState() == JobStatus.RUNNING));
      JobID job = cluster.listJobs().get().iterator().next().getJobId();
      slowlyUntil(
          () -> {
            if (json("lookup", store).size() >= COMMITTED_ROWS) {
              return true;
            }
            cluster.triggerCheckpoint(job, CheckpointType.CONFIGURED).get();
            return false;
          });
      int filesBefore = dataFilesOnDisk(store).size();
      sendNextRows.run();
      List<String> taken = new ArrayList<>();
      String scratch = Files.createTempDirectory("savepoint").toUri().toString();
      slowlyUntil(
          () -> {
            taken.add(cluster.triggerSavepoint(job, scratch, SavepointFormatType.CANONICAL).get());
            return dataFilesOnDisk(store).size() > filesBefore;
          });
      Files.move(Path.of(URI.create(taken.get(taken.size() - 1))), folder.resolve("savepoint"));
      cluster.cancel(job).get();
    }
    ReleaseFixture.keepWriterAlive(store);
  }

  /** Leaves the job the time to read what it was sent. */
  private static void slowlyUntil(Callable<Boolean> condition) {
    await().atMost(Duration.ofMinutes(2)).pollInterval(Duration.ofSeconds(3)).until(condition);
  }
}
