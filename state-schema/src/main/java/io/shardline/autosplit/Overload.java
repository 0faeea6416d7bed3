package io.shardline.autosplit;

import io.shardline.layout.RangeTable;
import io.shardline.layout.Settings;
import io.shardline.layout.Shard;
import java.io.Serializable;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Optional;

/**
 * The reason for an auto split: a shard's input has exceeded its capacity, in bytes or in requests.
 *
 * @param bytesPerSecond the input rate at the time of the split
 * @param duration how long it had been over its capacity
 */
public record Overload(
    long bytesPerSecond, long capacity, Duration duration, long requestsPerSecond)
    implements Serializable {

  /** The reason to split the shard in two now, if there is one. */
  public static Optional<Overload> of(
      int shardId, ShardLoad load, RangeTable table, Settings settings, long now) {
    Shard shard = table.shard(shardId);
    Duration overloaded = Duration.of(load.overloadedFor(), ChronoUnit.MICROS);
    Duration age = Duration.of(now - shard.createdAt(), ChronoUnit.MICROS);
    boolean splits =
        settings.isOverCapacity(load.bytesPerSecond(), load.requestsPerSecond())
            && overloaded.compareTo(settings.splitAfter()) >= 0
            && settings.autoSplit()
            && shard.writable()
            && !(shard.madeBySplit() && age.compareTo(settings.splitCooldown()) < 0)
            && !shard.range().first().equals(shard.range().last())
            && table.writable().size() < settings.maxShards();
    Duration recorded = overloaded.truncatedTo(ChronoUnit.MILLIS);
    return splits
        ? Optional.of(
            new Overload(
                load.bytesPerSecond(),
                settings.shardCapacity(),
                recorded,
                load.requestsPerSecond()))
        : Optional.empty();
  }
}
