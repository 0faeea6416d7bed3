package io.shardline.cli;

import static io.shardline.cli.Run.json;
import static io.shardline.cli.Run.jsonObject;
import static io.shardline.cli.Run.shardline;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import io.shardline.store.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * What each release has written must open, take more rows, and be restored from. See {@link
 * ReleaseFixture}.
 */
@ParameterizedClass
@MethodSource("io.shardline.cli.ReleaseFixture#releases")
class ReleasedStoresTest {
  private final Path release;
  private Path copy;
  private Path store;

  ReleasedStoresTest(Path release) {
    this.release = release;
  }

  @BeforeEach
  void copy(@TempDir Path folder) throws IOException {
    copy = ReleaseFixture.copy(release, folder.resolve("copy"));
    store = copy.resolve("store");
  }

  @Test
  void theStoreOpensWhole() throws IOException {
    shardline("verify", store).succeeded();
    assertThat(json("read", store))
        .isEqualTo(new Run(0, Files.readString(copy.resolve("read.jsonl")), "").objects());
    assertThat(json("read", store, "--from", Files.readString(copy.resolve("cursor"))))
        .extracting("n")
        .containsExactlyInAnyOrder(7, 8);
    assertThat(json("lookup", store, "trace_id=42")).extracting("n").containsExactly(1, 3, 5, 7);
    assertThat(jsonObject("lookup", store, "tenant=b", "trace_id=42", "--explain"))
        .containsAllEntriesOf(Map.of("rows", 1, "groupsScanned", 2, "groupsTotal", 6));
    assertThat(jsonObject("rejects", store))
        .containsEntry("text", "no record")
        .containsEntry("position", 3);
    assertThat(json("history", store))
        .extracting("event")
        .containsSubsequence("create", "split", "merge", "policy", "rerange");
    assertThat(jsonObject("sql", store, "SELECT twice FROM logs WHERE n = 7"))
        .containsEntry("twice", 14);
  }

  @Test
  void aStoreOfTheFirstReleaseGetsNoColumnsByItself() {
    assertThat(Store.at(store.toString()).snapshot().definition().settings().autoColumns())
        .isEqualTo(!release.endsWith("1.0.0"));
  }

  @Test
  void filesOfSeveralPagesAreReadWholeAndAReplayIsRemembered() {
    Path target = copy.resolve("long-store");
    shardline("replay", store, target).succeeded();

    shardline("verify", target).succeeded();
    assertThat(json("lookup", target))
        .extracting("n", "ratio")
        .isEqualTo(
            IntStream.rangeClosed(1, ReleaseFixture.LONG_ROWS)
                .mapToObj(n -> tuple(n, n + 0.5))
                .toList());
    assertThat(json("lookup", target, "trace_id=42")).hasSize(ReleaseFixture.LONG_ROWS / 2);
    assertThat(jsonObject("lookup", target, "trace_id=trace-4998")).containsEntry("n", 4998);
  }

  @Test
  void itTakesMoreRowsButNotAFileThatItHasAndCanBeKeptUp() throws IOException {
    Path more = Files.writeString(copy.resolve("more.jsonl"), ReleaseFixture.rows(50, 50));

    assertThat(jsonObject("ingest", store, copy.resolve("taken.jsonl"), more))
        .containsEntry("rows", 1)
        .containsEntry("skipped", 1);
    shardline("compact", store).succeeded();
    shardline("expire", store, "--grace", "0s").succeeded();

    shardline("verify", store).succeeded();
    assertThat(json("lookup", store)).extracting("n").containsExactly(1, 2, 3, 4, 5, 6, 7, 8, 50);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aJobRestoredFromTheSavepointCommitsItsPendingFilesAndGoesOn(boolean widened)
      throws IOException {
    if (widened) {
      shardline("alter", store, "--column", "n:STRING").succeeded();
    }
    Path log = copy.resolve("followed.jsonl");
    Files.writeString(log, ReleaseFixture.rows(21, 22), StandardOpenOption.APPEND);
    List<String> onDisk = SavepointFixture.dataFilesOnDisk(store);

    Run run =
        Run.during(
            () ->
                await()
                    .atMost(Duration.ofMinutes(2))
                    .until(() -> !json("lookup", store, "n=22").isEmpty()),
            "ingest",
            store,
            log,
            "--follow",
            "--checkpoint-interval",
            "100ms",
            "--parallelism",
            1,
            "-D",
            "shardline.upkeep=false",
            "-D",
            "execution.state-recovery.path=" + copy.resolve("savepoint"));

    run.succeeded();
    assertThat(json("lookup", store))
        .extracting("n")
        .isEqualTo(
            IntStream.rangeClosed(1, 22)
                .<Object>mapToObj(n -> widened ? Integer.toString(n) : n)
                .toList());
    assertThat(Store.at(store.toString()).snapshot().format()).isEqualTo(widened ? 2 : 1);
    assertThat(json("files", store)).extracting("path").containsAll(onDisk);
  }
}
