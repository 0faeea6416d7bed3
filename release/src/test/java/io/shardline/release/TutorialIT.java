package io.shardline.release;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.shardline.testing.Loopback;
import io.shardline.testing.Manual;
import io.shardline.testing.Terminal;
import io.shardline.testing.Transcript;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The tutorial from the unpacked archive, word for word but for the port. */
class TutorialIT {
  private static final Duration GIVE_UP = Duration.ofMinutes(3);

  @TempDir Path folder;

  @Test
  void eachCommandPrintsWhatThePageShows() throws Exception {
    Path home = Archive.unpackIn(folder.resolve("my programs"));
    Manual page =
        new Manual(
            Files.readString(home.resolve("docs/tutorial.md"))
                .replace("8080", Loopback.freePorts(1).get(0).toString()));
    List<Transcript.Step> steps = Transcript.of(String.join("", page.blocks("console")));

    try (Terminal terminal = new Terminal(home, folder)) {
      // The agent drops what a server on a busy machine has not answered in 10 seconds.
      terminal.run("PATH=$JAVA_HOME/bin:$PATH OTEL_EXPORTER_OTLP_TIMEOUT=120s").succeed();
      Terminal.Running server = terminal.start(steps.get(0).command());
      awaitOutput(steps.get(0), server::output);
      for (Transcript.Step step : steps.subList(1, steps.size())) {
        Callable<String> run = () -> terminal.run(step.command()).output();
        if (step.command().startsWith("bin/shardline ")) {
          // A query may come before its rows are committed.
          awaitOutput(step, run);
        } else {
          assertThat(run.call()).matches(step::matches, step.toString());
        }
      }
      server.terminate();
    }
  }

  private static void awaitOutput(Transcript.Step step, Callable<String> output) {
    await()
        .atMost(GIVE_UP)
        .pollInSameThread()
        .untilAsserted(() -> assertThat(output.call()).matches(step::matches, step.toString()));
  }
}
