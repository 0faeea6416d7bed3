package io.shardline.cli;

import io.shardline.launch.Flags;
import io.shardline.listing.Amounts;
import io.shardline.output.OutputFormat;
import io.shardline.output.RowPrinter;
import io.shardline.request.StoreOptions;
import io.shardline.result.Description;
import io.shardline.result.FieldSummary;
import picocli.CommandLine.Command;

@Command(
    name = "describe",
    description = "List a store's columns, its other fields and its settings.",
    footer = {"%nExample:", "  shardline describe spans"})
final class DescribeCommand extends QueryCommand {
  @Override
  public Integer call() {
    Description store = finder(Flags.values()).describe();
    print(FieldSummary.class, store.fields());
    if (output == OutputFormat.TABLE) {
      terminal().println("");
      try (RowPrinter printer = printer("setting", "value")) {
        printer.row(
            StoreOptions.KEY.name(),
            store.key().isEmpty() ? "none" : String.join(",", store.key()));
        store.settings().forEach(printer::row);
      }
    }
    if (store.fieldsLeftOut() > 0) {
      note(
          "Left out " + Amounts.count(store.fieldsLeftOut(), "rarer field") + " without a column.");
    }
    return ExitStatus.DONE;
  }
}
