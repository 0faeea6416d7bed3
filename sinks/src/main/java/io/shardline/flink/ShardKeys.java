package io.shardline.flink;

import io.shardline.layout.RangeTable;
import io.shardline.row.Packet;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.flink.api.java.functions.KeySelector;
import org.apache.flink.runtime.state.KeyGroupRangeAssignment;

/**
 * Gives each shard a Flink key that spreads the shards evenly over the writers; Flink's hash of a
 * few small ids does not. A shard's key group is its id with the bits reversed, so neighbouring ids
 * lie far apart at any parallelism.
 */
final class ShardKeys implements KeySelector<Packet, Long> {
  /** The writers' maximum parallelism. */
  static final int KEY_GROUPS = RangeTable.MAX_WRITABLE;

  private static final long serialVersionUID = 1L;

  private final ConcurrentHashMap<Integer, Long> keys = new ConcurrentHashMap<>();

  @Override
  public Long getKey(Packet packet) {
    return keys.computeIfAbsent(packet.lane().shard(), ShardKeys::keyOf);
  }

  static long keyOf(int shard) {
    int keyGroup =
        Integer.reverse(shard) >>> (Integer.SIZE - Integer.numberOfTrailingZeros(KEY_GROUPS));
    long key = (long) shard << Integer.SIZE;
    while (KeyGroupRangeAssignment.assignToKeyGroup(key, KEY_GROUPS) != keyGroup) {
      key++;
    }
    return key;
  }
}
