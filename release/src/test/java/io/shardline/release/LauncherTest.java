package io.shardline.release;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.shardline.testing.Manual;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * When the launcher of a checkout builds, and saves classes. Maven and Java are scripts here that
 * say that they ran.
 */
class LauncherTest {
  private static final String JAVA_THAT_SAVES =
      """
      #!/bin/sh
      if [ "$2" = -Xshare:dump ]; then echo >>"$0.dumps"; echo classes >"${4#*=}"; fi
      echo "$@"
      """;

  @TempDir Path checkout;

  @BeforeEach
  void writeCheckout() throws IOException {
    write("bin/shardline", Files.readString(Manual.ROOT.resolve("bin/shardline")));
    write("jdk/bin/mvn", "#!/bin/sh\n");
    write("jdk/bin/java", "#!/bin/sh\necho started\n");
    write("pom.xml", "");
    for (String module :
        List.of(
            "state-schema",
            "formats",
            "store",
            "query",
            "sinks",
            "job",
            "sql",
            "server",
            "console")) {
      write(module + "/pom.xml", "");
      write(module + "/src/main/Source.java", "");
    }
  }

  @Test
  void itBuildsOnFirstUseAndWhenASourceIsNewerAndOtherwiseStartsAtOnce() throws Exception {
    assertThat(launch()).startsWith("Building").endsWith("started\n");
    assertThat(launch()).isEqualTo("started\n");
    Files.setLastModifiedTime(
        checkout.resolve("job/src/main/Source.java"), FileTime.from(Instant.now().plusSeconds(60)));
    assertThat(launch()).startsWith("Building");
  }

  @Test
  void theSecondCommandSavesTheClassesOnceAndAnotherJdkDoesNotUseThem() throws IOException {
    write("jdk/bin/java", JAVA_THAT_SAVES);

    assertThat(launch("shards")).doesNotContain(".jsa", "shardline.width", "shardline.keyboard");
    assertThat(launch("serve")).doesNotContain(".jsa");
    assertThat(launch("shards")).contains("/shardline.jsa");
    assertThat(launch("serve")).contains("/shardline.jsa");
    assertThat(launch("lookup")).contains("/shardline-queries.jsa");
    assertThat(checkout.resolve("jdk/bin/java.dumps")).content().hasLineCount(2);

    write("jdk/release", "JAVA_VERSION=25");
    assertThat(launch("shards")).doesNotContain(".jsa");
    assertThat(launch("--save-classes")).isEmpty();
    assertThat(checkout.resolve("jdk/bin/java.dumps")).content().hasLineCount(4);
    assertThat(launch("shards")).contains("SharedArchiveFile");
  }

  @Test
  void commandsRunIfTheClassesCannotBeSavedAndOneADayTries() throws IOException {
    write("jdk/bin/java", JAVA_THAT_SAVES.replace("echo classes", "exit 1; echo"));

    for (int command = 0; command < 3; command++) {
      assertThat(launch("shards")).endsWith("shards\n").doesNotContain(".jsa");
    }
    assertThat(checkout.resolve("jdk/bin/java.dumps")).content().hasLineCount(1);

    Files.setLastModifiedTime(
        checkout.resolve("console/target/shardline.jsa"),
        FileTime.from(Instant.now().minus(Duration.ofDays(2))));
    assertThat(launch("shards")).endsWith("shards\n");
    assertThat(checkout.resolve("jdk/bin/java.dumps")).content().hasLineCount(2);
    assertThat(launch("--save-classes")).startsWith("The classes could not be saved");
  }

  private void write(String name, String content) throws IOException {
    Path file = checkout.resolve(name);
    Files.createDirectories(file.getParent());
    Files.setPosixFilePermissions(
        Files.writeString(file, content), PosixFilePermissions.fromString("rwx------"));
  }

  private String launch(String... arguments) throws IOException {
    ProcessBuilder launcher =
        new ProcessBuilder(checkout.resolve("bin/shardline").toString()).redirectErrorStream(true);
    launcher.command().addAll(List.of(arguments));
    launcher.environment().put("JAVA_HOME", checkout.resolve("jdk").toString());
    launcher
        .environment()
        .merge(
            "PATH",
            checkout.resolve("jdk/bin").toString(),
            (rest, first) -> first + File.pathSeparator + rest);
    return new String(launcher.start().getInputStream().readAllBytes(), UTF_8);
  }
}
