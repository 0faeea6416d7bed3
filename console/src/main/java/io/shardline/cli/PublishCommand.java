package io.shardline.cli;

import io.shardline.failure.RefusedException;
import io.shardline.maintenance.Publisher;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "publish",
    description =
        "Write Iceberg metadata for the last commit, so that other engines read the store's files"
            + " as a table. With the setting --auto-publish, jobs do this by themselves.",
    footer = {"%nExample:", "  shardline publish spans"})
final class PublishCommand extends StoreCommand {
  @Option(
      names = "--again",
      description = "Write all metadata anew, which repairs a damaged table.")
  boolean again;

  @Option(names = "--off", description = "Stop publishing, and delete the metadata. The rows stay.")
  boolean off;

  @Override
  public Integer call() {
    if (again && off) {
      throw new RefusedException("--again publishes and --off stops that; give one of them.");
    }
    Publisher publisher = new Publisher(existingStore());
    if (off) {
      note(
          publisher.unpublish()
              ? "The store is no longer published."
              : "The store is not published.");
    } else {
      print(Publisher.Published.class, List.of(publisher.publish(again)));
    }
    return ExitStatus.DONE;
  }
}
