package io.shardline.cli;

import io.shardline.ingest.Ingest;
import io.shardline.ingest.IngestRequest;
import io.shardline.ingest.IngestResult;
import io.shardline.launch.IngestOptions;
import io.shardline.launch.JobOptions;
import io.shardline.output.Cells;
import io.shardline.output.RowPrinter;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "ingest",
    description =
        "Route records into a store, making it if there is none. A run takes only input that is"
            + " new. Over files it is one commit; with --follow or a Kafka topic it commits at each"
            + " checkpoint, until Ctrl-C.",
    sortOptions = false,
    footer = {
      "%nExample:",
      "  shardline ingest spans 'traces/*.jsonl.gz' --key trace_id",
      "  shardline ingest spans kafka://localhost:9092/spans --key trace_id"
    })
final class IngestCommand extends StoreCommand {
  private static final int NAMED_SKIPS = 3;

  @Parameters(
      index = "1..*",
      arity = "1..*",
      paramLabel = "INPUT",
      description = IngestOptions.INPUT_DESCRIPTION)
  List<String> inputs;

  @Mixin IngestOptions options;
  @Mixin JobOptions job;

  @Override
  public Integer call() throws InterruptedException {
    IngestRequest request = options.request(location, inputs, EmbeddedFlink.tidy(job.flink()));
    long start = System.nanoTime();
    IngestResult result = run(request, terminal());
    report(result, Duration.ofNanos(System.nanoTime() - start).toMillis() / 1000.0);
    return result.rejected() > 0 ? ExitStatus.DONE_WITH_REJECTS : ExitStatus.DONE;
  }

  static IngestResult run(IngestRequest request, Terminal terminal) throws InterruptedException {
    try (IngestProgress progress = new IngestProgress(terminal)) {
      return Ingest.run(request, terminal.in(), progress);
    }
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
      terminal()
          .note(
              "Skipped "
                  + Cells.count(result.skipped(), "input")
                  + " whose content the store has"
                  + named
                  + "; --again takes it anew.");
    }
    if (result.nullMessages() > 0) {
      terminal()
          .note("Skipped " + Cells.count(result.nullMessages(), "message") + " without a value.");
    }
    if (result.untimed() > 0) {
      terminal()
          .note(
              Cells.count(result.untimed(), "row")
                  + " had no readable time and got the time of reading; see --time-field and"
                  + " --time-format.");
    }
    if (result.rejected() > 0) {
      terminal()
          .note(
              "Rejected "
                  + Cells.count(result.rejected(), "record")
                  + "; 'shardline rejects' shows the text and the reason.");
    }
    try (RowPrinter printer =
        printer("rows", "rejected", "skipped", "untimed", "nullMessages", "seconds")) {
      printer.row(
          result.rows(),
          result.rejected(),
          result.skipped(),
          result.untimed(),
          result.nullMessages(),
          seconds);
    }
  }
}
