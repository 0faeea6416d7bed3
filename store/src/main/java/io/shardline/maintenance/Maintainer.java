package io.shardline.maintenance;

import io.shardline.definition.Definition;
import io.shardline.failure.DamagedStoreException;
import io.shardline.lifecycle.Compaction;
import io.shardline.lifecycle.Expiry;
import io.shardline.lifecycle.SortedRun;
import io.shardline.log.Rewrite;
import io.shardline.log.Snapshot;
import io.shardline.manifest.DataFile;
import io.shardline.manifest.RejectFile;
import io.shardline.merge.Merger;
import io.shardline.primitives.Micros;
import io.shardline.storage.IoFailures;
import io.shardline.store.FileNames;
import io.shardline.store.Store;
import io.shardline.store.Sweep;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.LongUnaryOperator;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;

/**
 * Compacts and expires some shards of a store. It is safe beside writers, readers and other
 * maintenance, because a rewrite is committed only if its input files are still live. Only {@link
 * #cancel} and {@link #total} are thread-safe.
 */
public final class Maintainer {
  /** Small merges share a commit, and a large one does not wait for others. */
  private static final long BYTES_A_COMMIT = 64L << 20;

  /**
   * Upkeep lets rows outlive their time to live by this fraction before it rewrites a file for
   * them.
   */
  private static final int TOLERANCE_DIVISOR = 4;

  /** How the live files changed. */
  public record Change(
      long filesRemoved,
      long filesAdded,
      long bytesRemoved,
      long bytesAdded,
      long rowsRemoved,
      long rowsAdded) {
    static final Change NONE = new Change(0, 0, 0, 0, 0, 0);

    Change plus(Rewrite rewrite) {
      return new Change(
          filesRemoved + rewrite.removed().size(),
          filesAdded + rewrite.added().size(),
          bytesRemoved + sum(rewrite.removed(), DataFile::bytes),
          bytesAdded + sum(rewrite.added(), DataFile::bytes),
          rowsRemoved + rewrite.rowsRemoved(),
          rowsAdded + rewrite.rowsAdded());
    }

    Change plus(Change other) {
      return new Change(
          filesRemoved + other.filesRemoved,
          filesAdded + other.filesAdded,
          bytesRemoved + other.bytesRemoved,
          bytesAdded + other.bytesAdded,
          rowsRemoved + other.rowsRemoved,
          rowsAdded + other.rowsAdded);
    }

    /** The rows that were removed, and not just moved to other files. */
    public long rowsExpired() {
      return rowsRemoved - rowsAdded;
    }

    private static long sum(List<DataFile> files, ToLongFunction<DataFile> measure) {
      return files.stream().mapToLong(measure).sum();
    }
  }

  /**
   * Live files with the snapshot that lists them. The two must not be mixed with those of another
   * moment: a merge under an older schema would drop a file's newer columns.
   */
  private record LiveFiles(Snapshot snapshot, List<DataFile> files) {}

  private final Store store;
  private final IntPredicate shards;
  private final long fileBytes;
  private final RewriteCommitter committer;
  private volatile boolean cancelled;
  private volatile Change total = Change.NONE;

  public Maintainer(Store store) {
    this(store, shard -> true, Merger.FILE_BYTES);
  }

  /**
   * Maintains the shards that pass a test. Whoever has shard 0 also expires the rejects.
   *
   * @param fileBytes the uncompressed size of a compacted file
   */
  public Maintainer(Store store, IntPredicate shards, long fileBytes) {
    this.store = store;
    this.shards = shards;
    this.fileBytes = fileBytes;
    this.committer = new RewriteCommitter(store);
  }

  /**
   * The upkeep of a streaming job after a checkpoint: only the work that is worth its cost by now.
   */
  public void keepUp() {
    try {
      expire(timeToLive -> timeToLive / TOLERANCE_DIVISOR);
    } catch (UncheckedIOException | DamagedStoreException e) {
      // One damaged file must not stop the compaction of the others.
      compact(Compaction.Depth.BY_TIERS);
      throw e;
    }
    compact(Compaction.Depth.BY_TIERS);
  }

  /** Merges the files that the store has now into one sorted run for each arrival window. */
  public void compact() {
    compact(Compaction.Depth.WHOLE_WINDOWS);
  }

  /** Removes every row whose time to live is over. Their files stay until a {@link Sweep}. */
  public void expire() {
    expire(timeToLive -> 0);
  }

  /** Rewrites each of these live files under the definition of the snapshot that lists them. */
  void rewrite(List<DataFile> files, Definition definition) {
    List<Function<Merger, Rewrite>> steps = new ArrayList<>();
    files.forEach(file -> steps.add(merger -> merger.keepSince(Long.MIN_VALUE, file)));
    perform(steps, definition, latest -> true);
  }

  /** The sum of all its commits, including those of calls that failed later. */
  public Change total() {
    return total;
  }

  /** Makes the work that is under way, and any later, fail with a {@link CancellationException}. */
  public void cancel() {
    cancelled = true;
  }

  private void compact(Compaction.Depth depth) {
    long lastCommit = store.snapshot().commit();
    Change before;
    do {
      before = total;
      LiveFiles live = liveFiles();
      Definition definition = live.snapshot().definition();
      // Files of later commits are left out, or this would never end beside a streaming writer.
      List<DataFile> files =
          live.files().stream().filter(file -> file.commits().min() <= lastCommit).toList();
      List<Function<Merger, Rewrite>> merges = new ArrayList<>();
      for (List<SortedRun> runs : new Compaction(definition, depth, store.now()).merges(files)) {
        merges.add(merger -> merger.merge(runs, fileBytes));
      }
      perform(merges, definition, latest -> true);
    } while (!total.equals(before));
  }

  private void expire(LongUnaryOperator tolerance) {
    Duration timeToLive = store.snapshot().definition().settings().timeToLive();
    if (timeToLive == null) {
      return;
    }
    LiveFiles live = liveFiles();
    long cutOff = store.now() - Micros.of(timeToLive);
    List<Function<Merger, Rewrite>> steps = new ArrayList<>();
    for (List<DataFile> shard :
        live.files().stream()
            .collect(Collectors.groupingBy(file -> file.partition().shard()))
            .values()) {
      Expiry expiry = Expiry.of(shard, cutOff, tolerance.applyAsLong(Micros.of(timeToLive)));
      // Steps of their own, so that whole files go also when a rewrite fails, as on a full disk.
      steps.add(merger -> Rewrite.removing(expiry.expired()));
      expiry.straddling().forEach(file -> steps.add(merger -> merger.keepSince(cutOff, file)));
    }
    if (shards.test(0)) {
      steps.add(merger -> Rewrite.removingRejects(rejectsBefore(cutOff)));
    }
    perform(
        steps,
        live.snapshot().definition(),
        latest -> timeToLive.equals(latest.settings().timeToLive()));
  }

  private List<RejectFile> rejectsBefore(long cutOff) {
    return store.query(store::journal).rejects().stream()
        .filter(file -> file.arrival() < cutOff)
        .toList();
  }

  /** A damaged file fails only its own step; the first such failure is thrown after the others. */
  private void perform(
      List<Function<Merger, Rewrite>> steps, Definition definition, Predicate<Definition> holds) {
    // A failed call may have left pending rewrites, which were decided under other settings.
    committer.clear();
    // A merge moves values between __extra__ and the columns by their types.
    Predicate<Definition> stillHolds =
        holds.and(latest -> latest.schema().widenings().equals(definition.schema().widenings()));
    RuntimeException failure = null;
    for (Function<Merger, Rewrite> step : steps) {
      FileNames names = committer.startStep();
      try {
        committer.add(step.apply(new Merger(store.storage(), definition, names, () -> cancelled)));
      } catch (CancellationException e) {
        committer.abandon();
        throw e;
      } catch (UncheckedIOException | DamagedStoreException e) {
        // Deleted at once, because the unfinished file may be what has filled the disk.
        names.deleteFiles(store.storage());
        failure = failure != null || wasReplaced(e) ? failure : e;
      }
      if (committer.pendingBytes() >= BYTES_A_COMMIT) {
        total = total.plus(committer.commit(stillHolds));
      }
    }
    total = total.plus(committer.commit(stillHolds));
    if (failure != null) {
      throw failure;
    }
  }

  /** Whether the missing input was replaced and deleted by other maintenance, which is no error. */
  private boolean wasReplaced(RuntimeException failure) {
    return IoFailures.missingFile(failure)
        .filter(
            missing ->
                store.query(snapshot -> store.files(snapshot)).stream()
                    .noneMatch(file -> store.storage().locate(file.path()).equals(missing)))
        .isPresent();
  }

  private LiveFiles liveFiles() {
    return store.query(snapshot -> new LiveFiles(snapshot, store.files(snapshot, shards)));
  }
}
