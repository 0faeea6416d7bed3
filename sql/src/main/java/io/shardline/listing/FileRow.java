package io.shardline.listing;

import io.shardline.layout.Lane;
import io.shardline.metadata.DataFile;
import io.shardline.store.Replanning;
import io.shardline.store.Store;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A live Parquet file. */
public record FileRow(
    int shard, int epoch, @Nullable Integer group, long rows, long bytes, String path) {
  public static List<FileRow> allOf(Store store) {
    return new Replanning(store)
        .answer(store.snapshot(), store::files).stream().map(file -> of(file, store)).toList();
  }

  private static FileRow of(DataFile file, Store store) {
    Lane lane = file.lane();
    return new FileRow(
        lane.shard(),
        lane.epoch(),
        lane.hasGroup() ? lane.group() : null,
        file.contents().rows(),
        file.bytes(),
        store.storage().locate(file.path()));
  }
}
