package io.shardline.ordered;

import io.shardline.log.Snapshot;
import io.shardline.manifest.DataFile;
import io.shardline.primitives.LongRange;
import io.shardline.store.Store;
import java.util.ArrayList;
import java.util.List;

/**
 * Offsets of one shard that are sorted in one pass over their files.
 *
 * @param inLargeWindow whether they begin among overlapping files that take long to pass over, so
 *     that it pays to sort many rows at once
 */
record RangePlan(LongRange offsets, List<DataFile> files, boolean inLargeWindow) {
  /**
   * What a pull sorts while it waits: small windows whole, until they have the rows, or else just
   * those rows of a large one.
   */
  static RangePlan forPull(
      Store store, Snapshot snapshot, int shard, long from, int rows, PullLimits limits) {
    return of(store, snapshot, shard, from, rows, limits.smallWindowBytes(), limits);
  }

  /** What is sorted in the background for a reader that goes on. */
  static RangePlan ahead(Store store, Snapshot snapshot, int shard, long from, PullLimits limits) {
    return of(store, snapshot, shard, from, Long.MAX_VALUE, limits.bytesAhead(), limits);
  }

  /** How many rows the pass goes over. */
  long rowsOfFiles() {
    return DataFile.rowsIn(files);
  }

  /** The offset must be before the shard's end. The bytes are {@link OffsetWindow#bytesToSort}. */
  private static RangePlan of(
      Store store,
      Snapshot snapshot,
      int shard,
      long from,
      long rows,
      long bytes,
      PullLimits limits) {
    List<OffsetWindow> windows = OffsetWindow.from(from, shard, snapshot, store);
    if (windows.isEmpty()) {
      return new RangePlan(
          new LongRange(from, snapshot.totalsOf(shard).nextOffset() - 1), List.of(), false);
    }
    OffsetWindow first = windows.get(0);
    boolean large = first.bytesToSort() > limits.smallWindowBytes();
    long start = Math.max(from, first.offsets().min());
    long last = first.offsets().max();
    List<DataFile> files = new ArrayList<>(first.files());
    if (first.bytesToSort() > bytes) {
      // Even parts, because a small rest would cost a whole pass too.
      long left = last + 1 - start;
      double parts = Math.ceil((double) first.bytesToSort() * left / first.length() / bytes);
      last = start + Math.min(rows, Math.max(1, (long) Math.ceil(left / parts))) - 1;
    } else {
      long room = bytes - first.bytesToSort();
      for (OffsetWindow next : windows.subList(1, windows.size())) {
        room -= next.bytesToSort();
        if (room < 0 || last + 1 - start >= rows) {
          break;
        }
        files.addAll(next.files());
        last = next.offsets().max();
      }
    }
    LongRange offsets = new LongRange(from, last);
    return new RangePlan(
        offsets, files.stream().filter(file -> file.offsets().overlaps(offsets)).toList(), large);
  }
}
