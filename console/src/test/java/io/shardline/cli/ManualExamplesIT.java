package io.shardline.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.shardline.testing.Loopback;
import io.shardline.testing.Manual;
import io.shardline.testing.Programs;
import io.shardline.testing.Terminal;
import io.shardline.testing.Transcript;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The first example of each page that needs only the demo's store and a server. */
class ManualExamplesIT {
  @TempDir static Path folder;
  private static Terminal terminal;
  private static String port;

  @BeforeAll
  static void runTheDemoAndServeIt() throws IOException {
    terminal = new Terminal(Files.createDirectory(folder.resolve("work")), folder);
    terminal.run("PATH='" + Manual.ROOT.resolve("bin").toAbsolutePath() + "':$PATH").succeed();
    assertThat(terminal.run("shardline demo .").succeed()).contains("groups=1/4, shards=1/8");
    port = Loopback.freePorts(1).get(0).toString();
    Terminal.Running server = terminal.start("shardline serve . --port " + port);
    Serving.patiently().until(() -> server.output().contains("Serving"));
  }

  @AfterAll
  static void close() {
    terminal.close();
  }

  /** The first lists all stores, and most of the last make one. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "serving",
        "api",
        "jaeger",
        "commands",
        "keys",
        "finding",
        "queries",
        "sql",
        "format",
        "input",
        "otlp",
        "shards",
        "removing",
        "upkeep",
        "iceberg",
        "receiving"
      })
  void itPrintsWhatThePageShows(String page) throws IOException {
    String example = Manual.page("docs/" + page + ".md").blocks("console").get(0);
    assumeTrue(!example.contains("$ curl ") || Programs.find("curl").isPresent(), "It needs curl.");

    assertThat(Transcript.of(example.replace("localhost:8080", Loopback.HOST + ":" + port)))
        .isNotEmpty()
        .allSatisfy(
            step ->
                assertThat(terminal.run(step.command()).output())
                    .matches(step::matches, step.toString()));
  }
}
