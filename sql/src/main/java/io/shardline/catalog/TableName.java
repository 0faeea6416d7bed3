package io.shardline.catalog;

import java.util.Arrays;
import java.util.Optional;

/**
 * The name of a store's table, or with a suffix such as {@code $shards}, of one of its system
 * tables.
 */
record TableName(String store, Optional<SystemTable> system) {
  static TableName parse(String name) {
    return Arrays.stream(SystemTable.values())
        .filter(table -> name.endsWith(table.suffix()))
        .findFirst()
        .map(
            table ->
                new TableName(
                    name.substring(0, name.length() - table.suffix().length()), Optional.of(table)))
        .orElseGet(() -> new TableName(name, Optional.empty()));
  }
}
