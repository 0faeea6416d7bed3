package io.shardline.benchmarks;

import io.shardline.storage.Storage;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** Runs one suite. Whatever is measured runs in a JVM of its own. */
@Command(name = "benchmarks/run", description = "Measure Shardline.", subcommands = PeerSuite.class)
public final class Benchmark {
  static final String PRODUCT = "console/target/shardline.jar";
  static final String LAUNCHER = "bin/shardline";
  static final String JAVA = Path.of(System.getProperty("java.home"), "bin", "java").toString();
  static final int ROUNDS = 3;

  @Option(
      names = "--dir",
      scope = ScopeType.INHERIT,
      description = "Where to make the folder for the data, which is deleted at the end.")
  Path parent = Path.of(System.getProperty("java.io.tmpdir"));

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  public static void main(String[] arguments) {
    System.exit(
        new CommandLine(new Benchmark())
            .setCaseInsensitiveEnumValuesAllowed(true)
            .execute(arguments));
  }

  @Command(
      description = "A job that reads Kafka: what a split costs, and how soon a row is visible.")
  int live() throws IOException, InterruptedException {
    return alone(LiveSuite.class, "3g");
  }

  @Command(description = "40 million rows, deletes from them, and 256 shards. Needs 15 GB of disk.")
  int scale() throws IOException, InterruptedException {
    return alone(ScaleSuite.class, "2g");
  }

  @Command(description = "Whole commands, beside DuckDB's. Needs duckdb on the PATH.")
  int commands() throws IOException, InterruptedException {
    return alone(CommandSuite.class, "1g");
  }

  @Command(
      description =
          "Loads on a cluster of one and of two task managers, with a core each. Needs Linux.")
  int cluster() throws IOException, InterruptedException {
    return alone(ClusterSuite.class, "1g");
  }

  @Command(description = "Look-ups in 30 days of data, also on S3. Needs SeaweedFS on the PATH.")
  int month() throws IOException, InterruptedException {
    return alone(MonthSuite.class, "4g");
  }

  @Command(description = "The CPU time of upkeep, beside that of writing the same rows.")
  int rewrites() throws IOException, InterruptedException {
    return alone(RewriteSuite.class, "2g");
  }

  @Command(description = "Look-ups over HTTP, by 16 clients.")
  int http() throws IOException, InterruptedException {
    return alone(HttpSuite.class, "2g");
  }

  @Command(description = "The same spans from OTLP in protobuf and in JSON.")
  int otlp(
      @Option(names = "--spans", defaultValue = "1000000", description = "How many (1,000,000).")
          int spans)
      throws IOException, InterruptedException {
    return alone(OtlpSuite.class, "2g", Integer.toString(spans));
  }

  @Command(description = "Spans sent to a server, beside an ingest of the same from files.")
  int receive() throws IOException, InterruptedException {
    return alone(ReceiveSuite.class, "3g", "1000000");
  }

  @Command(description = "Writes to one shard and pulls from it, through the routes of SLS.")
  int shard(
      @Option(
              names = "--seconds",
              defaultValue = "30",
              description = "How long to write at 5 MiB a second (30).")
          int seconds,
      @Option(
              names = "--window",
              defaultValue = "600",
              description = "The MiB of logs to compact (600); an hour at that rate is 18000.")
          int windowMib)
      throws IOException, InterruptedException {
    return alone(ShardSuite.class, "2g", Integer.toString(seconds), Integer.toString(windowMib));
  }

  @Command(description = "10,000 small commits with upkeep.")
  int upkeep() throws IOException, InterruptedException {
    return alone(UpkeepSuite.class, "2g");
  }

  @Command(description = "Planning among a million files.")
  int planning() throws IOException, InterruptedException {
    return alone(PlanningSuite.class, "2g");
  }

  @Command(description = "The rounds of requests of a look-up on S3. Needs SeaweedFS on the PATH.")
  int s3() throws IOException, InterruptedException {
    return alone(S3Suite.class, "2g");
  }

  @Command(
      description =
          "A server on S3 under kills, deletes and changes of layout, while every row is checked."
              + " Needs Linux, and SeaweedFS on the PATH.")
  int soak(
      @Option(names = "--minutes", defaultValue = "120", description = "How long (120).")
          int minutes)
      throws IOException, InterruptedException {
    return alone(SoakSuite.class, "1g", Integer.toString(minutes));
  }

  Path newFolder() throws IOException {
    return Files.createTempDirectory(parent, "shardline-benchmark-");
  }

  /** The flags that {@code bin/shardline} gives every JVM. */
  static List<String> launcherTuning() throws IOException {
    String launcher = Files.readString(Path.of(LAUNCHER));
    return List.of(StringUtils.split(StringUtils.substringBetween(launcher, "tuning=(", ")")));
  }

  static ProcessBuilder jvm(
      String heap, List<String> options, String jars, String main, Path folder) {
    ProcessBuilder jvm =
        new ProcessBuilder(
            JAVA,
            "-Xmx" + heap,
            "-XX:+UseParallelGC",
            "-XX:+IgnoreUnrecognizedVMOptions",
            "-XX:+UseTransparentHugePages",
            "-Dhttp.maxConnections=" + Storage.REQUESTS_AT_ONCE,
            "--add-opens=java.base/java.nio=ALL-UNNAMED",
            "--add-opens=java.base/java.util=ALL-UNNAMED",
            "--add-opens=java.base/java.lang=ALL-UNNAMED",
            "-Djava.io.tmpdir=" + folder,
            "-Dorg.slf4j.simpleLogger.defaultLogLevel=off",
            "-cp",
            "benchmarks/harness/target/harness.jar" + File.pathSeparator + jars,
            main,
            folder.toString());
    jvm.command().addAll(1, options);
    return jvm.redirectError(ProcessBuilder.Redirect.INHERIT);
  }

  private int alone(Class<?> suite, String heap, String... arguments)
      throws IOException, InterruptedException {
    String fixtures = Files.readString(Path.of("testing/fixtures/target/classpath"));
    // The Kafka broker needs its own Scala, and not the one that Flink's RPC has in the product.
    String jars =
        Stream.concat(
                Stream.of(StringUtils.split(fixtures, File.pathSeparator))
                    .filter(jar -> jar.contains("scala-library")),
                Stream.of(PRODUCT, "testing/fixtures/target/fixtures.jar", fixtures))
            .collect(Collectors.joining(File.pathSeparator));
    Path folder = newFolder();
    try {
      ProcessBuilder jvm = jvm(heap, launcherTuning(), jars, suite.getName(), folder);
      jvm.command().addAll(List.of(arguments));
      return jvm.redirectOutput(ProcessBuilder.Redirect.INHERIT).start().waitFor();
    } finally {
      Workload.delete(folder);
    }
  }
}
