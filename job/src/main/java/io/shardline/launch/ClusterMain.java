package io.shardline.launch;

import io.shardline.ingest.Ingest;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The program that {@code flink run} starts. */
@Command(
    name = "flink run shardline-job.jar",
    description = "Route records into a store, making it if there is none.",
    sortOptions = false,
    footer = {
      "%nExample:",
      "  flink run -d shardline-job.jar /data/spans kafka://broker:9092/spans --key trace_id"
    })
public final class ClusterMain {
  @Parameters(
      index = "0",
      paramLabel = "STORE",
      description = "The store's folder, which all task managers must see.")
  String store;

  @Parameters(
      index = "1..*",
      arity = "1..*",
      paramLabel = "INPUT",
      description = IngestOptions.INPUT_DESCRIPTION)
  List<String> inputs;

  @Mixin IngestOptions options;
  @Mixin JobOptions job;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  private ClusterMain() {}

  /** Fails by throwing, because it may run inside a job manager, which an exit would end. */
  public static void main(String[] arguments) throws InterruptedException {
    ClusterMain program = new ClusterMain();
    CommandLine commandLine = Converters.configure(new CommandLine(program));
    if (!CommandLine.printHelpIfRequested(commandLine.parseArgs(arguments))) {
      program.submit();
    }
  }

  private void submit() throws InterruptedException {
    Ingest.submit(
            options.request(store, inputs, job.flink()),
            sentence -> System.err.println(sentence.replaceAll("\\p{Cc}", "?")))
        .ifPresent(
            result ->
                System.out.printf(
                    Locale.ROOT,
                    "{\"rows\":%d,\"rejected\":%d,\"skipped\":%d}%n",
                    result.rows(),
                    result.rejected(),
                    result.skipped()));
  }
}
