package io.shardline.cli;

import io.shardline.failure.RefusedException;
import io.shardline.store.Store;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "drop",
    description = "Delete a store and all of its rows. Stop the jobs that write it first.",
    footer = {"%nExample:", "  shardline drop spans --yes"})
final class DropCommand extends StoreCommand {
  @Option(names = "--yes", description = "Confirm it.")
  boolean yes;

  @Override
  public Integer call() {
    if (!yes) {
      throw new RefusedException("This deletes the store for good; confirm it with --yes.");
    }
    Store store = Store.at(location);
    store.folder().drop();
    note("Dropped " + store.location() + ".");
    return ExitStatus.DONE;
  }
}
