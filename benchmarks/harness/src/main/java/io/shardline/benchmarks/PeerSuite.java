package io.shardline.benchmarks;

import io.shardline.demo.TraceLogs;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

/**
 * Generates the workload, runs each contender in alternating rounds, checks that they agree, and
 * prints the figures.
 */
@Command(
    name = "peers",
    description = "Loads, look-ups and scans, beside the peers.",
    showDefaultValues = true)
final class PeerSuite implements Callable<Integer> {
  private static final int FILES = 8;
  private static final int KEYS = 100_000;
  private static final int FEWEST_ROWS = 1_000_000;

  /** A system under test, with the module that has its jars. */
  enum Contender {
    SHARDLINE("Shardline", "ShardlineRound", ""),
    RELEASE("Earlier release", "ReleaseRound", ""),
    PAIMON("Paimon", "PaimonRound", "paimon"),
    ICEBERG("Iceberg", "IcebergRound", "iceberg"),
    FILES("Flink files", "FileSystemRound", "filesystem"),
    DUCKDB_SORTED("DuckDB sorted", "DuckDbRound$Sorted", "duckdb"),
    DUCKDB_INDEX("DuckDB index", "DuckDbRound$Indexed", "duckdb");

    final String label;
    private final String main;
    private final String module;

    Contender(String label, String main, String module) {
      this.label = label;
      this.main = PeerSuite.class.getPackageName() + "." + main;
      this.module = module;
    }

    String jars() throws IOException {
      Path target = Path.of("benchmarks", module, "target");
      return module.isEmpty()
          ? Benchmark.PRODUCT
          : target.resolve("peer.jar")
              + File.pathSeparator
              + Files.readString(target.resolve("classpath"));
    }
  }

  @ParentCommand Benchmark benchmark;

  @Option(names = "--rows", description = "Rows to generate, at least a million.")
  long rows = 4_000_000;

  @Option(names = "--rounds", description = "How often each contender runs.")
  int rounds = 3;

  @Option(names = "--seed", description = "Of the data and of the traces that are looked up.")
  long seed = 1;

  @Option(names = "--heap", description = "Of each contender's JVM.")
  String heap = "2g";

  @Option(names = "--only", split = ",", description = "Of ${COMPLETION-CANDIDATES}.")
  List<Contender> contenders = List.of(Contender.values());

  @Option(names = "--once", split = ",", description = "Those that run only in the first round.")
  List<Contender> once = List.of();

  @Option(
      names = "--nezha",
      paramLabel = "DIR",
      description = "Repeat the Nezha logs in this folder, instead of generating rows.")
  @Nullable Path nezha;

  @Option(
      names = "--spans",
      description = "Generate OTLP spans with 30 attributes, instead of logs. Implies --brief.")
  boolean spans;

  @Option(names = "--brief", description = "Only load, look up and compact.")
  boolean brief;

  @Option(
      names = "--release",
      paramLabel = "JAR",
      description = "Also measure the shardline.jar of an earlier release.")
  @Nullable Path release;

  @Option(names = "--chart", paramLabel = "FILE", description = "Also draw the medians, as SVG.")
  @Nullable Path chart;

  @Override
  public Integer call() throws IOException, InterruptedException, ReflectiveOperationException {
    if (rows < FEWEST_ROWS || rounds < 1) {
      System.err.println("The benchmark needs at least " + FEWEST_ROWS + " rows and one round.");
      return 2;
    }
    Path folder = benchmark.newFolder();
    try {
      Workload workload = generate(folder);
      Report report = new Report(rows);
      for (int round = 1; round <= rounds; round++) {
        for (Contender contender : contenders) {
          if ((contender == Contender.RELEASE && release == null)
              || (round > 1 && once.contains(contender))) {
            continue;
          }
          Figures figures = run(contender, workload);
          System.err.println("Round " + round + " of " + contender.label + ": " + figures);
          report.add(contender.label, figures);
        }
      }
      report.checkSameRows();
      System.out.printf(
          "%,d rows, %,d MB of JSON lines, heap %s, %d cores, Java %s; the median of %d rounds"
              + " (least to most)%n%n",
          rows,
          Workload.sizeOf(workload.input()) / 1_000_000,
          heap,
          Runtime.getRuntime().availableProcessors(),
          Runtime.version().feature(),
          rounds);
      System.out.print(report.table());
      if (chart != null) {
        Files.writeString(chart, report.chart());
      }
      return 0;
    } finally {
      Workload.delete(folder);
    }
  }

  private Workload generate(Path folder) throws IOException, ReflectiveOperationException {
    Workload workload = new Workload(folder);
    List<String> traces;
    if (spans) {
      traces = new ArrayList<>(WideSpans.write(workload, rows, FILES, seed));
    } else if (nezha == null) {
      new TraceLogs(seed).write(workload.input(), rows, FILES);
      traces =
          new ArrayList<>(
              LongStream.range(0, TraceLogs.tracesIn(rows))
                  .mapToObj(trace -> TraceLogs.traceId(seed, trace))
                  .toList());
    } else {
      traces = new ArrayList<>(new NezhaLogs(nezha).write(workload.input(), rows, FILES));
    }
    Collections.shuffle(traces, new Random(seed));
    Files.write(workload.keyFile(), traces.subList(0, Math.min(KEYS, traces.size())));
    return workload;
  }

  private Figures run(Contender contender, Workload workload)
      throws IOException, InterruptedException {
    String jars = contender == Contender.RELEASE ? String.valueOf(release) : contender.jars();
    List<String> options = new ArrayList<>(List.of("-Dbenchmark.brief=" + (brief || spans)));
    if (contender == Contender.SHARDLINE) {
      options.addAll(Benchmark.launcherTuning());
    }
    Process process = Benchmark.jvm(heap, options, jars, contender.main, workload.folder()).start();
    Figures figures = Figures.read(process.getInputStream());
    if (process.waitFor() != 0) {
      throw new IllegalStateException(contender.label + " failed");
    }
    return figures;
  }
}
