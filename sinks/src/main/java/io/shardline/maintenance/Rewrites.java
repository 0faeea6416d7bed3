package io.shardline.maintenance;

import io.shardline.metadata.DataFile;
import io.shardline.metadata.Definition;
import io.shardline.metadata.Rewrite;
import io.shardline.metadata.WriterIds;
import io.shardline.metadata.WriterMark;
import io.shardline.metadata.WriterStamp;
import io.shardline.store.FileNames;
import io.shardline.store.Store;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * Collects rewrites and commits them, as a writer of its own. That is what lets a sweep tell its
 * unfinished files from those that it has left behind. Not thread-safe.
 */
final class Rewrites {
  private final Store store;
  private final List<Rewrite> pending = new ArrayList<>();
  private WriterStamp stamp;
  private FileNames names;

  Rewrites(Store store) {
    this.store = store;
    this.stamp = WriterStamp.once(store.newWriterId());
    this.names = new FileNames(stamp.id(), stamp.sequence());
  }

  /** For the files of the next commit. */
  FileNames names() {
    if (pending.isEmpty() && WriterIds.isOlderThan(WriterMark.RENEWAL, stamp.id(), store.now())) {
      // It may have been idle until the store forgot it.
      startWith(WriterStamp.once(store.newWriterId()));
    }
    return names;
  }

  void add(Rewrite rewrite) {
    if (!rewrite.isEmpty()) {
      names();
      pending.add(rewrite);
    }
  }

  long pendingBytes() {
    return pending.stream()
        .flatMap(rewrite -> rewrite.added().stream())
        .mapToLong(DataFile::bytes)
        .sum();
  }

  /** Commits those whose files are still live, and returns them as one. */
  Rewrite commit(Predicate<Definition> holds) {
    if (pending.isEmpty()) {
      return Rewrite.NONE;
    }
    List<Rewrite> all = new ArrayList<>(pending);
    WriterStamp used = stamp;
    pending.clear();
    startWith(new WriterStamp(used.id(), 0, used.sequence() + 1, 0));
    List<Rewrite> committed = store.rewrite(used, all, holds);
    all.removeAll(committed);
    store.storage().delete(Rewrite.concat(all).added().stream().map(DataFile::path).toList());
    return Rewrite.concat(committed);
  }

  /** Deletes what was written since the last commit, also by a rewrite that did not finish. */
  void abandon() {
    pending.clear();
    store.discard(stamp);
  }

  private void startWith(WriterStamp next) {
    stamp = next;
    names = new FileNames(next.id(), next.sequence());
  }
}
