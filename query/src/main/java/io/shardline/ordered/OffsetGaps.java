package io.shardline.ordered;

import io.shardline.checkpoint.ScanPosition;
import io.shardline.manifest.DataFile;
import io.shardline.scan.FileScan;
import io.shardline.scan.Scanner;
import io.shardline.vector.ColumnBatch;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Counts the offsets of one shard that no longer have a row, because it has expired, was deleted,
 * or was in a damaged file. The file entries usually suffice. Files are read only if a count begins
 * or ends among files whose offsets interleave with missing ones. Not thread-safe.
 */
final class OffsetGaps {
  private final List<OffsetWindow> windows;
  private final Map<Integer, BitSet> liveByWindow = new HashMap<>();
  private final Scanner scanner;

  /** The first window that a later count can reach. */
  private int first;

  /** The windows are all of the shard, at least from the first offset that is asked about. */
  OffsetGaps(List<OffsetWindow> windows, Scanner scanner) {
    this.windows = windows;
    this.scanner = scanner;
  }

  /**
   * How many offsets in {@code [from, to)} have no row. {@code from} must not decrease between
   * calls.
   */
  long missingIn(long from, long to) {
    while (first < windows.size() && windows.get(first).offsets().max() < from) {
      liveByWindow.remove(first++);
    }
    long missing = to - from;
    for (int index = first;
        from < to && index < windows.size() && windows.get(index).offsets().min() < to;
        index++) {
      missing -= rowsIn(index, from, to);
    }
    return missing;
  }

  private long rowsIn(int index, long from, long to) {
    OffsetWindow window = windows.get(index);
    long base = window.offsets().min();
    long length = window.length();
    long start = Math.max(0, from - base);
    long end = Math.min(length, to - base);
    if (window.rows() == length) {
      return end - start;
    }
    if (end - start == length) {
      return window.rows();
    }
    return liveByWindow
        .computeIfAbsent(index, unused -> readOffsets(window))
        .get(Math.toIntExact(start), Math.toIntExact(end))
        .cardinality();
  }

  private BitSet readOffsets(OffsetWindow window) {
    BitSet live = new BitSet();
    for (DataFile file : window.files()) {
      try (FileScan scan = scanner.open(new ScanPosition(file, 0))) {
        while (scan.hasNext()) {
          ColumnBatch batch = scan.next().batch();
          for (int row = 0; row < batch.rows(); row++) {
            live.set(Math.toIntExact(batch.offsets().getLong(row) - window.offsets().min()));
          }
        }
      }
    }
    return live;
  }
}
