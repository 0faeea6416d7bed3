package io.shardline.cli;

import static io.shardline.cli.Run.json;
import static io.shardline.cli.Run.shardline;
import static io.shardline.cli.SavepointFixture.ROWS_AT_SAVEPOINT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import io.shardline.testing.KafkaBroker;
import io.shardline.testing.Loopback;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.core.execution.JobClient;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Each of the {@link ReleasedJobs} must restore all state of each release's savepoint, commit the
 * files that were pending in it, and go on with the next row. See {@link SavepointFixture}.
 */
@ParameterizedClass
@MethodSource("io.shardline.cli.ReleaseFixture#releases")
class ReleasedSavepointsTest {
  private static final int LAST_ROW = ROWS_AT_SAVEPOINT + 4;

  private static KafkaBroker broker;

  private final Path release;
  @TempDir Path folder;

  ReleasedSavepointsTest(Path release) {
    this.release = release;
  }

  @BeforeAll
  static void startBroker(@TempDir Path topics) throws IOException {
    broker = ReleasedJobs.startBroker(topics);
    ReleasedJobs.send(broker, 1, LAST_ROW);
  }

  @AfterAll
  static void stopBroker() {
    broker.close();
  }

  @Test
  void aKafkaIngest() throws Exception {
    Path store = copy("kafka").resolve("store");
    List<String> pending = pendingFiles(store);

    List<Object> command =
        new ArrayList<>(List.of("ingest", store, broker.url(ReleasedJobs.TOPIC)));
    restoring().toMap().forEach((key, value) -> command.addAll(List.of("-D", key + "=" + value)));
    Run.during(() -> awaitAllRows(store), command.toArray()).succeeded();

    assertHolds(store, LAST_ROW, pending);
  }

  @Test
  void anInsertThatFollowsAnotherStore() throws Exception {
    Path warehouse = copy("sql").resolve("warehouse");
    Path target = warehouse.resolve("copies");
    List<String> pending = pendingFiles(target);
    SavepointFixture.ingest(warehouse.resolve("source"), ROWS_AT_SAVEPOINT + 1, LAST_ROW);

    JobClient job = ReleasedJobs.startInsert(warehouse, restoring());
    try {
      awaitAllRows(target);
    } finally {
      job.cancel().join();
    }

    assertHolds(target, LAST_ROW, pending);
  }

  @Test
  void theJavaSink() throws Exception {
    Path store = copy("java").resolve("store");
    List<String> pending = pendingFiles(store);

    ReleasedJobs.startJavaSink(store, 1_000_000, restoring())
        .getJobExecutionResult()
        .get(2, TimeUnit.MINUTES);

    assertHolds(store, ReleasedJobs.JAVA_ROWS, pending);
  }

  private Path copy(String job) throws IOException {
    return ReleaseFixture.copy(release.resolve(job), folder.resolve("copy"));
  }

  private Configuration restoring() {
    Configuration options =
        Configuration.fromMap(
            Map.of(
                "execution.state-recovery.path", folder.resolve("copy/savepoint").toString(),
                "execution.state-recovery.ignore-unclaimed-state", "false",
                "execution.checkpointing.interval", "100ms",
                "parallelism.default", "2",
                "shardline.upkeep", "false"));
    Loopback.FLINK_OPTIONS.forEach(options::setString);
    return options;
  }

  private static List<String> pendingFiles(Path store) throws IOException {
    List<String> pending = new ArrayList<>(SavepointFixture.dataFilesOnDisk(store));
    json("files", store).forEach(file -> pending.remove((String) file.get("path")));
    assertThat(pending).isNotEmpty();
    return pending;
  }

  private static void awaitAllRows(Path store) {
    await()
        .atMost(Duration.ofMinutes(2))
        .untilAsserted(
            () ->
                assertThat(json("lookup", store))
                    .extracting("n")
                    .containsAll(IntStream.rangeClosed(1, LAST_ROW).boxed().toList()));
  }

  private static void assertHolds(Path store, int rows, List<String> oncePending) {
    assertThat(json("lookup", store))
        .extracting("n", "ratio", "ok")
        .isEqualTo(IntStream.rangeClosed(1, rows).mapToObj(n -> tuple(n, n + 0.5, true)).toList());
    assertThat(json("lookup", store, "trace_id=42")).hasSize(rows / 2);
    assertThat(json("files", store)).extracting("path").containsAll(oncePending);
    shardline("verify", store).succeeded();
  }
}
