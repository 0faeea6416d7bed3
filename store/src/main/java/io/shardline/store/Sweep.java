package io.shardline.store;

import io.shardline.iceberg.MetadataFolder;
import io.shardline.log.Commit;
import io.shardline.log.Snapshot;
import io.shardline.primitives.Micros;
import io.shardline.storage.Storage;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Deletes unreferenced files and trims the log. It is safe to run concurrently with writers,
 * readers and other sweeps, and may fail at any point.
 */
public final class Sweep {
  /** The folders of those files that are written whole, and may hold keys or rejects. */
  private static final List<String> STAGING_FOLDERS =
      List.of(
          StorePaths.LOG,
          StorePaths.MANIFESTS,
          StorePaths.JOURNALS,
          StorePaths.SNAPSHOTS,
          StorePaths.REJECTS,
          StorePaths.INBOX,
          MetadataFolder.PATH);

  private final Store store;
  private final Storage storage;
  private final CommitLog log;

  public Sweep(Store store) {
    this.store = store;
    this.storage = store.storage();
    this.log = store.log();
  }

  /**
   * Returns how many data and reject files it deleted. It also deletes old versions of the store's
   * Iceberg table, and keeps the data files of those that remain.
   *
   * @param grace how long a file stays after a commit has removed it, for readers that began before
   */
  public int run(Duration grace) {
    return run(grace, true);
  }

  /**
   * The last resort on a disk that has no room to publish: the table may then name missing files.
   */
  public int runDespiteIceberg(Duration grace) {
    return run(grace, false);
  }

  private int run(Duration grace, boolean keepPublished) {
    // Listed first: whatever is committed meanwhile is then in the snapshot.
    Set<String> unneeded = writtenFiles();
    long now = store.now();
    Snapshot snapshot = removeLive(unneeded);

    long oldEnough = now - Micros.of(grace);
    // Read after the snapshot, so a table that is published later names no file that was removed
    // before the snapshot.
    long published = new MetadataFolder(storage).expire(snapshot.definition().storeId(), oldEnough);
    boolean heldByTable = false;
    long lastOld = StorePaths.NO_NUMBER;
    Set<String> removed = new HashSet<>();
    for (long number = log.floor() + 1; number <= snapshot.commit(); number++) {
      Commit commit = log.untrimmed(number).orElse(null);
      if (commit == null) {
        continue;
      }
      // The first commit that removes a published file stays in the log, and so do all after it:
      // without its commit, a removed file looks like one that a writer left behind.
      heldByTable |= keepPublished && number > published && !commit.rewrite().removed().isEmpty();
      if (commit.time() <= oldEnough && !heldByTable) {
        commit.rewrite().removedPaths().forEach(removed::add);
        lastOld = number;
      } else {
        commit.rewrite().removedPaths().forEach(unneeded::remove);
      }
    }
    List<String> due =
        unneeded.stream()
            .filter(path -> removed.contains(path) || isLeftBehind(path, snapshot))
            .toList();
    due.forEach(unneeded::remove);
    storage.delete(due);
    deleteFoldersOfExpiredShards(snapshot, due);
    LogTrimmer trimmer = new LogTrimmer(store);
    trimmer.trim(lastOld);
    if (!storage.isFull()) {
      STAGING_FOLDERS.forEach(storage::deleteStaged);
    }
    trimmer.trimPastRemovals(snapshot, oldEnough, lastOld);
    // Last, because revoking needs a commit, for which a full disk may only now have room.
    return due.size() + deleteAbandoned(unneeded, snapshot, now);
  }

  /** How many files there are of writers that have not committed them, and still could. */
  public long countUncommitted() {
    Set<String> files = writtenFiles();
    Snapshot snapshot = removeLive(files);
    return files.stream()
            .filter(path -> StorePaths.originOf(path).isPresent() && !isLeftBehind(path, snapshot))
            .count()
        + STAGING_FOLDERS.stream()
            .flatMap(folder -> StorePaths.list(storage, folder).stream())
            .filter(StorePaths::isStaged)
            .count();
  }

  private Set<String> writtenFiles() {
    Set<String> files = new HashSet<>();
    StorePaths.writtenFolders(storage)
        .forEach(folder -> files.addAll(StorePaths.list(storage, folder)));
    return files;
  }

  /** Removes the live files from the set, and returns the snapshot that was used. */
  private Snapshot removeLive(Set<String> paths) {
    return store.query(
        snapshot -> {
          snapshot.files(all -> true, store::files).forEach(file -> paths.remove(file.path()));
          store.journal(snapshot).rejects().forEach(file -> paths.remove(file.path()));
          return snapshot;
        });
  }

  /** Whether the file's writer has committed past it. Until then a checkpoint may refer to it. */
  private static boolean isLeftBehind(String path, Snapshot snapshot) {
    return StorePaths.originOf(path)
        .filter(origin -> snapshot.hasCommittedThrough(origin.writer(), origin.sequence()))
        .isPresent();
  }

  /**
   * Deletes the uncommitted files of long-inactive writers. Each is revoked first, so one that was
   * only stalled, or looked inactive by a wrong clock, cannot commit a deleted file.
   */
  private int deleteAbandoned(Set<String> uncommitted, Snapshot snapshot, long now) {
    Map<String, List<String>> byWriter = new TreeMap<>();
    for (String path : uncommitted) {
      StorePaths.originOf(path)
          .map(StorePaths.Origin::writer)
          .filter(writer -> snapshot.revocationOf(writer, now).isPresent())
          .ifPresent(writer -> byWriter.computeIfAbsent(writer, id -> new ArrayList<>()).add(path));
    }
    Set<String> abandoned = new HashSet<>();
    byWriter.forEach(
        (writer, files) -> {
          if (store.commit(parent -> parent.revocationOf(writer, store.now())).isPresent()) {
            abandoned.addAll(files);
          }
        });
    if (!abandoned.isEmpty()) {
      // The writer may have committed them between the snapshot and its revocation.
      removeLive(abandoned);
      storage.delete(List.copyOf(abandoned));
    }
    return abandoned.size();
  }

  private void deleteFoldersOfExpiredShards(Snapshot snapshot, List<String> deleted) {
    Set<String> touched =
        deleted.stream()
            .map(path -> path.substring(0, path.lastIndexOf('/')))
            .collect(Collectors.toSet());
    snapshot.definition().table().shards().stream()
        .filter(snapshot::hasExpired)
        .map(shard -> StorePaths.shardFolder(shard.id()))
        .filter(folder -> touched.contains(folder) && storage.list(folder).isEmpty())
        .forEach(storage::delete);
  }
}
