package io.shardline.cli;

import io.shardline.launch.Converters;
import io.shardline.maintenance.Maintenance;
import io.shardline.store.Store;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "expire",
    description =
        "Remove the rows whose time to live is over, delete the files that nothing needs, and trim"
            + " the log. Streaming jobs do this by themselves.",
    footer = {"%nExample:", "  shardline expire spans --grace 10min"})
final class ExpireCommand extends StoreCommand {
  @Option(
      names = "--grace",
      paramLabel = "D",
      converter = Converters.ToDuration.class,
      description = "Delete the files that were replaced at least so long ago (the store's grace).")
  @Nullable Duration grace;

  @Override
  public Integer call() {
    print(Maintenance.Expired.class, List.of(Maintenance.expire(Store.at(location), grace)));
    return ExitStatus.DONE;
  }
}
