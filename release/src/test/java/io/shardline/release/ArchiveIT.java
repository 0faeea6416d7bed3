package io.shardline.release;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.shardline.manifest.ShardTotals;
import io.shardline.store.Store;
import io.shardline.testing.KafkaBroker;
import io.shardline.testing.Manual;
import io.shardline.testing.Programs;
import io.shardline.testing.Terminal;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The archive, unpacked outside the checkout in a folder with a blank in its name. */
class ArchiveIT {
  private static final String TRACE = "4bf92f3577b34da6a3ce929d0e0e4736";
  private static final Duration GIVE_UP = Duration.ofMinutes(3);
  private static final Pattern COORDINATES = Pattern.compile("\\([\\w.-]+:([\\w.-]+):(\\S+) - ");

  @TempDir static Path folder;
  private static Path home;
  private Terminal terminal;

  @BeforeAll
  static void unpack() throws Exception {
    home = Archive.unpackIn(folder.resolve("my programs"));
  }

  @BeforeEach
  void openTerminal() throws IOException {
    terminal = new Terminal(home, folder);
  }

  @AfterEach
  void closeTerminal() {
    terminal.close();
  }

  @Test
  void itHasTheJarsAndTheNotices() throws IOException {
    assertThat(home.resolve("lib").toFile().list())
        .contains("shardline.jar", "shardline-job.jar", "shardline-sql.jar");
    assertThat(home.resolve("THIRD-PARTY.txt"))
        .content()
        .contains("org.apache.parquet:parquet-hadoop", "zstd-jni", "jose4j", "awssdk:sso:")
        .doesNotContain("junit");
    try (Stream<Path> notices = Files.walk(home.resolve("third-party"))) {
      assertThat(notices.map(Path::toString))
          .anyMatch(file -> file.matches(".*/flink-runtime-.*/NOTICE"))
          .anyMatch(file -> file.matches(".*/preact-.*/LICENSE"))
          .anyMatch(file -> file.matches(".*/uplot-.*/LICENSE"));
    }
  }

  @Test
  void everyLibraryHasItsTermsInTheArchive() throws IOException {
    Path notices = home.resolve("third-party");
    List<String> lacking =
        Files.readAllLines(home.resolve("THIRD-PARTY.txt")).stream()
            .filter(library -> !library.matches("\\s*\\([^)]*Apache.*"))
            .flatMap(library -> COORDINATES.matcher(library).results())
            .filter(
                at -> Files.notExists(notices.resolve(at.group(1) + "-" + at.group(2) + "-jar")))
            .map(at -> at.group(1))
            .toList();

    assertThat(lacking).contains("kryo");
    assertThat(notices.resolve("COPYRIGHTS.txt")).content().contains(lacking);
    for (String terms : List.of("BSD-2-Clause.txt", "BSD-3-Clause.txt", "MIT.txt")) {
      assertThat(notices.resolve(terms)).content().contains("AS IS").doesNotContain("${");
    }
  }

  @Test
  void theVersionNamesTheProductTheFormatAndFlinkAlsoThroughALink() throws IOException {
    assertThat(run("ln -s \"$PWD/bin/shardline\" ../link && ../link --version"))
        .isEqualTo(
            "Shardline "
                + System.getProperty("release.version")
                + ", store format 2, Flink "
                + System.getProperty("flink.version")
                + "\n");
  }

  @Test
  void theLauncherPassesJavaOptsOn() throws IOException {
    assertThat(run("JAVA_OPTS='-Xmx123m -XshowSettings:vm' bin/shardline --version"))
        .contains("123.00M");
  }

  @Test
  void aNewerJavaPrintsNoWarnings() throws IOException {
    Optional<Path> java = javaThatWarnsOfUnsafe();
    assumeTrue(java.isPresent(), "This needs Java 24 or later, in a folder beside this Java's.");
    Files.writeString(home.resolve("new.jsonl"), span("on a newer Java"));

    assertThat(
            run(
                "export JAVA_HOME='"
                    + java.get()
                    + "'; bin/shardline ingest new new.jsonl --key trace_id"
                    + " && bin/shardline lookup new"))
        .contains("on a newer Java")
        .doesNotContainIgnoringCase("warning");
  }

  private static Optional<Path> javaThatWarnsOfUnsafe() throws IOException {
    Pattern version = Pattern.compile("JAVA_VERSION=\"(\\d+)");
    try (Stream<Path> homes = Files.list(Path.of(System.getProperty("java.home")).getParent())) {
      for (Path java : homes.filter(each -> Files.exists(each.resolve("release"))).toList()) {
        Matcher feature = version.matcher(Files.readString(java.resolve("release")));
        if (feature.find() && Integer.parseInt(feature.group(1)) >= 24) {
          return Optional.of(java);
        }
      }
    }
    return Optional.empty();
  }

  @Test
  void bashCompletesCommandsAndOptions() throws IOException {
    assertThat(
            run(
                "source completion/shardline.bash; COMP_WORDS=(shardline ingest --acc) COMP_CWORD=2"
                    + " COMP_LINE='shardline ingest --acc'; _complete_shardline; echo"
                    + " \"${COMPREPLY[@]}\""))
        .contains("--accept-gap");
  }

  @Test
  void theCommandOfTheSystemdUnitServesAndEndsCleanlyAtSigterm() throws IOException {
    String command =
        unit()
            .lines()
            .filter(line -> line.startsWith("ExecStart="))
            .map(line -> line.substring("ExecStart=".length()))
            .collect(Collectors.joining());
    Files.writeString(home.resolve("keys"), "prometheus,read,secret");
    run("WAREHOUSE=stores SERVE_OPTS='--port 0 --keys keys'");
    Terminal.Running server = terminal.start(command);
    String serving = await().atMost(GIVE_UP).until(server::output, text -> text.endsWith("\n"));
    assertThat(serving).startsWith("Serving");
    URLConnection metrics =
        URI.create(serving.replaceFirst("(?s).* at (\\S+).*", "$1metrics"))
            .toURL()
            .openConnection();
    metrics.setRequestProperty("Authorization", "Bearer secret");

    assertThat(metrics.getInputStream()).asString(UTF_8).contains("jvm_memory_used_bytes");
    assertThat(server.terminate()).hasLineCount(1);
  }

  @Test
  void systemdFindsNoFaultInTheUnit() throws IOException {
    assumeTrue(Programs.find("systemd-analyze").isPresent(), "This needs systemd-analyze.");
    Files.writeString(home.resolve("shardline.service"), unit());

    assertThat(run("systemd-analyze verify ./shardline.service"))
        .doesNotContain("shardline.service");
  }

  /** The unit, with the launcher where this test has it. */
  private static String unit() throws IOException {
    return Files.readString(home.resolve("systemd/shardline.service"))
        .replace("=/opt/shardline/bin/shardline ", "=\"" + home.resolve("bin/shardline") + "\" ");
  }

  @Test
  void theCommandsOfTheReadmeRun() throws IOException {
    try (OutputStream out =
        new GZIPOutputStream(
            Files.newOutputStream(
                Files.createDirectory(home.resolve("traces")).resolve("day.jsonl.gz")))) {
      out.write(span("from a file").getBytes(UTF_8));
    }
    StringBuilder printed = new StringBuilder();
    try (KafkaBroker broker = KafkaBroker.start(folder.resolve("kafka"))) {
      broker.createTopic("spans", 1);
      broker.send("spans", 0, List.of(span("from Kafka")));
      for (String line :
          Manual.page("README.md").blocks("sh").stream()
              // TutorialIT has those that need an application.
              .filter(block -> !block.contains("your-app"))
              .flatMap(String::lines)
              .filter(each -> each.startsWith("bin/shardline "))
              .toList()) {
        printed.append(
            line.contains("kafka://")
                ? runUntilRows(line.replace("localhost:9092", broker.address()), 2)
                : run(line));
      }
    }

    assertThat(printed)
        .contains(
            "groups=1/4, shards=1/8", "The load by group", "from a file", "from Kafka", "readonly")
        .containsPattern("gateway +2");
  }

  private static String span(String message) {
    return "{\"time\":1700000000,\"trace_id\":\""
        + TRACE
        + "\",\"service\":\"gateway\",\"message\":\""
        + message
        + "\"}\n";
  }

  private String runUntilRows(String line, int rows) throws IOException {
    Store store = Store.at(home.resolve("spans").toString());
    Terminal.Running job = terminal.start(line);
    await()
        .atMost(GIVE_UP)
        .until(() -> !job.process().isAlive() || store.snapshot().total(ShardTotals::rows) == rows);
    return job.terminate();
  }

  private String run(String line) throws IOException {
    return terminal.run(line).succeed();
  }
}
