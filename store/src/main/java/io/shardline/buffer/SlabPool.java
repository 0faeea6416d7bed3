package io.shardline.buffer;

import java.util.ArrayDeque;
import java.util.Deque;

/**
 * A pool of equal arrays for buffered rows. Rows wait long enough to reach the old generation, so
 * fresh arrays would keep the garbage collector copying them. Not thread-safe.
 */
final class SlabPool {
  private static final int SLAB_BYTES = 128 * 1024;

  private final Deque<byte[]> free = new ArrayDeque<>();

  /** An array of at least this length, with any content. */
  byte[] take(int length) {
    return length > SLAB_BYTES || free.isEmpty()
        ? new byte[Math.max(length, SLAB_BYTES)]
        : free.pop();
  }

  void giveBack(byte[] slab) {
    if (slab.length == SLAB_BYTES) {
      free.push(slab);
    }
  }
}
