package io.shardline.rehoming;

import java.util.Arrays;

/** For each row of a file, in the file's order: the successor that it goes to, and a number. */
final class Destinations {
  /** Enough for {@link RangeTable#MAX_WRITABLE} successors. */
  private static final int SUCCESSOR_BITS = 8;

  /** The number is above the successor, so that they sort by it. */
  private final long[] packed;

  Destinations(int rows) {
    this.packed = new long[rows];
  }

  int rows() {
    return packed.length;
  }

  void set(int row, int successor, long number) {
    packed[row] = number << SUCCESSOR_BITS | successor;
  }

  int successor(int row) {
    return (int) (packed[row] & ((1 << SUCCESSOR_BITS) - 1));
  }

  long number(int row) {
    return packed[row] >> SUCCESSOR_BITS;
  }

  /** How many rows each of so many successors gets. */
  int[] counts(int successors) {
    int[] counts = new int[successors];
    for (int row = 0; row < rows(); row++) {
      counts[successor(row)]++;
    }
    return counts;
  }

  Destinations sortedByNumber() {
    Destinations sorted = new Destinations(rows());
    System.arraycopy(packed, 0, sorted.packed, 0, rows());
    Arrays.sort(sorted.packed);
    return sorted;
  }

  /** Where a row of the other destinations is among these, which must be sorted. */
  int find(Destinations other, int row) {
    return Arrays.binarySearch(packed, other.packed[row]);
  }
}
