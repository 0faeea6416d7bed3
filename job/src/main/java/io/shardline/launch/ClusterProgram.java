package io.shardline.launch;

import io.shardline.ingest.FlinkOptions;
import io.shardline.ingest.IngestListener;
import io.shardline.ingest.IngestResult;
import java.util.Locale;
import java.util.Optional;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What the programs that {@code flink run} starts have in common. */
public abstract class ClusterProgram {
  @Mixin JobOptions job;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  /** Returns nothing if Flink's client does not wait for the job. */
  protected abstract Optional<IngestResult> submit(FlinkOptions flink, IngestListener listener)
      throws InterruptedException;

  /** Fails by throwing, because it may run inside a job manager, which an exit would end. */
  protected final void run(String[] arguments) throws InterruptedException {
    CommandLine.ParseResult parsed = Flags.configure(new CommandLine(this)).parseArgs(arguments);
    if (!CommandLine.printHelpIfRequested(parsed)) {
      ClientWarnings.print(Flags.warnings(parsed));
      submit(job.flink(), sentence -> System.err.println(ClientWarnings.printable(sentence)))
          .ifPresent(
              result ->
                  System.out.printf(
                      Locale.ROOT,
                      "{\"rows\":%d,\"rejected\":%d,\"skipped\":%d,\"misfits\":%d}%n",
                      result.rows(),
                      result.rejected(),
                      result.skipped(),
                      result.misfits()));
    }
  }
}
