package io.shardline.cli;

import io.shardline.formats.Format;
import io.shardline.ingest.Ingest;
import io.shardline.ingest.IngestRequest;
import io.shardline.ingest.IngestResult;
import io.shardline.output.Cells;
import io.shardline.output.RowPrinter;
import io.shardline.row.RowRules;
import io.shardline.row.TimeRules;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "ingest",
    description =
        "Route records into a store, making it if there is none. A run is one commit, and takes"
            + " only input that is new.",
    sortOptions = false,
    footer = {"%nExample:", "  shardline ingest spans 'traces/*.jsonl.gz' --key trace_id"})
final class IngestCommand extends StoreCommand {
  private static final int NAMED_SKIPS = 3;

  @Parameters(
      index = "1..*",
      arity = "1..*",
      paramLabel = "INPUT",
      description = "Files (also .gz and .zst), folders, globs, or - for standard input.")
  List<String> inputs;

  @Option(
      names = "--format",
      paramLabel = "jsonl|csv",
      description = "The format of the input (detected).")
  @Nullable Format format;

  @Option(
      names = "--time-field",
      paramLabel = "F",
      description = "The field with the time. A,B means A or else B; A+B joins the two.")
  @Nullable String timeField;

  @Option(
      names = "--time-format",
      paramLabel = "PATTERN",
      description = "A java.time pattern, such as 'dd.MM.yyyy HH:mm:ss'.")
  @Nullable String timeFormat;

  @Option(
      names = "--time-zone",
      paramLabel = "ZONE",
      converter = Converters.ToZone.class,
      description = "For times without one (UTC).")
  ZoneId timeZone = ZoneOffset.UTC;

  @Option(
      names = "--hash-key-field",
      paramLabel = "F",
      description = "The field with a row's explicit MD5 key, in hex.")
  @Nullable String hashKeyField;

  @Option(names = "--again", description = "Take input anew that was taken before.")
  boolean again;

  @Mixin SettingsOptions settings;
  @Mixin JobOptions job;

  @Override
  public Integer call() throws InterruptedException {
    TimeRules time =
        new TimeRules(
            timeField == null ? List.of() : TimeRules.parseFields(timeField), timeFormat, timeZone);
    IngestRequest request =
        new IngestRequest(
            location,
            inputs,
            settings.request(),
            new RowRules(time, hashKeyField),
            format,
            again,
            job.flink());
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
    List<String> skipped = result.skipped();
    if (!skipped.isEmpty()) {
      String named =
          skipped.stream()
              .limit(NAMED_SKIPS)
              .collect(Collectors.joining(", ", "", skipped.size() > NAMED_SKIPS ? ", ..." : ""));
      terminal()
          .note(
              "Skipped "
                  + Cells.count(skipped.size(), "file")
                  + " whose content the store has ("
                  + named
                  + "); --again takes it anew.");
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
    try (RowPrinter printer = printer("rows", "rejected", "skipped", "untimed", "seconds")) {
      printer.row(result.rows(), result.rejected(), skipped.size(), result.untimed(), seconds);
    }
  }
}
