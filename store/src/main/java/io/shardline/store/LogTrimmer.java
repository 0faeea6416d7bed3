package io.shardline.store;

import io.shardline.log.Commit;
import io.shardline.log.Snapshot;
import io.shardline.log.WriterStamp;
import io.shardline.storage.Storage;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.LongStream;

/** The part of a {@link Sweep} that deletes old commits, snapshots, manifests and journals. */
final class LogTrimmer {
  private final Store store;
  private final Storage storage;
  private final CommitLog log;

  LogTrimmer(Store store) {
    this.store = store;
    this.storage = store.storage();
    this.log = store.log();
  }

  /** Deletes the part of the log before the newest snapshot at or below this commit. */
  void trim(long lastOld) {
    long wanted =
        StorePaths.list(storage, StorePaths.SNAPSHOTS).stream()
            .mapToLong(StorePaths::numberOf)
            .filter(number -> number <= lastOld)
            .max()
            .orElse(StorePaths.NO_NUMBER);
    if (wanted > log.floor()) {
      // Read it first: the log must not be trimmed up to a damaged snapshot.
      log.snapshotAt(wanted)
          .ifPresent(readable -> storage.createIfAbsent(StorePaths.floor(wanted), new byte[0]));
    }
    long floor = log.floor();
    for (String folder : List.of(StorePaths.LOG, StorePaths.SNAPSHOTS, StorePaths.FLOORS)) {
      storage.delete(numberedBelow(floor, folder));
    }
    deleteUnlistedManifests(floor);
  }

  /**
   * Trims past a delete or an undo whose grace period is over. Commits and manifests hold key
   * bounds, so a deleted key is gone only then.
   *
   * @param oldEnough the time up to which commits are past their grace period
   * @param lastOld the last of those commits
   */
  void trimPastRemovals(Snapshot snapshot, long oldEnough, long lastOld) {
    if (hasOverdueRemoval(snapshot, oldEnough)) {
      trim(forceSnapshotAfter(Math.max(lastOld, log.floor())));
    }
  }

  /** Whether a delete or an undo is past its grace period, and its commit is still in the log. */
  private boolean hasOverdueRemoval(Snapshot snapshot, long oldEnough) {
    long floor = log.floor();
    return store.query(store::journal).removals().stream()
        .anyMatch(
            removal ->
                removal.commit() >= floor
                    && removal.commit() <= snapshot.commit()
                    && removal.time() <= oldEnough);
  }

  /**
   * Adds empty commits until a snapshot is written, which an idle store would never get. Returns
   * how far the log may then be trimmed: up to that snapshot, unless a file would lose its grace
   * period.
   */
  private long forceSnapshotAfter(long lastOld) {
    long due = (lastOld / CommitLog.SNAPSHOT_INTERVAL + 1) * CommitLog.SNAPSHOT_INTERVAL;
    WriterStamp filler = WriterStamp.once(store.newWriterId());
    while (store.snapshot().commit() < due) {
      store.commit(parent -> Optional.of(Commit.ofWriter(parent, store.now(), filler, List.of())));
    }
    return LongStream.rangeClosed(lastOld + 1, due)
            .allMatch(
                number ->
                    log.untrimmed(number).filter(commit -> !commit.rewrite().isEmpty()).isEmpty())
        ? due
        : lastOld;
  }

  /**
   * Deletes old manifests and journals that no snapshot from the floor on refers to. A new snapshot
   * is only ever based on one at or above the floor, so it cannot refer to them either.
   */
  private void deleteUnlistedManifests(long floor) {
    Set<String> old = new HashSet<>(numberedBelow(floor + 1, StorePaths.MANIFESTS));
    old.addAll(numberedBelow(floor + 1, StorePaths.JOURNALS));
    long last = store.snapshot().commit();
    for (long number = floor;
        number <= last && !old.isEmpty();
        number += CommitLog.SNAPSHOT_INTERVAL) {
      Snapshot kept = log.snapshotAt(number).orElse(null);
      if (kept == null) {
        // It may still be being written, based on a snapshot below the floor.
        return;
      }
      kept.manifests().forEach(manifest -> old.remove(manifest.path()));
      kept.journals().forEach(journal -> old.remove(journal.path()));
    }
    storage.delete(List.copyOf(old));
  }

  private List<String> numberedBelow(long bound, String folder) {
    return StorePaths.list(storage, folder).stream()
        .filter(
            path ->
                StorePaths.numberOf(path) != StorePaths.NO_NUMBER
                    && StorePaths.numberOf(path) < bound)
        .toList();
  }
}
