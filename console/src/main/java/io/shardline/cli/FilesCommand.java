package io.shardline.cli;

import io.shardline.listing.FileRow;
import io.shardline.store.Store;
import picocli.CommandLine.Command;

@Command(
    name = "files",
    description = "List the live Parquet files.",
    footer = {"%nExample:", "  shardline files spans --output csv"})
final class FilesCommand extends StoreCommand {
  @Override
  public Integer call() {
    print(FileRow.class, FileRow.allOf(Store.at(location)));
    return ExitStatus.DONE;
  }
}
