package io.shardline.cli;

import static io.shardline.cli.Run.json;
import static io.shardline.cli.Run.jsonObject;
import static io.shardline.cli.Run.shardline;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.github.luben.zstd.ZstdInputStream;
import io.shardline.storage.Staged;
import io.shardline.store.FileNames;
import io.shardline.testing.LogRecord;
import io.shardline.testing.TestStore;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RemovalCommandsTest {
  private static final String ALICE = "alice-4711";
  private static final String LINES =
      """
      {"time":"2026-01-05T08:00:00Z","user":"alice-4711","note":"login"}
      {"time":"2026-01-05T08:00:01Z","user":"bob","note":"login"}
      {"user":"alice-4711", broken
      {"user":"bob", broken
      {"time":"2026-01-05T08:00:02Z","user":"alice-4711","note":"logout"}
      """;

  @TempDir Path folder;
  private Path store;
  private Path input;

  @BeforeEach
  void write() throws IOException {
    store = folder.resolve("store");
    input = Files.writeString(folder.resolve("app.jsonl"), LINES);
  }

  @Test
  void anErasedUserIsInNoFileAndDoesNotComeBack() throws IOException {
    ingest(input, "--key", "user", "--shards", 1);
    assertThat(filesThatHold(ALICE)).hasSize(3);
    List<Run> before = Run.stateOf(store);

    shardline("delete", store, "--yes").assertRefused("needs a query");
    shardline("delete", store, "\"\"", "--yes").assertRefused("not empty");
    shardline("delete", store, "usr!=bob", "--yes").assertRefused("did you mean user");
    shardline("delete", store, "not *", "--rejects-containing", "bob")
        .assertRefused("0 rows and 1 reject");
    shardline("delete", store, " ", "--yes").assertRefused("* deletes all");
    shardline("delete", store, "user=" + ALICE, "--rejects-containing", ALICE)
        .assertRefused("2 rows and 1 reject for good; confirm it with --yes");
    assertThat(Run.stateOf(store)).isEqualTo(before);

    Run delete =
        shardline(
            "delete",
            store,
            "user=" + ALICE,
            "--rejects-containing",
            ALICE,
            "--yes",
            "--output",
            "json");
    assertThat(delete.succeeded().objects())
        .containsExactly(Map.of("rows", 2, "rejects", 1, "commit", 1));
    assertThat(delete.err()).contains("expire STORE --grace 0s");
    jsonObject("expire", store, "--grace", "0s");

    assertThat(filesThatHold(ALICE)).isEmpty();
    assertThat(ingest(input)).containsEntry("rows", 0).containsEntry("commit", null);
    assertThat(json("read", store)).extracting("user").containsExactly("bob");
    assertThat(json("rejects", store)).extracting("position").containsExactly(4);
    assertThat(json("history", store))
        .last()
        .extracting("event", "details")
        .containsExactly("delete", "2 rows and 1 reject");
    shardline("verify", store).succeeded();

    assertThat(shardline("undo", store, 0).err()).contains("brings back");
    assertThat(jsonObject("undo", store, 0, "--yes"))
        .as("what is left of the load, after the log was trimmed")
        .containsEntry("rows", 1)
        .containsEntry("rejects", 1);
  }

  @Test
  void aPurgeSaysThatItCannotReachTheFilesOfAKilledRun() throws IOException {
    TestStore logs = new TestStore(store, 1, List.of("user"));
    List<LogRecord> rows = List.of(LogRecord.at(0, "user", ALICE));
    logs.write(rows);
    TestStore.deliver(
        logs.store().storage(),
        logs.definition(),
        new FileNames(logs.store().newWriterId(), 1),
        rows);
    jsonObject("delete", store, "*", "--yes");
    Path stale = Files.createFile(store.resolve("log").resolve(Staged.newName()));
    Files.setLastModifiedTime(stale, FileTime.from(Instant.now().minus(Duration.ofHours(1))));
    Path fresh = Files.createFile(store.resolve("log").resolve(Staged.newName()));
    Files.setLastModifiedTime(fresh, FileTime.from(Instant.now().plus(Duration.ofHours(1))));
    jsonObject("publish", store);
    Files.delete(store.resolve("iceberg/metadata/v1.metadata.json"));

    assertThat(shardline("expire", store, "--grace", "0s").succeeded().err())
        .contains("2 uncommitted files", "publish --off");
    assertThat(stale).doesNotExist();
  }

  @Test
  void anUndoneLoadCanBeMadeAgainWithOtherOptions() throws IOException {
    Path first =
        Files.writeString(folder.resolve("1.csv"), "time,seen,user\n1767600000,1767600900,a\n");
    Path second =
        Files.writeString(folder.resolve("2.csv"), "time,seen,user\n1767600001,1767600901,b\n");
    Object wrong = ingest(first, "--shards", 1).get("commit");
    ingest(second);
    jsonObject("compact", store);

    shardline("undo", store, wrong).assertRefused("1 row for good");
    assertThat(jsonObject("undo", store, wrong, "--yes")).containsEntry("rows", 1);
    shardline("undo", store, wrong, "--yes").assertRefused("undone already");
    ingest(first, "--time-field", "seen");

    assertThat(json("read", store))
        .extracting("user", "__time__")
        .containsExactly(tuple("b", "2026-01-05T08:00:01Z"), tuple("a", "2026-01-05T08:15:00Z"));
    assertThat(json("history", store, "--loads"))
        .extracting(load -> load.get("inputs"), load -> load.get("refusal") == null)
        .containsExactly(
            tuple(List.of(first.toString()), false),
            tuple(List.of(second.toString()), true),
            tuple(List.of(first.toString()), true));
  }

  @Test
  void loadsOfOneInputAreUndoneFromTheLastToTheFirst() throws IOException {
    Object first = ingest(input, "--shards", 1).get("commit");
    Files.writeString(input, "{\"user\":\"carol\"}\n", StandardOpenOption.APPEND);
    Object continued = ingest(input).get("commit");
    Object again = ingest(input, "--again").get("commit");

    shardline("undo", store, first, "--yes").assertRefused("undo load " + again + " first");
    shardline("undo", store, continued, "--yes").assertRefused("taken it again");
    assertThat(jsonObject("undo", store, again, "--yes")).containsEntry("rows", 4);
    shardline("undo", store, first, "--yes").assertRefused("undo load " + continued + " first");
    assertThat(jsonObject("undo", store, continued, "--yes")).containsEntry("rows", 1);
    assertThat(jsonObject("undo", store, first, "--yes")).containsEntry("rejects", 2);
    shardline("undo", store, 99, "--yes").assertRefused("history --loads");

    assertThat(json("rejects", store)).isEmpty();
    assertThat(ingest(input)).containsEntry("rows", 4).containsEntry("rejected", 2);
  }

  @Test
  void aDeleteInSqlSaysHowManyRowsWentAndWhenTheirBytesWill() {
    new TestStore(store, 1, List.of("user"))
        .write(LogRecord.at(0, "user", ALICE), LogRecord.at(1, "user", "bob"));

    Run run = shardline("sql", store, "DELETE FROM logs WHERE `user` <> 'bob'", "--output", "json");

    assertThat(run.succeeded().objects()).containsExactly(Map.of("rows", 1));
    assertThat(run.err()).contains("The old bytes stay");
  }

  private Map<String, Object> ingest(Object... arguments) {
    Run run =
        shardline(
            Stream.concat(Stream.of("ingest", store, "--output", "json"), Stream.of(arguments))
                .toArray());
    assertThat(run.status()).as(run.err()).isIn(0, 3);
    return run.objects().get(0);
  }

  /** Looks into each zstd frame too, which is how both Avro blocks and Parquet pages are stored. */
  private List<Path> filesThatHold(String value) throws IOException {
    List<Path> found = new ArrayList<>();
    try (Stream<Path> all = Files.walk(store)) {
      for (Path file : all.filter(Files::isRegularFile).toList()) {
        if (withFramesUnpacked(Files.readAllBytes(file)).contains(value)) {
          found.add(file);
        }
      }
    }
    return found;
  }

  private static String withFramesUnpacked(byte[] bytes) {
    String raw = new String(bytes, StandardCharsets.ISO_8859_1);
    String magic = new String(HexFormat.of().parseHex("28b52ffd"), StandardCharsets.ISO_8859_1);
    ByteArrayOutputStream unpacked = new ByteArrayOutputStream();
    for (int at = raw.indexOf(magic); at >= 0; at = raw.indexOf(magic, at + 1)) {
      try (InputStream frame =
          new ZstdInputStream(new ByteArrayInputStream(bytes, at, bytes.length - at))) {
        for (int next = frame.read(); next >= 0; next = frame.read()) {
          unpacked.write(next);
        }
      } catch (IOException afterTheFrame) {
        unpacked.write('\n');
      }
    }
    return raw + unpacked.toString(StandardCharsets.ISO_8859_1);
  }
}
