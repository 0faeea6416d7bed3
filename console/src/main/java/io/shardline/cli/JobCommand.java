package io.shardline.cli;

import io.shardline.ingest.FlinkOptions;
import io.shardline.ingest.IngestListener;
import io.shardline.ingest.IngestResult;
import io.shardline.launch.JobOptions;
import io.shardline.listing.Amounts;
import io.shardline.output.RowPrinter;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import picocli.CommandLine.Mixin;

/** A command that moves rows with a Flink job in this JVM, and reports how many. */
abstract class JobCommand extends StoreCommand {
  private static final int NAMED_SKIPS = 3;

  @Mixin JobOptions job;

  abstract IngestResult run(FlinkOptions flink, IngestListener listener)
      throws InterruptedException;

  /** Describes the time that a record gets if it has none of its own. */
  String standInTime() {
    return "the time of reading";
  }

  @Override
  public final Integer call() throws InterruptedException {
    long start = System.nanoTime();
    IngestResult result;
    try (IngestProgress progress = new IngestProgress(terminal())) {
      result = run(EmbeddedFlink.withScratchFolder(job.flink()), progress);
    }
    report(result, Duration.ofNanos(System.nanoTime() - start).toMillis() / 1000.0);
    return result.rejected() > 0 ? ExitStatus.DONE_WITH_REJECTS : ExitStatus.DONE;
  }

  private void report(IngestResult result, double seconds) {
    if (result.skipped() > 0) {
      List<String> names = result.skippedNames();
      String named =
          names.isEmpty()
              ? ""
              : names.stream()
                  .limit(NAMED_SKIPS)
                  .collect(
                      Collectors.joining(", ", " (", names.size() > NAMED_SKIPS ? ", ...)" : ")"));
      note(
          "Skipped "
              + Amounts.count(result.skipped(), "input")
              + " whose content the store has"
              + named
              + "; --again takes it anew.");
    }
    if (result.nullMessages() > 0) {
      note("Skipped " + Amounts.count(result.nullMessages(), "message") + " without a value.");
    }
    if (result.untimed() > 0) {
      note(
          Amounts.count(result.untimed(), "row")
              + " had no readable time and got "
              + standInTime()
              + "; see --time-field and --time-format.");
    }
    if (result.rejected() > 0) {
      note(
          "Rejected "
              + Amounts.count(result.rejected(), "record")
              + "; 'shardline rejects' shows the text and the reason.");
    }
    try (RowPrinter printer =
        printer(
            "rows",
            "rejected",
            "skipped",
            "untimed",
            "nullMessages",
            "seconds",
            "misfits",
            "commit")) {
      printer.row(
          result.rows(),
          result.rejected(),
          result.skipped(),
          result.untimed(),
          result.nullMessages(),
          seconds,
          result.misfits(),
          result.commit());
    }
  }
}
