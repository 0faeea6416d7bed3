package io.shardline.cli;

import io.shardline.metadata.Journal;
import io.shardline.output.RowPrinter;
import io.shardline.row.Micros;
import io.shardline.store.Store;
import picocli.CommandLine.Command;

@Command(
    name = "history",
    description = "List the changes of layout, policy, columns and settings.",
    footer = {"%nExample:", "  shardline history spans"})
final class HistoryCommand extends StoreCommand {
  @Override
  public Integer call() {
    Store store = Store.at(location);
    Journal journal = store.journal(store.snapshot());
    try (RowPrinter printer = printer("commit", "time", "event", "details")) {
      for (Journal.Entry past : journal.history()) {
        EventText text = EventText.of(past.event());
        printer.row(past.commit(), Micros.toInstant(past.time()), text.kind(), text.details());
      }
    }
    return ExitStatus.DONE;
  }
}
