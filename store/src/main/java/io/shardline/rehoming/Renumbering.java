package io.shardline.rehoming;

import static java.util.Objects.requireNonNull;

import io.shardline.layout.Partition;
import io.shardline.layout.Shard;
import io.shardline.layout.Successors;
import io.shardline.manifest.WrittenFile;
import io.shardline.parquet.HashKeyBlock;
import io.shardline.parquet.reader.DataFileReader;
import io.shardline.primitives.LongRange;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Deals the rows of a readonly shard's files out to its successors. A row's new number is how many
 * rows before it go to the same one, which keeps their order and leaves no gap.
 *
 * <p>A bounded run may bring any number of files, so it holds the destinations of two files at a
 * time, and only counts for the others.
 */
final class Renumbering {
  private final List<WrittenFile> files;
  private final Successors successors;
  private final FileDivider divider;

  /**
   * The successor of the rows that no hash key placed. A partition's rows stay together, so a
   * look-up reads at most one more shard for them.
   */
  private final Map<Partition, Integer> homes = new HashMap<>();

  /** By path, how many of a file's rows each successor gets. */
  private final Map<String, int[]> counts = new HashMap<>();

  Renumbering(List<WrittenFile> files, Successors successors, FileDivider divider) {
    this.files = files;
    this.successors = successors;
    this.divider = divider;
    for (WrittenFile file : files) {
      homes.merge(
          file.partition(), successors.nearest(file.contents().hashes().first()), Math::min);
    }
    files.forEach(file -> counts.put(file.path(), count(file)));
  }

  /** The successors that get any row. */
  List<Shard> receivers() {
    return IntStream.range(0, successors.shards().size())
        .filter(successor -> counts.values().stream().anyMatch(rows -> rows[successor] > 0))
        .mapToObj(successors.shards()::get)
        .toList();
  }

  /** The file's rows with their new numbers. */
  Destinations destinationsOf(WrittenFile file) {
    Destinations destinations = read(file);
    Destinations sorted = destinations.sortedByNumber();
    LongRange numbers = file.contents().rowNumbers();
    long[] inEarlierFiles = new long[successors.shards().size()];
    long[] amongThem = new long[destinations.rows()];
    for (WrittenFile other : files) {
      LongRange otherNumbers = other.contents().rowNumbers();
      if (otherNumbers.overlaps(numbers)) {
        addRowsBefore(
            sorted, other.equals(file) ? sorted : read(other).sortedByNumber(), amongThem);
      } else if (otherNumbers.max() < numbers.min()) {
        int[] rows = requireNonNull(counts.get(other.path()));
        Arrays.setAll(inEarlierFiles, successor -> inEarlierFiles[successor] + rows[successor]);
      }
    }
    for (int row = 0; row < destinations.rows(); row++) {
      int successor = destinations.successor(row);
      destinations.set(
          row, successor, inEarlierFiles[successor] + amongThem[sorted.find(destinations, row)]);
    }
    return destinations;
  }

  /** Adds, for each row, how many of the others come before it and share its successor. */
  private void addRowsBefore(Destinations rows, Destinations others, long[] sums) {
    int[] passed = new int[successors.shards().size()];
    int other = 0;
    for (int row = 0; row < rows.rows(); row++) {
      while (other < others.rows() && others.number(other) < rows.number(row)) {
        passed[others.successor(other++)]++;
      }
      sums[row] += passed[rows.successor(row)];
    }
  }

  private int[] count(WrittenFile file) {
    int size = successors.shards().size();
    if (goesByHashKey(file)) {
      return read(file).counts(size);
    }
    int[] rows = new int[size];
    rows[homeOf(file)] = Math.toIntExact(file.contents().rows());
    return rows;
  }

  /** The file's rows with the numbers that they were written with. */
  private Destinations read(WrittenFile file) {
    try (DataFileReader reader = divider.open(file)) {
      HashKeyBlock keys = goesByHashKey(file) ? reader.hashKeys() : null;
      int home = homeOf(file);
      Destinations destinations = new Destinations(reader.rows());
      reader.forEachBatch(
          batch -> {
            for (int index = 0; index < batch.rows(); index++) {
              int row = batch.firstRow() + index;
              destinations.set(
                  row,
                  keys == null ? home : successors.nearest(keys.get(row)),
                  batch.offsets().getLong(index));
            }
          });
      return destinations;
    }
  }

  private boolean goesByHashKey(WrittenFile file) {
    return file.hashKeyed() && successors.shards().size() > 1;
  }

  private int homeOf(WrittenFile file) {
    return requireNonNull(homes.get(file.partition()));
  }
}
