package io.shardline.layout;

import java.util.Arrays;
import java.util.List;

/** Chooses the lane of a row under one range table and one policy. Not thread-safe. */
public final class Routes {
  private final HashKey[] firstKeys;
  private final int[] shardIds;
  private final Policy policy;
  private final int epoch;
  private int turn;

  /** Routers that start at different turns do not all favour the first shards. */
  public Routes(RangeTable table, Policy policy, int epoch, int firstTurn) {
    List<Shard> writable = table.writable();
    this.firstKeys = writable.stream().map(shard -> shard.range().first()).toArray(HashKey[]::new);
    this.shardIds = writable.stream().mapToInt(Shard::id).toArray();
    this.policy = policy;
    this.epoch = epoch;
    this.turn = firstTurn % shardIds.length;
  }

  public Lane byBusinessKey(HashKey hash) {
    return new Lane(shardHolding(hash), epoch, policy.groupOf(hash));
  }

  public Lane byHashKey(HashKey explicit) {
    return new Lane(shardHolding(explicit), epoch, Lane.NO_GROUP);
  }

  /** Each writable shard in turn. */
  public Lane balanced() {
    Lane lane = new Lane(shardIds[turn], epoch, Lane.NO_GROUP);
    turn = (turn + 1) % shardIds.length;
    return lane;
  }

  private int shardHolding(HashKey hash) {
    int found = Arrays.binarySearch(firstKeys, hash);
    return shardIds[found >= 0 ? found : -found - 2];
  }
}
