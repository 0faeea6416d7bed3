package io.shardline.cli;

import io.shardline.listing.HistoryRow;
import io.shardline.store.Store;
import picocli.CommandLine.Command;

@Command(
    name = "history",
    description = "List the changes of layout, policy, columns and settings.",
    footer = {"%nExample:", "  shardline history spans"})
final class HistoryCommand extends StoreCommand {
  @Override
  public Integer call() {
    print(HistoryRow.class, HistoryRow.allOf(Store.at(location)));
    return ExitStatus.DONE;
  }
}
