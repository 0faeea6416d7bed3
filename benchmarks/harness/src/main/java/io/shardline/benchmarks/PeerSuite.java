package io.shardline.benchmarks;

import io.shardline.demo.TraceLogs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import org.apache.flink.util.FileUtils;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

/**
 * Generates the workload, runs each contender in alternating rounds, checks that they agree, and
 * prints the figures.
 */
@Command(
    name = "peers",
    description = "Loads and look-ups, beside the peers.",
    showDefaultValues = true)
final class PeerSuite implements Callable<Integer> {
  private static final int FILES = 8;
  private static final int KEYS = 20_000;
  private static final int FEWEST_ROWS = 1_000_000;

  @Option(names = "--rows", description = "Rows to generate, at least a million.")
  long rows = 4_000_000;

  @Option(names = "--rounds", description = "How often each contender runs.")
  int rounds = 3;

  @Option(names = "--seed", description = "Of the data and of the traces that are looked up.")
  long seed = 1;

  @Option(names = "--heap", description = "Of each contender's JVM.")
  String heap = "2g";

  @ParentCommand Benchmark benchmark;

  /** A system under test, with the jars that it needs beside the harness. */
  private record Contender(String name, Class<?> main, String jars) {}

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (rows < FEWEST_ROWS || rounds < 1) {
      System.err.println("The benchmark needs at least " + FEWEST_ROWS + " rows and one round.");
      return 2;
    }
    List<Contender> contenders =
        List.of(
            new Contender("Shardline", ShardlineRound.class, Benchmark.PRODUCT),
            new Contender(
                "Flink file system connector",
                FileSystemRound.class,
                "benchmarks/filesystem/target/dependency/*"));
    Path folder = benchmark.newFolder();
    try {
      Workload workload = generate(folder);
      Report report = new Report(rows);
      for (int round = 1; round <= rounds; round++) {
        for (Contender contender : contenders) {
          System.err.println("Round " + round + ": " + contender.name());
          report.add(contender.name(), run(contender, workload));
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
      return 0;
    } finally {
      FileUtils.deleteDirectory(folder.toFile());
    }
  }

  private Workload generate(Path folder) throws IOException {
    Workload workload = new Workload(folder);
    new TraceLogs(seed).write(workload.input(), rows, FILES);
    Files.write(
        workload.keyFile(),
        new SplittableRandom(seed)
            .longs(0, TraceLogs.tracesIn(rows))
            .distinct()
            .limit(KEYS)
            .mapToObj(trace -> TraceLogs.traceId(seed, trace))
            .toList());
    return workload;
  }

  private Figures run(Contender contender, Workload workload)
      throws IOException, InterruptedException {
    Process process =
        Benchmark.jvm(heap, contender.jars(), contender.main(), workload.folder()).start();
    Figures figures = Figures.read(process.getInputStream());
    if (process.waitFor() != 0) {
      throw new IllegalStateException(contender.name() + " failed");
    }
    return figures;
  }
}
