package io.shardline.maintenance;

import static java.util.Objects.requireNonNull;

import io.shardline.failure.ConflictException;
import io.shardline.failure.UnknownOutcomeException;
import io.shardline.log.Commit;
import io.shardline.log.Load;
import io.shardline.log.Removal;
import io.shardline.log.Rewrite;
import io.shardline.log.ShardTraffic;
import io.shardline.log.Snapshot;
import io.shardline.log.WriterStamp;
import io.shardline.manifest.DataFile;
import io.shardline.manifest.Reject;
import io.shardline.manifest.RejectFile;
import io.shardline.merge.Merger;
import io.shardline.primitives.Lists;
import io.shardline.schema.Widening;
import io.shardline.store.FileNames;
import io.shardline.store.RejectBuffer;
import io.shardline.store.Store;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Removes rows and rejects in one commit, and rewrites only the files that hold one. The commit is
 * made only while all of those files are live. So of a removal and a compaction of the same file
 * the second always loses, and no row comes back. After a lost race it rewrites just the files that
 * are new. For one use, by one thread.
 */
public final class Remover {
  private static final int MOST_ATTEMPTS = 50;

  /** Bounds the positions that are held in memory. */
  private static final int FILES_A_ROUND = 128;

  /** Below this, a second thread gains nothing. */
  private static final long BYTES_FOR_THREADS = 1 << 20;

  /** What a removal does besides. */
  public interface Purpose {
    /** A plain delete, which is always allowed, and leaves the input offsets. */
    Purpose DELETE = snapshot -> Optional.empty();

    /** The load to take back, if any. Asked at each attempt, and may refuse it. */
    Optional<Load> undoneIn(Snapshot snapshot);
  }

  private record RejectRewrite(RejectFile removed, List<RejectFile> added) {}

  private final Store store;
  private final RowSelection rows;
  private final RejectSelection rejects;
  private final Purpose purpose;
  private final WriterStamp stamp;
  private final FileNames names;

  // By the path of each file that has been examined. They outlast an attempt.
  private final Map<String, Rewrite> rewrites = new HashMap<>();
  private final Map<String, Optional<RejectRewrite>> rejectRewrites = new HashMap<>();
  private List<Widening> widenings = List.of();

  public Remover(Store store, RowSelection rows, RejectSelection rejects, Purpose purpose) {
    this.store = store;
    this.rows = rows;
    this.rejects = rejects;
    this.purpose = purpose;
    this.stamp = WriterStamp.once(store.newWriterId());
    this.names = new FileNames(stamp.id(), stamp.sequence());
  }

  /**
   * Makes the commit, or none if there is nothing to do, and publishes a published store anew.
   *
   * @param start the snapshot that the selections were made for
   */
  public Optional<Removal> commit(Snapshot start) {
    Optional<Removal> removal = commitOrDiscard(start);
    // Also if nothing was left to remove: an earlier run may have been killed after its commit.
    new Publisher(store).republish();
    return removal;
  }

  private Optional<Removal> commitOrDiscard(Snapshot start) {
    try {
      return attemptUntilDone(start);
    } catch (UnknownOutcomeException e) {
      throw e;
    } catch (RuntimeException e) {
      discardAfter(e);
      throw e;
    }
  }

  private Optional<Removal> attemptUntilDone(Snapshot start) {
    for (int attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
      Draft draft =
          store.query(
              snapshot -> {
                snapshot.checkIsOf(start.definition().storeId());
                return prepare(snapshot);
              });
      if (draft.isEmpty()) {
        if (names.hasFiles()) {
          store.discard(stamp);
        }
        return Optional.empty();
      }
      Optional<Removal> removal = store.remove(stamp, draft::commitAfter);
      if (removal.isPresent()) {
        return removal;
      }
    }
    throw new ConflictException(
        "Other jobs rewrote the same files first %s times in a row, so nothing was removed; try again."
            .formatted(MOST_ATTEMPTS));
  }

  private Draft prepare(Snapshot snapshot) {
    boolean undoes = purpose.undoneIn(snapshot).isPresent();
    // What a rewrite keeps in __extra__ depends on the types, so a widening makes it stale.
    if (!widenings.equals(snapshot.definition().schema().widenings())) {
      widenings = snapshot.definition().schema().widenings();
      rewrites.clear();
    }
    List<DataFile> candidates = rows.candidates(snapshot);
    List<DataFile> toRead = new ArrayList<>();
    for (DataFile file : candidates) {
      if (rows.takesAllOf(file)) {
        rewrites.put(file.path(), Rewrite.removing(List.of(file)));
      } else if (!rewrites.containsKey(file.path())) {
        toRead.add(file);
      }
    }
    Lists.chunks(toRead, FILES_A_ROUND).forEach(round -> rewrite(round, snapshot));
    List<RejectRewrite> ofRejects =
        store.journal(snapshot).rejects().stream()
            .filter(rejects.files())
            .flatMap(
                file -> rejectRewrites.computeIfAbsent(file.path(), path -> rewrite(file)).stream())
            .toList();
    List<Rewrite> parts = new ArrayList<>();
    candidates.forEach(file -> parts.add(requireNonNull(rewrites.get(file.path()))));
    parts.add(Rewrite.removingRejects(ofRejects.stream().map(RejectRewrite::removed).toList()));
    return new Draft(Rewrite.concat(parts), ofRejects, undoes);
  }

  private void rewrite(List<DataFile> files, Snapshot snapshot) {
    List<BitSet> positions = rows.positionsIn(files, snapshot);
    Merger merger = new Merger(store.storage(), snapshot.definition(), names, () -> false);
    IntStream indexes = IntStream.range(0, files.size());
    if (files.stream().mapToLong(DataFile::bytes).sum() >= BYTES_FOR_THREADS) {
      indexes = indexes.parallel();
    }
    // A failure is thrown only when all threads have ended, so that none writes after the clean-up.
    AtomicReference<@Nullable RuntimeException> failure = new AtomicReference<>();
    Map<String, Rewrite> done = new ConcurrentHashMap<>();
    indexes.forEach(
        index -> {
          try {
            if (failure.get() == null) {
              done.put(
                  files.get(index).path(), merger.without(positions.get(index), files.get(index)));
            }
          } catch (RuntimeException e) {
            failure.compareAndSet(null, e);
          }
        });
    rewrites.putAll(done);
    RuntimeException first = failure.get();
    if (first != null) {
      throw first;
    }
  }

  private Optional<RejectRewrite> rewrite(RejectFile file) {
    List<Reject> all = store.rejects(file);
    List<Reject> kept = all.stream().filter(rejects.rejects().negate()).toList();
    if (kept.size() == all.size()) {
      return Optional.empty();
    }
    List<RejectFile> added = new ArrayList<>();
    RejectBuffer buffer =
        new RejectBuffer(
            store.storage(),
            names,
            written -> added.add(written.committedIn(file.commit(), file.arrival())));
    kept.forEach(buffer::add);
    buffer.flush();
    return Optional.of(new RejectRewrite(file, added));
  }

  private void discardAfter(RuntimeException failure) {
    try {
      store.discard(stamp);
    } catch (RuntimeException e) {
      failure.addSuppressed(e);
    }
  }

  /** The files of one attempt. */
  private final class Draft {
    private final Rewrite rewrite;
    private final List<RejectRewrite> ofRejects;
    private final boolean undoes;

    Draft(Rewrite rewrite, List<RejectRewrite> ofRejects, boolean undoes) {
      this.rewrite = rewrite;
      this.ofRejects = ofRejects;
      this.undoes = undoes;
    }

    boolean isEmpty() {
      return rewrite.isEmpty() && !undoes;
    }

    /** Nothing if the store has changed so that the attempt must be made again. */
    Optional<Commit> commitAfter(Snapshot parent) {
      Optional<Load> undone = purpose.undoneIn(parent);
      if (!parent.definition().schema().widenings().equals(widenings)
          || store.stillPossible(List.of(rewrite), parent).isEmpty()) {
        return Optional.empty();
      }
      List<RejectFile> kept = ofRejects.stream().flatMap(one -> one.added().stream()).toList();
      Commit commit =
          Commit.following(
              parent,
              store.now(),
              List.of(),
              stamp,
              List.of(),
              kept,
              undone.map(Load::offsetsBefore).orElse(List.of()),
              ShardTraffic.NONE,
              rewrite);
      return Optional.of(
          commit.recording(
              new Removal(
                  commit.number(),
                  commit.time(),
                  rewrite.rowsRemoved() - rewrite.rowsAdded(),
                  ofRejects.stream().mapToLong(one -> one.removed().rejects()).sum()
                      - kept.stream().mapToLong(RejectFile::rejects).sum(),
                  undone.map(Load::commit).orElse(null))));
    }
  }
}
