package io.shardline.cli;

import static io.shardline.cli.Run.json;
import static io.shardline.cli.Run.jsonObject;
import static io.shardline.cli.Run.shardline;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.shardline.definition.StoreFormat;
import io.shardline.inbox.Inbox;
import io.shardline.store.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** What each release with an inbox has written must open and go on. See {@link InboxFixture}. */
@ParameterizedClass
@MethodSource("releases")
class ReleasedInboxesTest {
  private final Path release;
  private Path copy;
  private Path store;

  ReleasedInboxesTest(Path release) {
    this.release = release;
  }

  static Stream<Path> releases() {
    return ReleaseFixture.releases().filter(release -> !release.endsWith("1.0.0"));
  }

  @BeforeEach
  void copy(@TempDir Path folder) throws IOException {
    copy = ReleaseFixture.copy(release.resolve(InboxFixture.FOLDER), folder.resolve("copy"));
    store = copy.resolve("store");
  }

  @Test
  void theStoreOpensWholeAndASearchGoesOn() throws IOException {
    shardline("verify", store).succeeded();
    assertThat(Store.at(store.toString()).snapshot().format()).isEqualTo(StoreFormat.WIDENED);
    assertThat(json("lookup", store))
        .extracting("n")
        .containsExactly("1", "3", "4", "5", "6", "7", "8");
    assertThat(json("lookup", store, "trace_id=42"))
        .extracting("n")
        .containsExactly("1", "3", "5", "7");
    assertThat(json("search", store, "--after", Files.readString(copy.resolve("search-cursor"))))
        .extracting("n")
        .containsExactly("3", "1");
    assertThat(json("history", store)).extracting("event").contains("delete");
  }

  @Test
  void aLoadCanBeUndoneAndTheIcebergTableFollows() {
    Object load = json("history", store, "--loads").get(1).get("commit");

    assertThat(jsonObject("undo", store, load, "--yes")).containsEntry("rows", 2);

    assertThat(json("lookup", store)).extracting("n").containsExactly("1", "3", "4", "7", "8");
    assertThat(store.resolve("iceberg/metadata/v2.metadata.json")).exists();
    assertThat(jsonObject("publish", store))
        .containsEntry("rows", 5)
        .containsEntry("filesRewritten", 0);
  }

  /** The split makes the job divide its pending file by the hash keys that the file has. */
  @Test
  void aRestoredJobCommitsWhatWasPendingAndReadsTheRestOnce() {
    shardline("split", store, 0).succeeded();

    Run.during(
            () ->
                Serving.patiently()
                    .until(() -> !new Inbox(Store.at(store.toString())).hasPending()),
            "ingest",
            store,
            "inbox://",
            "--checkpoint-interval",
            "100ms",
            "--parallelism",
            1,
            "-D",
            "execution.state-recovery.path=" + copy.resolve("savepoint"))
        .succeeded();

    assertThat(json("lookup", store))
        .extracting(row -> row.getOrDefault("n", row.getOrDefault("name", row.get("body"))))
        .containsExactlyInAnyOrder(
            "1",
            "3",
            "4",
            "5",
            "6",
            "7",
            "8",
            "9",
            "10",
            "JSON_RECORDS",
            "OTLP_JSON",
            "OTLP_PROTOBUF_TRACES",
            "OTLP_PROTOBUF_LOGS",
            "SLS_LOG_GROUP",
            "TLS_LOG_GROUP_LIST");
    assertThat(json("read", store))
        .extracting(row -> row.get("n"), row -> row.get("__shard__"))
        .contains(tuple("9", 1), tuple("10", 2));
    shardline("verify", store).succeeded();
  }
}
