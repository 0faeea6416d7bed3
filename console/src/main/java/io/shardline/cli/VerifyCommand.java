package io.shardline.cli;

import io.shardline.failure.DamagedStoreException;
import io.shardline.listing.Amounts;
import io.shardline.maintenance.Publisher;
import io.shardline.maintenance.Verification;
import io.shardline.output.RowPrinter;
import io.shardline.store.Store;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "verify",
    description = "Read the whole store, and list the files that are not as they were written.",
    footer = {"%nExample:", "  shardline verify spans"})
final class VerifyCommand extends StoreCommand {
  @Option(
      names = "--drop-damaged",
      description = "Take the damaged files, and so their rows, out of the store.")
  boolean dropDamaged;

  @Override
  public Integer call() {
    Store store = Store.at(location);
    Verification found;
    try {
      found = Verification.of(existingStore());
    } catch (DamagedStoreException e) {
      note(
          e.getMessage()
              + " Restore it from a backup. Without one, the rows are still in the Parquet"
              + " files under "
              + store.storage().locate("data")
              + ", which any Parquet reader can export for a new store.");
      return ExitStatus.FAILED;
    }
    new Publisher(store)
        .problem()
        .ifPresent(
            problem ->
                note(
                    problem
                        + " This writes it anew: shardline publish "
                        + Shell.quote(location)
                        + " --again"));
    long pending = found.inbox().pendingRequests();
    if (found.isWhole()) {
      note(
          "The store is whole: "
              + Amounts.count(found.rows(), "row")
              + " in "
              + Amounts.count(found.files(), "file")
              + ". It is in format "
              + found.format()
              + "."
              + (pending == 0
                  ? ""
                  : " Its inbox has "
                      + Amounts.count(pending, "request")
                      + " that no job has committed yet."));
      return ExitStatus.DONE;
    }
    try (RowPrinter printer = printer("path", "problem", "rows")) {
      found
          .damage()
          .forEach(damage -> printer.row(damage.location(), damage.problem(), damage.rows()));
      found
          .inbox()
          .damage()
          .forEach(
              damage -> printer.row(store.storage().locate(damage.path()), damage.problem(), null));
    }
    String extent =
        Amounts.count(found.damage().size() + found.inbox().damage().size(), "damaged file")
            + " with "
            + Amounts.count(
                found.damage().stream().mapToLong(Verification.Damage::rows).sum(), "row")
            + (found.inbox().damage().isEmpty() ? "" : " and an unknown number of requests");
    if (dropDamaged) {
      found.removeDamaged(store);
      note("Took " + extent + " out of the store.");
      return ExitStatus.DONE;
    }
    note(
        "Found "
            + extent
            + ". Restore from a backup, or go on without those rows: shardline verify "
            + Shell.quote(location)
            + " --drop-damaged");
    return ExitStatus.FAILED;
  }
}
