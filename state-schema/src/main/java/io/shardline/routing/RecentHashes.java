package io.shardline.routing;

import io.shardline.key.BusinessKey;
import io.shardline.layout.HashKey;
import io.shardline.primitives.Bytes;
import io.shardline.primitives.Slice;
import java.security.MessageDigest;
import java.util.List;

/**
 * The MD5 of business keys. The rows of a good key come close together, so remembering the last
 * ones saves most of the hashing. A key lies beside its hash, because a second cache miss would
 * cost as much as the hashing. Not thread-safe.
 */
public final class RecentHashes {
  private static final int SLOTS = 1 << 14;
  private static final int SLOT_BYTES = 96;

  // A slot has the hash, the length of each field plus one, and the fields.
  private static final int LENGTHS = HashKey.BYTES;
  private static final int FIELDS = LENGTHS + 2;

  private final MessageDigest md5 = BusinessKey.newDigest();
  private final byte[] slots = new byte[SLOTS * SLOT_BYTES];

  /** Written only so that the compiler keeps the reads of {@link #hash}. */
  @SuppressWarnings("unused")
  private int fetched;

  /** Hashes keys, which must always have the same number of fields. */
  public HashKey[] hash(List<BusinessKey> keys) {
    int[] places = new int[keys.size()];
    for (int key = 0; key < places.length; key++) {
      places[key] = (keys.get(key).hashCode() & (SLOTS - 1)) * SLOT_BYTES;
    }
    // A prefetch: in a loop of their own, the cache misses of many slots overlap.
    int sum = 0;
    for (int slot : places) {
      sum += slots[slot] + slots[slot + SLOT_BYTES / 2];
    }
    fetched = sum;
    HashKey[] hashes = new HashKey[places.length];
    for (int key = 0; key < places.length; key++) {
      hashes[key] = hashOf(keys.get(key), places[key]);
    }
    return hashes;
  }

  private HashKey hashOf(BusinessKey key, int slot) {
    Slice first = key.first();
    Slice second = key.second();
    if (FIELDS + first.length() + second.length() > SLOT_BYTES) {
      return key.hash(md5);
    }
    if (slots[slot + LENGTHS] != first.length() + 1
        || slots[slot + LENGTHS + 1] != second.length() + 1
        || !holds(slot + FIELDS, first)
        || !holds(slot + FIELDS + first.length(), second)) {
      put(slot, Slice.of(key.hash(md5).toBytes()));
      slots[slot + LENGTHS] = (byte) (first.length() + 1);
      slots[slot + LENGTHS + 1] = (byte) (second.length() + 1);
      put(slot + FIELDS, first);
      put(slot + FIELDS + first.length(), second);
    }
    return HashKey.of(slots, slot);
  }

  private boolean holds(int index, Slice text) {
    return Bytes.equal(slots, index, text.array(), text.offset(), text.length());
  }

  private void put(int index, Slice text) {
    System.arraycopy(text.array(), text.offset(), slots, index, text.length());
  }
}
