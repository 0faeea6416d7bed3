package io.shardline.parquet.writer;

import io.shardline.primitives.Bytes;
import java.util.Arrays;

/**
 * A list of ints, such as the levels or dictionary ids of a page, with Parquet's hybrid of RLE and
 * bit packing.
 */
final class IntList {
  private int[] values = new int[64];
  private int size;

  void add(int value) {
    if (size == values.length) {
      values = Arrays.copyOf(values, 2 * size);
    }
    values[size++] = value;
  }

  void addRepeated(int value, int count) {
    if (size + count > values.length) {
      values = Arrays.copyOf(values, 2 * (size + count));
    }
    Arrays.fill(values, size, size + count, value);
    size += count;
  }

  void set(int index, int value) {
    values[index] = value;
  }

  int size() {
    return size;
  }

  int get(int index) {
    return values[index];
  }

  void clear() {
    size = 0;
  }

  /** Writes RLE runs if they take half the room of packed bits. ZSTD finds other repeats. */
  void writeHybrid(int bits, Bytes out) {
    int valueBytes = (bits + Byte.SIZE - 1) / Byte.SIZE;
    if (size == 0 || !hasAtMostRuns(1 + size * bits / (Byte.SIZE * 2 * (1 + valueBytes)))) {
      out.addVarInt(((size + 7) / 8) << 1 | 1);
      writePacked(bits, out);
      return;
    }
    for (int start = 0, end; start < size; start = end) {
      end = endOfRun(start);
      out.addVarInt((end - start) << 1);
      for (int shift = 0; shift < bits; shift += Byte.SIZE) {
        out.addByte(values[start] >>> shift);
      }
    }
  }

  private boolean hasAtMostRuns(int most) {
    int start = 0;
    for (int runs = 0; runs < most && start < size; runs++) {
      start = endOfRun(start);
    }
    return start == size;
  }

  private int endOfRun(int start) {
    int different = Arrays.mismatch(values, start, size - 1, values, start + 1, size);
    return different < 0 ? size : start + 1 + different;
  }

  /** Writes so many bits of each, the lowest first, padded to a multiple of eight values. */
  void writePacked(int bits, Bytes out) {
    long pending = 0;
    int pendingBits = 0;
    for (int index = 0; index < (size + 7) / 8 * 8; index++) {
      pending |= (long) (index < size ? values[index] : 0) << pendingBits;
      pendingBits += bits;
      if (pendingBits >= Integer.SIZE) {
        out.addInt((int) pending);
        pending >>>= Integer.SIZE;
        pendingBits -= Integer.SIZE;
      }
    }
    for (; pendingBits > 0; pendingBits -= Byte.SIZE, pending >>>= Byte.SIZE) {
      out.addByte((int) pending);
    }
  }
}
