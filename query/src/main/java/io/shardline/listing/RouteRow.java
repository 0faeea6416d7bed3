package io.shardline.listing;

import io.shardline.definition.Definition;
import io.shardline.key.BusinessKey;
import io.shardline.layout.HashKey;
import io.shardline.layout.Partition;
import io.shardline.predicate.Pair;
import io.shardline.primitives.Slice;
import io.shardline.schema.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Where a row would go now.
 *
 * @param group null for a row with a hash key, which is in no group
 */
public record RouteRow(String hash, @Nullable Integer group, int shard) {
  public static RouteRow ofHashKey(Definition definition, HashKey hash) {
    return of(hash, definition.routes(0).byHashKey(hash));
  }

  /**
   * Empty if the store has no business key.
   *
   * @param notes is told of each key field that is not among the fields
   */
  public static Optional<RouteRow> ofFields(
      Definition definition, List<Pair> fields, Consumer<String> notes) {
    if (!definition.policy().isOn()) {
      return Optional.empty();
    }
    Schema schema = definition.schema();
    List<Slice> key = new ArrayList<>();
    for (String keyField : definition.policy().keys()) {
      Optional<Pair> given =
          fields.stream()
              .filter(pair -> schema.indexOf(pair.field()) == schema.indexOf(keyField))
              .findFirst();
      if (given.isEmpty()) {
        notes.accept("The key field " + keyField + " is not given, so it counts as empty.");
      }
      key.add(given.map(pair -> Slice.of(pair.value())).orElse(Slice.EMPTY));
    }
    HashKey hash = BusinessKey.of(key).hash(BusinessKey.newDigest());
    return Optional.of(of(hash, definition.routes(0).byBusinessKey(hash)));
  }

  private static RouteRow of(HashKey hash, Partition partition) {
    return new RouteRow(
        hash.toString(), partition.hasGroup() ? partition.group() : null, partition.shard());
  }
}
