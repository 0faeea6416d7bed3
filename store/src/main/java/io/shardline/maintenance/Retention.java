package io.shardline.maintenance;

import io.shardline.failure.DamagedStoreException;
import io.shardline.inbox.Inbox;
import io.shardline.log.Rewrite;
import io.shardline.log.Snapshot;
import io.shardline.manifest.DataFile;
import io.shardline.primitives.Micros;
import io.shardline.store.Store;
import io.shardline.store.Sweep;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One expiry followed by a sweep. It frees space even on a disk that is already full. */
final class Retention {
  /** Freeing this much makes room for the commit, whose entries are smaller than their files. */
  private static final long ROOM_FOR_A_COMMIT = 16 << 10;

  private final Store store;
  private final Duration grace;
  private final Maintainer maintainer;
  private long filesDeleted;
  private long rowsEvicted;

  /** Why the last attempt to publish the store anew failed, if it did. */
  private @Nullable UncheckedIOException unpublished;

  Retention(Store store, Duration grace) {
    this.store = store;
    this.grace = grace;
    this.maintainer = new Maintainer(store);
  }

  Maintenance.Expired enforce() {
    boolean done;
    do {
      done = expireOrMakeRoom();
    } while (!done);
    if (sweep() && unpublished != null) {
      // The first sweep may have made room to publish, after which more files can go.
      sweep();
    }
    // A job that was killed has left the segments of its last commit.
    new Inbox(store).trim();
    if (unpublished != null) {
      throw unpublished;
    }
    return new Maintenance.Expired(rowsEvicted + maintainer.total().rowsExpired(), filesDeleted);
  }

  /** False if expiry failed, and is worth another try because space has been freed since. */
  private boolean expireOrMakeRoom() {
    try {
      maintainer.expire();
      return true;
    } catch (DamagedStoreException e) {
      sweep();
      throw e;
    } catch (UncheckedIOException e) {
      if (sweep() || (store.storage().isFull() && evict())) {
        return false;
      }
      throw store.storage().isFull() ? noRoom(e) : e;
    }
  }

  /** Publishes first, because a sweep keeps the files that the store's Iceberg table names. */
  private boolean sweep() {
    try {
      new Publisher(store, maintainer).republish();
      unpublished = null;
    } catch (UncheckedIOException e) {
      unpublished = e;
    }
    Sweep sweep = new Sweep(store);
    int deleted =
        unpublished != null && store.storage().isFull()
            ? sweep.runDespiteIceberg(grace)
            : sweep.run(grace);
    filesDeleted += deleted;
    return deleted > 0;
  }

  /**
   * The last resort when there is no room for a commit: deletes overdue files first, and only then
   * commits their removal. Until that commit, a query that wants one of them fails.
   */
  private boolean evict() {
    List<DataFile> overdue = store.query(this::overdueFiles);
    if (overdue.stream().mapToLong(DataFile::bytes).sum() < ROOM_FOR_A_COMMIT) {
      return false;
    }
    store.storage().delete(overdue.stream().map(DataFile::path).toList());
    filesDeleted += overdue.size();
    rowsEvicted +=
        RewriteCommitter.commitRemovals(
                store, overdue.stream().map(file -> Rewrite.removing(List.of(file))).toList())
            .rowsRemoved();
    return true;
  }

  /**
   * The files whose rows expired over a grace period ago, which timely maintenance would have
   * deleted.
   */
  private List<DataFile> overdueFiles(Snapshot snapshot) {
    Duration timeToLive = snapshot.definition().settings().timeToLive();
    long now = store.now();
    return store.files(snapshot).stream()
        .filter(
            file ->
                timeToLive != null
                    && now - file.arrivals().max() > Micros.of(timeToLive.plus(grace)))
        .toList();
  }

  private UncheckedIOException noRoom(UncheckedIOException failure) {
    return new UncheckedIOException(
        failure.getMessage()
            + " Nothing more may be deleted yet; "
            + (grace.isZero() ? "" : "try again with a grace period of 0s, or ")
            + "free some space on that disk.",
        failure.getCause());
  }
}
