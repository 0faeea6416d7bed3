package io.shardline.parquet.writer;

import io.shardline.parquet.ParquetSchema;
import io.shardline.primitives.Slice;
import io.shardline.schema.Column;
import io.shardline.schema.Spelling;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.parquet.column.values.bloomfilter.BlockSplitBloomFilter;
import org.apache.parquet.column.values.bloomfilter.BloomFilter;

/**
 * The values of one key column in a row group, kept as hashes until their number tells how large a
 * bloom filter they need.
 */
final class BloomFilterBuilder {
  private static final double FALSE_POSITIVES = 0.01;

  private final Column column;
  private final BloomFilter hasher = new BlockSplitBloomFilter(0);
  private final LongStream.Builder hashes = LongStream.builder();

  BloomFilterBuilder(Column column) {
    this.column = column;
  }

  Column column() {
    return column;
  }

  void add(Slice keyText) {
    Object value = column.type().fit(keyText, Spelling.UNTYPED);
    if (value != null) {
      hashes.add(ParquetSchema.bloomHash(hasher, value));
    }
  }

  /** May be called once. */
  BloomFilter build() {
    long[] all = hashes.build().sorted().toArray();
    long distinct =
        IntStream.range(0, all.length)
            .filter(index -> index == 0 || all[index] != all[index - 1])
            .count();
    BloomFilter filter =
        new BlockSplitBloomFilter(
            BlockSplitBloomFilter.optimalNumOfBits(Math.max(1, distinct), FALSE_POSITIVES)
                / Byte.SIZE);
    Arrays.stream(all).forEach(filter::insertHash);
    return filter;
  }
}
