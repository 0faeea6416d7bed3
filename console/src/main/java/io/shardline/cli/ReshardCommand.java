package io.shardline.cli;

import io.shardline.definition.Definition;
import io.shardline.layout.Resharding;
import io.shardline.listing.ShardChange;
import io.shardline.listing.ShardRow;
import io.shardline.store.Store;
import org.jspecify.annotations.Nullable;

/** A command that changes the shards, and prints those that changed. */
abstract class ReshardCommand extends StoreCommand {
  abstract Resharding decide(Definition definition);

  /** The number of writable shards that the user named. */
  @Nullable Integer askedShards() {
    return null;
  }

  @Override
  public final Integer call() {
    Store store = existingStore();
    ShardChange change =
        new ShardChange.Request(this::decide, askedShards(), null, null).commit(store);
    change.notes().forEach(this::note);
    warnAbout(store.snapshot().definition());
    print(ShardRow.class, change.shards());
    return ExitStatus.DONE;
  }
}
