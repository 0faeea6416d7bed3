package io.shardline.maintenance;

import static java.util.Objects.requireNonNull;

import io.shardline.definition.Definition;
import io.shardline.failure.ConflictException;
import io.shardline.failure.RefusedException;
import io.shardline.log.Rewrite;
import io.shardline.log.WriterIds;
import io.shardline.log.WriterLease;
import io.shardline.log.WriterStamp;
import io.shardline.manifest.DataFile;
import io.shardline.store.FileNames;
import io.shardline.store.Store;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Collects rewrites and commits them under a writer id of its own. The id is in the file names, so
 * a sweep can tell unfinished files from abandoned ones. Not thread-safe.
 */
final class RewriteCommitter {
  private final Store store;
  private final List<Rewrite> pending = new ArrayList<>();
  private @Nullable WriterStamp stamp;

  RewriteCommitter(Store store) {
    this.store = store;
  }

  /** Starts a rewrite, and returns the names for its files. */
  FileNames startStep() {
    WriterStamp next = nextStamp();
    return new FileNames(next.id(), next.sequence());
  }

  /** Adds the outcome of the step that was started last. */
  void add(Rewrite rewrite) {
    if (!rewrite.isEmpty()) {
      pending.add(rewrite);
    }
  }

  /** Commits the removals whose files are still live. They write no file, so they need no step. */
  static Rewrite commitRemovals(Store store, List<Rewrite> removals) {
    return Rewrite.concat(
        store.rewrite(WriterStamp.once(store.newWriterId()), removals, definition -> true));
  }

  /** Forgets what is pending. A sweep deletes its files after the next commit. */
  void clear() {
    pending.clear();
  }

  long pendingBytes() {
    return pending.stream()
        .flatMap(rewrite -> rewrite.added().stream())
        .mapToLong(DataFile::bytes)
        .sum();
  }

  /** Commits the pending rewrites whose inputs are still live, and returns them as one. */
  Rewrite commit(Predicate<Definition> holds) {
    if (pending.isEmpty()) {
      return Rewrite.NONE;
    }
    List<Rewrite> all = new ArrayList<>(pending);
    WriterStamp used = requireNonNull(stamp);
    pending.clear();
    stamp = new WriterStamp(used.id(), 0, used.sequence() + 1, 0);
    List<Rewrite> committed;
    try {
      committed = store.rewrite(used, all, holds);
    } catch (RefusedException | ConflictException e) {
      // The store may have been dropped, and then no sweep will come.
      store.discard(used);
      throw e;
    }
    all.removeAll(Set.copyOf(committed));
    store.storage().delete(Rewrite.concat(all).added().stream().map(DataFile::path).toList());
    return Rewrite.concat(committed);
  }

  /** Deletes what was written since the last commit, also by a rewrite that did not finish. */
  void abandon() {
    pending.clear();
    if (stamp != null) {
      store.discard(stamp);
    }
  }

  /** Takes a new writer id when idle, long before the old one's lease could expire. */
  private WriterStamp nextStamp() {
    if (stamp == null
        || (pending.isEmpty()
            && WriterIds.isOlderThan(WriterLease.RENEWAL, stamp.id(), store.now()))) {
      stamp = WriterStamp.once(store.newWriterId());
    }
    return stamp;
  }
}
