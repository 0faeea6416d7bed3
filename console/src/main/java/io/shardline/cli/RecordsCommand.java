package io.shardline.cli;

import io.shardline.find.Finder;
import io.shardline.listing.Amounts;
import io.shardline.listing.Explanation;
import io.shardline.manifest.ShardTotals;
import io.shardline.option.OptionValues;
import io.shardline.output.Cells;
import io.shardline.output.OutputFormat;
import io.shardline.plan.ScanPlan;
import io.shardline.scan.Outcome;
import io.shardline.sort.Match;
import java.util.List;
import java.util.function.Consumer;
import picocli.CommandLine.Option;

/** A command that prints records, or else what finding them took. */
abstract class RecordsCommand extends QueryCommand {
  @Option(
      names = "--explain",
      description = "Print what was opened and read, instead of the records.")
  boolean explain;

  abstract OptionValues options();

  abstract Finder.Found find(Finder finder, Consumer<Match> out);

  @Override
  public final Integer call() {
    Finder finder = finder(options());
    Finder.Found found;
    if (explain) {
      found = find(finder, match -> {});
      printExplanation(found.outcome());
    } else {
      try (MatchPrinter printer =
          new MatchPrinter(finder.schema(), finder.fields(), List.of(), output, terminal())) {
        found = find(finder, printer::print);
      }
    }
    found.notes().forEach(this::note);
    if (found.next() != null) {
      note("next cursor: " + found.next());
    } else if (found.more()) {
      note("More rows match; raise --limit to see them.");
    }
    return ExitStatus.DONE;
  }

  private void printExplanation(Outcome outcome) {
    if (output != OutputFormat.TABLE) {
      print(Explanation.class, List.of(Explanation.of(outcome)));
      return;
    }
    ScanPlan plan = outcome.plan();
    terminal().println(Cells.printable(plan.summary()));
    terminal()
        .println(
            "Read %s of %s for %s."
                .formatted(
                    Amounts.size(outcome.bytesRead()),
                    Amounts.size(plan.snapshot().total(ShardTotals::bytes)),
                    Amounts.count(outcome.rows(), "row")));
  }
}
