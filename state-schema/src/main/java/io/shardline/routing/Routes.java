package io.shardline.routing;

import io.shardline.layout.HashKey;
import io.shardline.layout.Partition;
import io.shardline.layout.Policy;
import io.shardline.layout.RangeTable;
import io.shardline.layout.Shard;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Chooses the partition of a row under one range table and one policy. Not thread-safe. */
public final class Routes {
  private static final int BUCKET_BITS = 10;

  /**
   * Indexed by the top bits of a hash: its partition, or null if those bits do not decide it. This
   * avoids the branch mispredictions of a binary search.
   */
  private final @Nullable Partition[] wholeBuckets = new Partition[1 << BUCKET_BITS];

  private final HashKey[] firstKeys;
  private final Policy policy;
  private final int epoch;
  private final int[] shardIds;
  private final RoundRobin allShards;
  private final List<RoundRobin> shardsOfGroups;

  /** Each router starts its round robin elsewhere, so that they do not all favour one shard. */
  public Routes(RangeTable table, Policy policy, int epoch, int firstTurn) {
    List<Shard> writable = table.writable();
    this.firstKeys = writable.stream().map(shard -> shard.range().first()).toArray(HashKey[]::new);
    this.policy = policy;
    this.epoch = epoch;
    this.shardIds = writable.stream().mapToInt(Shard::id).toArray();
    this.allShards = new RoundRobin(shardIds, firstTurn);
    this.shardsOfGroups =
        IntStream.range(0, policy.groups())
            .mapToObj(
                group ->
                    writable.stream()
                        .filter(shard -> policy.groupsOf(shard.range()).contains(group))
                        .mapToInt(Shard::id)
                        .toArray())
            .map(shards -> new RoundRobin(shards, firstTurn))
            .toList();
    for (int bucket = 0; bucket < wholeBuckets.length; bucket++) {
      long high = (long) bucket << (Long.SIZE - BUCKET_BITS);
      Partition first = search(new HashKey(high, 0));
      if (first.equals(search(new HashKey(high | (-1L >>> BUCKET_BITS), -1)))) {
        wholeBuckets[bucket] = first;
      }
    }
  }

  public Partition byBusinessKey(HashKey hash) {
    int bucket = (int) (hash.high() >>> (Long.SIZE - BUCKET_BITS));
    Partition whole = wholeBuckets[bucket];
    return whole != null ? whole : search(hash);
  }

  /** Each shard of the key's group in turn. */
  public Partition byHotKey(HashKey hash) {
    int group = policy.groupOf(hash);
    return new Partition(shardsOfGroups.get(group).next(), epoch, group);
  }

  public Partition byHashKey(HashKey explicit) {
    return new Partition(shardHolding(explicit), epoch, Partition.NO_GROUP);
  }

  /** Each writable shard in turn. */
  public Partition balanced() {
    return new Partition(allShards.next(), epoch, Partition.NO_GROUP);
  }

  private Partition search(HashKey hash) {
    return new Partition(shardHolding(hash), epoch, policy.groupOf(hash));
  }

  private int shardHolding(HashKey hash) {
    int found = Arrays.binarySearch(firstKeys, hash);
    return shardIds[found >= 0 ? found : -found - 2];
  }

  private static final class RoundRobin {
    private final int[] shards;
    private int turn;

    RoundRobin(int[] shards, int firstTurn) {
      this.shards = shards;
      this.turn = firstTurn % shards.length;
    }

    int next() {
      int shard = shards[turn];
      turn = (turn + 1) % shards.length;
      return shard;
    }
  }
}
