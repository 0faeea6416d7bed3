package io.shardline.cli;

import io.shardline.listing.Listings;
import io.shardline.listing.RejectRow;
import io.shardline.log.Snapshot;
import io.shardline.output.RowPrinter;
import io.shardline.store.Store;
import picocli.CommandLine.Command;

@Command(
    name = "rejects",
    description = "List the malformed records, each with its line or offset and the reason.",
    footer = {"%nExample:", "  shardline rejects spans --output json"})
final class RejectsCommand extends StoreCommand {
  @Override
  public Integer call() {
    Store store = existingStore();
    Snapshot snapshot = store.snapshot();
    try (RowPrinter printer = output.open(terminal().out(), Listings.names(RejectRow.class))) {
      store.forEachReject(snapshot, reject -> printer.print(Listings.values(RejectRow.of(reject))));
    }
    return ExitStatus.DONE;
  }
}
