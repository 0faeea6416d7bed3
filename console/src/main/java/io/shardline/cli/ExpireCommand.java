package io.shardline.cli;

import io.shardline.launch.Flags;
import io.shardline.maintenance.Maintenance;
import io.shardline.removal.Purge;
import io.shardline.request.StoreOptions;
import io.shardline.store.Store;
import java.time.Duration;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;

@Command(
    name = "expire",
    description =
        "Remove the rows whose time to live is over, delete the files that nothing needs, and trim"
            + " the log. Streaming jobs do this by themselves.",
    footer = {"%nExample:", "  shardline expire spans --grace 10min"})
final class ExpireCommand extends StoreCommand {
  @Mixin
  final CommandSpec flags =
      Flags.of(
          List.of(
              StoreOptions.GRACE.describedAs(
                  "Delete the files that were replaced at least so long ago (the store's"
                      + " grace).")));

  @Override
  public Integer call() {
    Duration grace = Flags.values(flags).given(StoreOptions.GRACE);
    Store store = existingStore();
    print(Maintenance.Expired.class, List.of(Maintenance.expire(store, grace)));
    Purge.notes(store, grace).forEach(this::note);
    return ExitStatus.DONE;
  }
}
