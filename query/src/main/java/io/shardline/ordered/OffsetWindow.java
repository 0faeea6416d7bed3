package io.shardline.ordered;

import io.shardline.log.Snapshot;
import io.shardline.manifest.DataFile;
import io.shardline.primitives.LongRange;
import io.shardline.store.Store;
import java.util.ArrayList;
import java.util.List;

/** Files of one shard whose offsets overlap, as those of a commit or a compacted window do. */
record OffsetWindow(List<DataFile> files, LongRange offsets, long rows) {
  /** A sort pays for each row, and a small file can hold millions that are alike. */
  private static final int LEAST_BYTES_OF_A_ROW = 16;

  /** The windows of the shard's files that have this offset or later ones, in order. */
  static List<OffsetWindow> from(long offset, int shard, Snapshot snapshot, Store store) {
    List<DataFile> files =
        snapshot
            .files(
                manifest ->
                    manifest.partition().shard() == shard && manifest.offsets().max() >= offset,
                store::files)
            .filter(file -> file.partition().shard() == shard && file.offsets().max() >= offset)
            .sorted(DataFile.BY_SHARD_AND_OFFSET)
            .toList();
    List<OffsetWindow> windows = new ArrayList<>();
    for (int start = 0, end = 0; start < files.size(); start = end) {
      LongRange offsets = files.get(start).offsets();
      while (end < files.size() && offsets.overlaps(files.get(end).offsets())) {
        offsets = offsets.span(files.get(end++).offsets());
      }
      List<DataFile> window = files.subList(start, end);
      windows.add(new OffsetWindow(window, offsets, DataFile.rowsIn(window)));
    }
    return windows;
  }

  /** More than its rows if some are gone. */
  long length() {
    return offsets.max() + 1 - offsets.min();
  }

  /** The size of its files, or more if they hold rows that compress to almost nothing. */
  long bytesToSort() {
    return Math.max(files.stream().mapToLong(DataFile::bytes).sum(), rows * LEAST_BYTES_OF_A_ROW);
  }
}
