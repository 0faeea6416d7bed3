package io.shardline.cli;

import io.shardline.advice.Advisor;
import io.shardline.advice.Candidate;
import io.shardline.listing.Amounts;
import io.shardline.output.Cells;
import io.shardline.output.OutputFormat;
import io.shardline.output.RowPrinter;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Prints the candidates for a business key, and under a table also their warnings and a chart. */
record AdvicePrinter(OutputFormat output, Terminal terminal) {
  private static final int BAR_WIDTH = 40;
  private static final int MOST_TABLE_ROWS = 20;

  /** The advice has at least one candidate, and {@code howToUse} is about the first. */
  void print(Advisor.Advice advice, String howToUse) {
    terminal.note(
        "Judging by "
            + Amounts.count(advice.rows(), "row")
            + "."
            + (advice.leftFieldsOut()
                ? " They have too many fields to rank all; --key judges any."
                : ""));
    Candidate best = advice.candidates().get(0);
    String conclusion =
        best.values() > 1
            ? howToUse
            : keyOf(best) + " has only one value here, so it would prune nothing.";
    if (output == OutputFormat.TABLE) {
      printTable(advice.candidates().stream().limit(MOST_TABLE_ROWS).toList());
      printLoadByGroup(best);
      terminal.println("\n" + Cells.printable(conclusion));
    } else {
      output.print(terminal.out(), Candidate.class, advice.candidates());
      terminal.note(conclusion);
    }
  }

  static String keyOf(Candidate candidate) {
    return String.join(",", candidate.keys());
  }

  private void printTable(List<Candidate> candidates) {
    try (RowPrinter printer =
        output.open(
            terminal.out(),
            List.of("key", "missing", "values", "rows a value", "hottest", "its value"))) {
      for (Candidate candidate : candidates) {
        Optional<Candidate.HotValue> hottest = candidate.hottest().stream().findFirst();
        printer.row(
            keyOf(candidate),
            Amounts.percent(candidate.missingShare()),
            candidate.values(),
            Math.round(candidate.rowsPerValue()),
            hottest.map(hot -> Amounts.percent(hot.share())).orElse(null),
            hottest.map(Candidate.HotValue::value).orElse(null));
      }
    }
    List<String> warnings =
        candidates.stream()
            .flatMap(candidate -> candidate.warnings().stream())
            .map(Cells::printable)
            .toList();
    if (!warnings.isEmpty()) {
      terminal.println("\n" + String.join("\n", warnings));
    }
  }

  private void printLoadByGroup(Candidate best) {
    terminal.println("\nThe load by group under " + Cells.printable(keyOf(best)) + ":");
    double greatest = Collections.max(best.groupShares());
    for (int group = 0; group < best.recommendedGroups(); group++) {
      double share = best.groupShares().get(group);
      String bar = "█".repeat((int) Math.round(BAR_WIDTH * share / greatest));
      terminal.println(
          String.format(Locale.ROOT, "%5d %6s %s", group, Amounts.percent(share), bar));
    }
  }
}
