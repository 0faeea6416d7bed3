package io.shardline.parquet.writer;

import io.shardline.parquet.FileLimits;
import io.shardline.primitives.Bytes;
import io.shardline.vector.FixedWidthVector;
import java.io.IOException;
import java.util.Arrays;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.PageWriter;
import org.apache.parquet.column.statistics.Statistics;

/**
 * Makes the pages of a number column that is never null, and whose neighbouring values lie close
 * together, in Parquet's {@code DELTA_BINARY_PACKED}.
 */
final class DeltaEncoder {
  private static final int MINIBLOCKS = 4;
  private static final int MINIBLOCK_VALUES = 32;
  private static final int BLOCK_VALUES = MINIBLOCKS * MINIBLOCK_VALUES;

  private final ColumnDescriptor column;
  private final PageWriter pages;
  private final long[] values = new long[FileLimits.PAGE_ROWS];
  private final long[] deltas = new long[BLOCK_VALUES];
  private final int[] widths = new int[MINIBLOCKS];
  private int size;

  DeltaEncoder(ColumnDescriptor column, PageWriter pages) {
    this.column = column;
    this.pages = pages;
  }

  void append(FixedWidthVector vector, int from, int to) {
    for (int row = from; row < to; row++) {
      values[size + row - from] = vector.getLong(row);
    }
    size += to - from;
  }

  void endPage(Bytes page) throws IOException {
    page.clear();
    page.addVarInt(BLOCK_VALUES);
    page.addVarInt(MINIBLOCKS);
    page.addVarInt(size);
    page.addZigZag(values[0]);
    long base = base();
    for (int first = 1; first < size; first += BLOCK_VALUES) {
      writeBlock(first, Math.min(BLOCK_VALUES, size - first), base, page);
    }
    Statistics<?> statistics = Statistics.createStats(column.getPrimitiveType());
    long least = values[0];
    long greatest = values[0];
    for (int index = 1; index < size; index++) {
      least = Math.min(least, values[index]);
      greatest = Math.max(greatest, values[index]);
    }
    statistics.updateStats(least);
    statistics.updateStats(greatest);
    pages.writePage(
        BytesInput.from(page.array(), 0, page.size()),
        size,
        size,
        statistics,
        Encoding.RLE,
        Encoding.RLE,
        Encoding.DELTA_BINARY_PACKED);
    size = 0;
  }

  /**
   * What is subtracted from each delta. Deltas are small within a key and large between two, and
   * all get the width of the large ones. With whole bytes, and a base whose low bytes are zero, the
   * high bytes of the small ones are the same, and ZSTD takes them out.
   */
  private long base() {
    long least = Long.MAX_VALUE;
    for (int index = 1; index < size; index++) {
      least = Math.min(least, values[index] - values[index - 1]);
    }
    int highestByte = (Long.SIZE - 1 - Long.numberOfLeadingZeros(-least)) / Byte.SIZE;
    return least >= 0 ? least : least & (-1L << (highestByte * Byte.SIZE));
  }

  private void writeBlock(int first, int count, long base, Bytes page) {
    for (int index = 0; index < count; index++) {
      deltas[index] = values[first + index] - values[first + index - 1];
    }
    Arrays.fill(deltas, count, BLOCK_VALUES, base);
    page.addZigZag(base);
    for (int miniblock = 0; miniblock < MINIBLOCKS; miniblock++) {
      widths[miniblock] = subtract(base, miniblock * MINIBLOCK_VALUES);
      page.addByte(widths[miniblock]);
    }
    for (int miniblock = 0; miniblock < MINIBLOCKS; miniblock++) {
      pack(miniblock * MINIBLOCK_VALUES, widths[miniblock], page);
    }
  }

  /** Returns how many bits the miniblock's values then need, in whole bytes. */
  private int subtract(long base, int first) {
    long bits = 0;
    for (int index = first; index < first + MINIBLOCK_VALUES; index++) {
      deltas[index] -= base;
      bits |= deltas[index];
    }
    return Long.SIZE - Long.numberOfLeadingZeros(bits) / Byte.SIZE * Byte.SIZE;
  }

  private void pack(int first, int width, Bytes page) {
    long pending = 0;
    int pendingBits = 0;
    for (int index = first; index < first + MINIBLOCK_VALUES; index++) {
      pending |= deltas[index] << pendingBits;
      pendingBits += width;
      if (pendingBits >= Long.SIZE) {
        page.addLong(pending);
        pendingBits -= Long.SIZE;
        pending = pendingBits == 0 ? 0 : deltas[index] >>> (width - pendingBits);
      }
    }
    if (pendingBits > 0) {
      page.addInt((int) pending);
    }
  }
}
