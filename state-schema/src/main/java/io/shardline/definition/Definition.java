package io.shardline.definition;

import io.shardline.layout.Partition;
import io.shardline.layout.Policy;
import io.shardline.layout.RangeTable;
import io.shardline.layout.Settings;
import io.shardline.layout.Shard;
import io.shardline.primitives.Lists;
import io.shardline.routing.Routes;
import io.shardline.schema.Schema;
import java.io.Serializable;
import java.util.List;

/**
 * A store's shards, policies, columns and settings. It changes only through {@link Event}s.
 *
 * @param version how many events followed the creation
 * @param epochs the policy of each epoch; the last is in force
 */
public record Definition(
    String storeId,
    long version,
    RangeTable table,
    List<Policy> epochs,
    Schema schema,
    Settings settings)
    implements Serializable {
  public Definition {
    epochs = List.copyOf(epochs);
  }

  public int epoch() {
    return epochs.size() - 1;
  }

  public Policy policy() {
    return epochs.get(epoch());
  }

  /** The policy that the partition's files were written under. */
  public Policy policyOf(Partition partition) {
    return epochs.get(partition.epoch());
  }

  /** Whether the column of exactly this name is a key field of any epoch. */
  public boolean wasEverKey(String column) {
    return epochs.stream().anyMatch(policy -> policy.keys().contains(column));
  }

  public int writableShards() {
    return table.writable().size();
  }

  public boolean isBalanced() {
    return table.isBalanced(policy());
  }

  public Routes routes(int firstTurn) {
    return new Routes(table, policy(), epoch(), firstTurn);
  }

  public Definition apply(List<Event> events, long time) {
    Definition definition = this;
    for (Event event : events) {
      definition = event.applyTo(definition, time);
    }
    return definition;
  }

  /** Whether a file written under the other definition means the same under this one. */
  public boolean descendsFrom(Definition other) {
    List<Shard> shards = table.shards();
    return schema.agreesOnIds(other.schema)
        && epochs.size() >= other.epochs.size()
        && epochs.subList(0, other.epochs.size()).equals(other.epochs)
        && other.table.shards().stream()
            .allMatch(
                shard ->
                    shard.id() < shards.size()
                        && shards.get(shard.id()).range().equals(shard.range()));
  }

  Definition with(RangeTable changed) {
    return new Definition(storeId, version + 1, changed, epochs, schema, settings);
  }

  Definition with(Policy changed) {
    return new Definition(
        storeId, version + 1, table, Lists.concat(epochs, List.of(changed)), schema, settings);
  }

  Definition with(Schema changed) {
    return new Definition(storeId, version + 1, table, epochs, changed, settings);
  }

  Definition with(Settings changed) {
    return new Definition(storeId, version + 1, table, epochs, schema, changed);
  }
}
