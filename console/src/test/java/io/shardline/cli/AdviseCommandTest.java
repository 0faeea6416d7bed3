package io.shardline.cli;

import static io.shardline.cli.Run.json;
import static io.shardline.cli.Run.jsonObject;
import static io.shardline.cli.Run.shardline;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AdviseCommandTest {
  @TempDir Path folder;
  private Path input;

  @BeforeEach
  void writeLogs() throws IOException {
    input =
        Files.write(
            folder.resolve("my logs.jsonl"),
            IntStream.range(0, 3000)
                .mapToObj(
                    n ->
                        "{\"time\":\""
                            + Instant.ofEpochSecond(n / 30)
                            + "\",\"n\":"
                            + n
                            + ",\"tenant\":\"t"
                            + (n % 10 < 3 ? 0 : n % 50)
                            + "\",\"session\":\"s"
                            + n / 30
                            + "\",\"user\":"
                            + (n % 4 == 0 ? "null" : n / 20)
                            + "}")
                .toList());
  }

  @Test
  void aKeyThatIsAlwaysThereRepeatsAndHasNoHotValueComesFirst() {
    List<Map<String, Object>> advice = json("advise", input);
    assertThat(advice.get(0))
        .containsAllEntriesOf(
            Map.of(
                "keys",
                List.of("session"),
                "missingShare",
                0.0,
                "recommendedGroups",
                4,
                "warnings",
                List.of()));
    assertThat(advice).extracting("keys").contains(List.of("tenant", "session"));
  }

  @Test
  void theTableEndsWithBarsAndTheCommandToRun() {
    assertThat(shardline("advise", input).succeeded().out())
        .contains("█")
        .endsWith("shardline ingest STORE '" + input + "' --key session --groups 4\n");
  }

  @Test
  void oneKeyIsJudgedByItsGapsAndItsHottestValues() throws IOException {
    assertThat(jsonObject("advise", input, "--key", "user"))
        .containsEntry("missingShare", 0.25)
        .extracting("warnings")
        .asString()
        .contains("missing in 25.0%");
    assertThat(jsonObject("advise", input, "--key", "tenant"))
        .extracting("hottest")
        .asString()
        .startsWith("[{value=t0, share=0.3}");
    assertThat(
            jsonObject(
                "advise",
                Files.writeString(folder.resolve("four.csv"), "k,n\n042,1\n42,2\n42,3\n,4\n"),
                "--key",
                "k"))
        .containsEntry("groupShares", List.of(0.25, 0.0, 0.5, 0.25));
    shardline("advise", input, "--key", "sesion").assertRefused("did you mean session?");
  }

  @Test
  void ingestEndsWithTheSameWarningsAndAStoreGetsAdviceToo() {
    Path store = folder.resolve("store");
    assertThat(shardline("ingest", store, input, "--key", "tenant").succeeded().err())
        .contains("'t0' is on 30.0% of the rows");
    assertThat(shardline("advise", store).succeeded().out())
        .endsWith("shardline policy " + store + " --key session --groups 4\n");
  }
}
