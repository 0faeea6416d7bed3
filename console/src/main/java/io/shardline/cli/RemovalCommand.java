package io.shardline.cli;

import io.shardline.failure.RefusedException;
import io.shardline.listing.Amounts;
import io.shardline.output.RowPrinter;
import io.shardline.removal.Removed;
import io.shardline.scan.QueryRunner;
import io.shardline.store.Store;
import picocli.CommandLine.Option;

/** A command that removes rows once it is confirmed, and until then only counts them. */
abstract class RemovalCommand extends StoreCommand {
  @Option(names = "--yes", description = "Confirm it.")
  boolean yes;

  abstract Removed preview(QueryRunner queries);

  abstract Removed commit(QueryRunner queries);

  @Override
  public final Integer call() {
    QueryRunner queries = new QueryRunner(Store.at(location));
    Removed removed = yes ? commit(queries) : preview(queries);
    removed.notes().forEach(this::note);
    if (!yes) {
      throw new RefusedException(
          "This removes "
              + Amounts.rowsAndRejects(removed.rows(), removed.rejects())
              + " for good; confirm it with --yes.");
    }
    try (RowPrinter printer = printer("rows", "rejects", "commit")) {
      printer.row(removed.rows(), removed.rejects(), removed.commit());
    }
    return ExitStatus.DONE;
  }
}
