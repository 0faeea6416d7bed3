package io.shardline.cli;

import static io.shardline.cli.SampleLogs.TRACE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import io.shardline.demo.TraceLogs;
import io.shardline.manifest.ShardTotals;
import io.shardline.store.Store;
import io.shardline.testing.Launcher;
import io.shardline.testing.S3Server;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** The packaged jar in a JVM of its own, with real streams, exit statuses and signals. */
@Execution(ExecutionMode.CONCURRENT)
class PackagedJarIT {
  private static final Duration GIVE_UP = Duration.ofMinutes(3);

  /** Enough for hundreds of files, so that a run is far from its commit when it has the first. */
  private static final int MANY_ROWS = 600_000;

  private static final int KILLS = Integer.getInteger("shardline.kills", 3);

  @TempDir static Path manyLogs;
  @TempDir Path folder;
  private Process process;
  private Map<String, String> environment = Map.of();

  @BeforeAll
  static void writeLogs() throws IOException {
    new TraceLogs(1).write(manyLogs, MANY_ROWS, 2);
  }

  @AfterEach
  void endProcess() throws InterruptedException {
    if (process != null) {
      process.destroyForcibly().waitFor();
    }
  }

  @Test
  void ingestLookupAndSqlPrintResultsAndNothingButNotes() throws IOException {
    Path store = folder.resolve("store");
    Path input = Files.writeString(folder.resolve("logs.jsonl"), SampleLogs.LINES);

    Run ingest = run("ingest", store, input, "--key", "trace_id", "--output", "json");
    assertThat(ingest.objects()).extracting("rows", "rejected").containsExactly(tuple(5, 0));
    assertThat(ingest.err().lines()).containsExactly("Taking the time from time.");

    Run lookup = run("lookup", store, "trace_id=" + TRACE, "--output", "json");
    assertThat(lookup.objects()).extracting("message").containsExactly("first", "second", "third");
    assertThat(lookup.err()).isEmpty();

    assertThat(
            run("sql", store, "SELECT message FROM logs WHERE trace_id = '042'", "--output", "csv"))
        .isEqualTo(new Run(0, "message\n订单\n", ""));
    assertThat(folder.resolve("tmp")).isEmptyDirectory();
  }

  @Test
  void serveAnswersOnItsPortUntilItIsStopped() throws Exception {
    start("serve", folder.resolve("stores"), "--port", 0);
    awaitWhileRunning(() -> Files.readString(folder.resolve("out")).endsWith("/\n"));
    String address = Files.readString(folder.resolve("out")).strip().replaceFirst(".* at ", "");

    try (InputStream answer =
        URI.create(address + "logstores").toURL().openConnection(Proxy.NO_PROXY).getInputStream()) {
      assertThat(new String(answer.readAllBytes(), UTF_8)).contains("\"total\":0");
    }
    Sender client = new Sender(URI.create(address));
    assertThat(Pattern.compile("assets/[^\"]+").matcher(client.call("GET", "").body()).results())
        .map(MatchResult::group)
        .contains("assets/lib/preact.js")
        .allSatisfy(file -> assertThat(client.call("GET", file).statusCode()).isEqualTo(200));
    process.destroy();
    awaitEnd().succeeded();
  }

  @Test
  @EnabledIf(
      value = "io.shardline.testing.S3Server#isInstalled",
      disabledReason = S3Server.NOT_INSTALLED)
  void theEnvironmentSaysWhereS3Is() throws IOException {
    try (S3Server s3 = S3Server.start(folder.resolve("s3"))) {
      environment = s3.environment();
      String store = s3.newLocation();

      run("create", store, "--shards", 3);

      assertThat(Run.json("shards", store)).hasSize(3);
    }
  }

  @Test
  void theLauncherStartsFromSavedClasses() throws IOException {
    environment = Map.of("JAVA_OPTS", "-Xlog:class+load");

    assertThat(run("--version").out())
        .contains("io.shardline.cli.Shardline source: shared objects file");
  }

  @Test
  void verboseShowsTheLogAndStackTraces() throws IOException {
    assertThat(
            run(
                    "sql",
                    SampleLogs.storeIn(folder),
                    "EXPLAIN SELECT * FROM logs WHERE trace_id = '42'",
                    "--verbose")
                .err())
        .containsPattern("INFO .* Scanning .*: groups=1/4, shards=1/8");

    start("shards", folder.resolve("absent"), "--verbose");

    assertThat(awaitEnd().err()).contains("There is no store", "\tat io.shardline.");
  }

  @Test
  void aHugeLineAndDeepNestingAreRejectedInASmallHeapAndTheirNeighboursStored() throws IOException {
    Path input = folder.resolve("huge.gz");
    ByteArrayOutputStream megabyte = new ByteArrayOutputStream();
    writeMember("x".repeat(1 << 20), megabyte);
    try (OutputStream out = Files.newOutputStream(input)) {
      writeMember("{\"n\":1}\n{\"n\":\"", out);
      for (int count = 0; count < 1024; count++) {
        megabyte.writeTo(out);
      }
      writeMember(
          "\"}\n{\"n\":3}\n"
              + "{\"n\":".repeat(100_000)
              + "4"
              + "}".repeat(100_000)
              + "\n{\"n\":5}\n",
          out);
    }
    Path store = folder.resolve("store");
    start("ingest", store, input);
    assertThat(awaitEnd().status()).isEqualTo(3);
    assertThat(Run.json("lookup", store)).extracting("n").containsExactlyInAnyOrder(1, 3, 5);
    assertThat(Run.json("rejects", store)).extracting("position").containsExactlyInAnyOrder(2, 4);
  }

  private static void writeMember(String text, OutputStream out) throws IOException {
    ByteArrayOutputStream member = new ByteArrayOutputStream();
    try (OutputStream gzip = new GZIPOutputStream(member)) {
      gzip.write(text.getBytes(UTF_8));
    }
    member.writeTo(out);
  }

  @Test
  void aKilledRunLeavesTheStoreAsItWasAndCanBeRepeated() throws IOException {
    Path store = SampleLogs.storeIn(folder);
    List<Run> before = Run.stateOf(store);
    startIngestAndAwaitADataFile(store);

    process.destroyForcibly();

    assertThat(awaitEnd().status()).isNotZero();
    assertThat(Run.stateOf(store)).isEqualTo(before);
    assertThat(Run.jsonObject("ingest", store, manyLogs)).containsEntry("rows", MANY_ROWS);
    assertThat(Run.json("files", store).stream().mapToInt(file -> (int) file.get("rows")).sum())
        .isEqualTo(5 + MANY_ROWS);
  }

  @Test
  void aTerminatedRunCommitsNothingAndRemovesItsFiles() throws IOException {
    Path store = SampleLogs.storeIn(folder);
    List<Run> before = Run.stateOf(store);
    List<Path> filesBefore = dataFiles(store);
    startIngestAndAwaitADataFile(store);

    process.destroy();

    Run run = awaitEnd();
    assertThat(run.status()).isNotZero();
    assertThat(Run.stateOf(store)).isEqualTo(before);
    assertThat(run.err()).endsWith("Stopped; nothing was committed.\n").doesNotContain("Exception");
    assertThat(dataFiles(store)).isEqualTo(filesBefore);
  }

  @Test
  void aFollowerThatIsKilledAtAnyMomentLosesAndDoublesNothing() throws IOException {
    Path store = folder.resolve("store");
    Path log = Files.createFile(Files.createDirectory(folder.resolve("logs")).resolve("app.log"));
    Object[] command = {
      "ingest",
      store,
      log.getParent(),
      "--follow",
      "--key",
      "trace_id",
      "--checkpoint-interval",
      "50ms"
    };
    Random random = new Random(1);
    AtomicInteger written = new AtomicInteger();

    for (int life = 0; life < KILLS; life++) {
      start(command);
      // The first dies as it makes the store, and the others between or inside their commits.
      long rows = life == 0 ? 0 : rowsIn(store) + 1 + random.nextInt(2000);
      awaitWhileRunning(
          () -> {
            appendRows(log, written);
            return Files.exists(store) && rowsIn(store) >= rows;
          });
      process.destroyForcibly();
      awaitEnd();
    }
    start(command);
    appendRows(log, written);
    awaitWhileRunning(() -> rowsIn(store) >= written.get());
    process.destroy();

    awaitEnd().succeeded();
    assertThat(Run.json("lookup", store).stream().map(row -> (int) row.get("n")).sorted().toList())
        .isEqualTo(IntStream.range(0, written.get()).boxed().toList());
  }

  private static void appendRows(Path log, AtomicInteger written) throws IOException {
    Files.write(
        log,
        IntStream.range(written.get(), written.addAndGet(20))
            .mapToObj(n -> "{\"n\":" + n + ",\"trace_id\":\"t" + n / 7 + "\"}")
            .toList(),
        StandardOpenOption.APPEND);
  }

  private static long rowsIn(Path store) {
    return Store.at(store.toString())
        .find()
        .map(found -> found.total(ShardTotals::rows))
        .orElse(0L);
  }

  private void awaitWhileRunning(Callable<Boolean> condition) {
    await()
        .atMost(GIVE_UP)
        .pollInterval(Duration.ofMillis(10))
        .failFast("The run ended by itself", () -> !process.isAlive())
        .until(condition);
  }

  private void startIngestAndAwaitADataFile(Path store) throws IOException {
    int filesBefore = dataFiles(store).size();
    start("ingest", store, manyLogs, "-D", "shardline.write-buffer=1mb");
    awaitWhileRunning(() -> dataFiles(store).size() > filesBefore);
  }

  private Run run(Object... arguments) throws IOException {
    start(arguments);
    return awaitEnd().succeeded();
  }

  private void start(Object... arguments) throws IOException {
    // A killed Flink cannot remove its temporary files, so they go where the test's do.
    Path temporary = Files.createDirectories(folder.resolve("tmp"));
    ProcessBuilder builder =
        Launcher.command(
                temporary, Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new))
            .redirectOutput(folder.resolve("out").toFile())
            .redirectError(folder.resolve("err").toFile());
    builder.environment().keySet().removeIf(name -> name.startsWith("AWS_"));
    builder.environment().putAll(environment);
    process = builder.start();
  }

  private Run awaitEnd() throws IOException {
    await().atMost(GIVE_UP).until(() -> !process.isAlive());
    return new Run(
        process.exitValue(),
        Files.readString(folder.resolve("out")),
        Files.readString(folder.resolve("err")));
  }

  private static List<Path> dataFiles(Path store) throws IOException {
    try (Stream<Path> paths = Files.walk(store.resolve("data"))) {
      return paths.filter(path -> path.toString().endsWith(".parquet")).sorted().toList();
    }
  }
}
