package io.shardline.cli;

import io.shardline.deadline.Deadline;
import io.shardline.find.Finder;
import io.shardline.option.OptionValues;
import io.shardline.output.OutputFormat;
import io.shardline.output.RowPrinter;
import io.shardline.scan.QueryRunner;
import io.shardline.store.Store;
import java.util.List;

/** A command that answers from the store's files, without Flink. */
abstract class QueryCommand extends StoreCommand {
  static final String QUERY =
      "Terms such as level=ERROR, ms>500, pod:api-* or \"a phrase\", joined by and, or, not and"
          + " brackets (all rows).";

  Finder finder(OptionValues options) {
    return new Finder(new QueryRunner(Store.at(location)), options, Deadline.none());
  }

  void print(Finder.Table table) {
    // An empty CSV file needs its header; an empty table reads better without.
    if (!table.lines().isEmpty() || output == OutputFormat.CSV) {
      try (RowPrinter printer = terminal().printer(output, table.names())) {
        table.lines().forEach(printer::print);
      }
    }
    table.notes().forEach(this::note);
  }

  /** A query may be given as several words, so that simple ones need no quotes. */
  static String textOf(List<String> words) {
    return String.join(" ", words);
  }
}
