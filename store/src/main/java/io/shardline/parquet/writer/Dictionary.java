package io.shardline.parquet.writer;

import io.shardline.primitives.Bytes;
import io.shardline.primitives.Hashes;
import io.shardline.primitives.Slice;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;

/** The distinct values of a column chunk, in a hash table over their plain encoding. */
final class Dictionary {
  static final int FULL = -1;

  /** Small, because a look-up has to load a whole dictionary for a single row. */
  private static final int USUAL_BYTES = 8 * 1024;

  private static final int MOST_BYTES = 32 * 1024;

  /** Random, so that the author of the logs cannot choose values that collide. */
  private final long seed = ThreadLocalRandom.current().nextLong();

  private final Bytes entries = new Bytes(64);

  /** Where each entry begins, and then where the last one ends. */
  private final IntList starts = new IntList();

  private long[] hashes = new long[8];

  /** An entry's id plus one; 0 is a free slot. At most a quarter are used. */
  private int[] slots = new int[4 * hashes.length];

  private int size;
  private int maxBytes = USUAL_BYTES;

  Dictionary() {
    starts.add(0);
  }

  int size() {
    return size;
  }

  void allowMostBytes() {
    maxBytes = MOST_BYTES;
  }

  /** The id of the value, which is added if it is new, or {@link #FULL}. */
  int idOfText(byte[] data, int start, int length) {
    if (length > maxBytes) {
      return FULL;
    }
    long hash = Hashes.of(data, start, length, seed);
    for (int slot = slotOf(hash); slots[slot] != 0; slot = next(slot)) {
      int id = slots[slot] - 1;
      if (hashes[id] == hash
          && entries.intAt(starts.get(id)) == length
          && Bytes.equal(entries.array(), starts.get(id) + Integer.BYTES, data, start, length)) {
        return id;
      }
    }
    if (entries.size() + Integer.BYTES + length > maxBytes) {
      return FULL;
    }
    entries.addWithLength(data, start, length);
    return register(hash);
  }

  int idOfLong(long value) {
    long hash = Hashes.mix(value ^ seed);
    for (int slot = slotOf(hash); slots[slot] != 0; slot = next(slot)) {
      int id = slots[slot] - 1;
      if (Bytes.longAt(entries.array(), id * Long.BYTES) == value) {
        return id;
      }
    }
    if (entries.size() + Long.BYTES > maxBytes) {
      return FULL;
    }
    entries.addLong(value);
    return register(hash);
  }

  /** The plain encoding of the entries in a range of ids. */
  Slice plain(int fromId, int toId) {
    return entries.view().slice(starts.get(fromId), starts.get(toId) - starts.get(fromId));
  }

  private int register(long hash) {
    if (size == hashes.length) {
      hashes = Arrays.copyOf(hashes, 2 * size);
      slots = new int[4 * hashes.length];
      IntStream.range(0, size).forEach(this::place);
    }
    starts.add(entries.size());
    hashes[size] = hash;
    place(size);
    return size++;
  }

  private void place(int id) {
    int slot = slotOf(hashes[id]);
    while (slots[slot] != 0) {
      slot = next(slot);
    }
    slots[slot] = id + 1;
  }

  private int slotOf(long hash) {
    return (int) hash & (slots.length - 1);
  }

  private int next(int slot) {
    return (slot + 1) & (slots.length - 1);
  }
}
