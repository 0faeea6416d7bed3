package io.shardline.cli;

import io.shardline.layout.Lane;
import io.shardline.metadata.DataFile;
import io.shardline.output.RowPrinter;
import io.shardline.store.Store;
import java.util.List;
import picocli.CommandLine.Command;

@Command(
    name = "files",
    description = "List the live Parquet files.",
    footer = {"%nExample:", "  shardline files spans --output csv"})
final class FilesCommand extends StoreCommand {
  @Override
  public Integer call() {
    Store store = Store.at(location);
    List<DataFile> files = store.files(store.snapshot());
    try (RowPrinter printer = printer("shard", "epoch", "group", "rows", "bytes", "path")) {
      for (DataFile file : files) {
        Lane lane = file.lane();
        printer.row(
            lane.shard(),
            lane.epoch(),
            lane.hasGroup() ? lane.group() : null,
            file.contents().rows(),
            file.bytes(),
            store.storage().locate(file.path()));
      }
    }
    return ExitStatus.DONE;
  }
}
