package io.shardline.store;

import io.shardline.log.CommittedOffset;
import io.shardline.log.InputOffset;
import io.shardline.log.Journal;
import io.shardline.log.Snapshot;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The input offsets of a snapshot. It loads journals newest first, and only as needed. Thread-safe.
 */
final class StoredOffsets {
  private final Snapshot snapshot;
  private final Manifests manifests;

  /** Held here, because a large journal may not fit the cache. */
  private final Map<Journal.Stored, Journal> loaded = new ConcurrentHashMap<>();

  StoredOffsets(Snapshot snapshot, Manifests manifests) {
    this.snapshot = snapshot;
    this.manifests = manifests;
  }

  Optional<InputOffset> find(String input) {
    return Optional.of(committed(input).offset()).filter(found -> !found.isTombstone());
  }

  /** The offset with its commit; a tombstone if the input has none. */
  CommittedOffset committed(String input) {
    CommittedOffset found = snapshot.delta().journal().offsets().get(input);
    for (int i = snapshot.journals().size() - 1; found == null && i >= 0; i--) {
      found =
          loaded.computeIfAbsent(snapshot.journals().get(i), manifests::load).offsets().get(input);
    }
    return found == null ? CommittedOffset.absent(input) : found;
  }
}
