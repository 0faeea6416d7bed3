package io.shardline.cli;

import static io.shardline.cli.Run.json;
import static io.shardline.cli.Run.jsonObject;
import static io.shardline.cli.Run.shardline;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IngestCommandTest {
  private Path store;
  private Path input;

  @BeforeEach
  void writeInput(@TempDir Path folder) throws IOException {
    store = folder.resolve("store");
    input = Files.writeString(folder.resolve("logs.jsonl"), SampleLogs.LINES);
  }

  @Test
  void inputIsTakenOnceUnlessItIsAskedForAgain() {
    assertThat(jsonObject("ingest", store, input, "--key", "trace_id"))
        .containsAllEntriesOf(Map.of("rows", 5, "rejected", 0, "skipped", 0))
        .hasEntrySatisfying("seconds", seconds -> assertThat(seconds).isInstanceOf(Number.class));

    Run second = shardline("ingest", store, input, "--output", "json").succeeded();
    assertThat(second.objects()).extracting("rows", "skipped").containsExactly(tuple(0, 1));
    assertThat(second.err()).contains("logs.jsonl", "--again");

    assertThat(jsonObject("ingest", store, input, "--again")).containsEntry("rows", 5);
    assertThat(json("lookup", store)).hasSize(10);
  }

  @Test
  void aLineThatIsNoRecordIsKeptAsARejectAndTheStatusIsThree() throws IOException {
    Files.writeString(input, SampleLogs.LINES + "{broken\n" + SampleLogs.LINES);

    Run run = shardline("ingest", store, input, "--output", "json");

    assertThat(run.status()).isEqualTo(3);
    assertThat(run.objects()).extracting("rows", "rejected").containsExactly(tuple(10, 1));
    assertThat(run.err()).contains("shardline rejects");
    Map<String, Object> reject = jsonObject("rejects", store);
    assertThat(reject).containsEntry("position", 6).containsEntry("text", "{broken");
    assertThat(reject.get("source")).asString().endsWith("logs.jsonl");
    assertThat(reject.get("reason")).asString().isNotBlank();
  }

  @Test
  void filesAndShardsShowWhereTheRowsWent() throws IOException {
    Files.writeString(input, SampleLogs.LINES + "{\"trace_id\":\"42\",\"place\":\"F0\"}\n");
    shardline("ingest", store, input, "--key", "trace_id", "--hash-key-field", "place").succeeded();

    List<Map<String, Object>> files = json("files", store);

    assertThat(files)
        .extracting("shard", "epoch", "group", "rows")
        .containsExactly(
            tuple(1, 0, 0, 1), tuple(2, 0, 1, 3), tuple(5, 0, 2, 1), tuple(7, 0, null, 1));
    for (Map<String, Object> file : files) {
      assertThat(Path.of((String) file.get("path"))).isAbsolute().hasSize((int) file.get("bytes"));
    }
    assertThat(json("shards", store)).extracting("rows").containsExactly(0, 1, 3, 0, 0, 1, 0, 1);
    assertThat(json("shards", store)).extracting("files").containsExactly(0, 1, 1, 0, 0, 1, 0, 1);
    assertThat(shardline("rerange", store).err()).contains("explicit hash keys");
    assertThat(shardline("policy", store, "--key", "level").err())
        .contains("shardline replay", "--key level");
  }
}
