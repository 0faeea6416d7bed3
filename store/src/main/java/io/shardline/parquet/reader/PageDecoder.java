package io.shardline.parquet.reader;

import io.shardline.primitives.Bytes;
import io.shardline.vector.TextVector;
import java.util.Arrays;
import org.apache.parquet.bytes.BytesUtils;

/**
 * Reads a decompressed page from its start on, in those of Parquet's encodings that Shardline
 * writes.
 */
final class PageDecoder {
  /** Packed values are read a word at a time, which may reach past the last. */
  static final int SLACK = Long.BYTES;

  private final byte[] bytes;
  private int position;

  /** The array has {@link #SLACK} more bytes than the page. */
  PageDecoder(byte[] bytes) {
    this.bytes = bytes;
  }

  /** Repetition or definition levels, after their length. */
  int[] levels(int maxLevel, int count) {
    position += Integer.BYTES;
    return hybrid(BytesUtils.getWidthFromMaxInt(maxLevel), count);
  }

  /**
   * Skips the levels if they are one RLE run of this value, as those of a column without nulls are.
   */
  boolean skipLevelsIfAll(int level, int count) {
    int start = position;
    position += Integer.BYTES;
    boolean all = varLong() == (long) count << 1 && bytes[position++] == level;
    position = all ? position : start;
    return all;
  }

  int[] dictionaryIds(int count) {
    return hybrid(bytes[position++], count);
  }

  TextVector plainTexts(int count) {
    int[] starts = new int[count];
    int[] lengths = new int[count];
    int next = position;
    for (int index = 0; index < count; index++) {
      lengths[index] = Bytes.intAt(bytes, next);
      starts[index] = next + Integer.BYTES;
      next = starts[index] + lengths[index];
    }
    check(next == bytes.length - SLACK);
    return TextVector.ofPlainPage(bytes, starts, lengths);
  }

  long[] plainLongs(int count) {
    check(bytes.length - SLACK - position == (long) count * Long.BYTES);
    long[] values = new long[count];
    for (int index = 0; index < count; index++) {
      values[index] = Bytes.longAt(bytes, position + index * Long.BYTES);
    }
    return values;
  }

  long[] plainBooleans(int count) {
    long[] values = new long[count];
    Arrays.setAll(values, index -> packed(index, 1));
    return values;
  }

  long[] deltas(int total) {
    int blockValues = (int) varLong();
    int miniblocks = (int) varLong();
    check(varLong() == total);
    long[] values = new long[total];
    values[0] = zigZag();
    for (int next = 1; next < values.length; ) {
      long least = zigZag();
      int widths = position;
      position += miniblocks;
      for (int miniblock = 0; miniblock < miniblocks && next < values.length; miniblock++) {
        int width = bytes[widths + miniblock];
        int count = Math.min(blockValues / miniblocks, values.length - next);
        long value = values[next - 1];
        if (width <= Long.SIZE - Byte.SIZE) {
          long mask = (1L << width) - 1;
          for (int index = 0, bit = 0; index < count; index++, bit += width) {
            value += least + (bitsFrom(bit) & mask);
            values[next + index] = value;
          }
        } else {
          for (int index = 0; index < count; index++) {
            value += least + packed(index, width);
            values[next + index] = value;
          }
        }
        next += count;
        position += blockValues / miniblocks * width / Byte.SIZE;
      }
    }
    return values;
  }

  /**
   * One of the values of this width that are packed from the position on, the lowest bits first.
   */
  private long packed(int index, int width) {
    int bit = index * width;
    int start = position + (bit >>> 3);
    int shift = bit & 7;
    long value = Bytes.longAt(bytes, start) >>> shift;
    if (shift + width > Long.SIZE) {
      value |= Bytes.longAt(bytes, start + Long.BYTES) << (Long.SIZE - shift);
    }
    return width == Long.SIZE ? value : value & ((1L << width) - 1);
  }

  /** A page's checksum does not cover its header, which has the encoding and the count. */
  private static void check(boolean agreesWithHeader) {
    if (!agreesWithHeader) {
      throw new IllegalArgumentException("A page has other values than its header says");
    }
  }

  private int[] hybrid(int width, int count) {
    int[] values = new int[count];
    for (int done = 0; done < count; ) {
      int header = (int) varLong();
      int length =
          Math.min(count - done, (header & 1) == 0 ? header >>> 1 : (header >>> 1) * Byte.SIZE);
      if (length == 0) {
        throw new IllegalArgumentException("An RLE run is empty");
      }
      if ((header & 1) == 0) {
        Arrays.fill(values, done, done + length, (int) packed(0, width));
        position += (width + Byte.SIZE - 1) / Byte.SIZE;
      } else {
        unpack(values, done, length, width);
        position += (header >>> 1) * width;
      }
      done += length;
    }
    return values;
  }

  /** Narrow values come eight from a word, which is the usual case of levels and dictionary ids. */
  private void unpack(int[] values, int from, int count, int width) {
    int index = 0;
    int mask = (int) ((1L << width) - 1);
    for (int start = position;
        width <= Byte.SIZE && index + Byte.SIZE <= count;
        index += Byte.SIZE, start += width) {
      long word = Bytes.longAt(bytes, start);
      for (int value = 0; value < Byte.SIZE; value++) {
        values[from + index + value] = (int) (word >>> (value * width)) & mask;
      }
    }
    for (int bit = index * width; index < count; index++, bit += width) {
      values[from + index] = (int) bitsFrom(bit) & mask;
    }
  }

  /** At least 57 of the bits from this one after the position on. */
  private long bitsFrom(int bit) {
    return Bytes.longAt(bytes, position + (bit >>> 3)) >>> (bit & 7);
  }

  private long zigZag() {
    long value = varLong();
    return (value >>> 1) ^ -(value & 1);
  }

  private long varLong() {
    long value = 0;
    for (int shift = 0; ; shift += 7) {
      byte next = bytes[position++];
      value |= (next & 0x7FL) << shift;
      if (next >= 0) {
        return value;
      }
    }
  }
}
