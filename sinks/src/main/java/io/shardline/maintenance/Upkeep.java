package io.shardline.maintenance;

import io.shardline.failure.DamagedStoreException;
import io.shardline.metadata.DataFile;
import io.shardline.metadata.Definition;
import io.shardline.metadata.RejectFile;
import io.shardline.metadata.Rewrite;
import io.shardline.metadata.Snapshot;
import io.shardline.parquet.Merger;
import io.shardline.row.Micros;
import io.shardline.storage.IoFailures;
import io.shardline.store.Replanning;
import io.shardline.store.Store;
import io.shardline.store.Sweep;
import io.shardline.upkeep.Compaction;
import io.shardline.upkeep.Expiry;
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
import java.util.stream.Stream;

/**
 * Compacts and expires some shards of a store. It is safe beside writers, readers and other upkeep:
 * a rewrite counts only if its files are still live. Not thread-safe, but for {@link #cancel}.
 */
public final class Upkeep {
  /** Small merges share a commit, and a large one does not wait for others. */
  private static final long BYTES_A_COMMIT = 64L << 20;

  /** Running upkeep lets rows stay this fraction of their time longer before it cuts a file. */
  private static final int PATIENCE_DIVISOR = 4;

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
      ToLongFunction<DataFile> rows = file -> file.contents().rows();
      return new Change(
          filesRemoved + rewrite.removed().size(),
          filesAdded + rewrite.added().size(),
          bytesRemoved + sum(rewrite.removed(), DataFile::bytes),
          bytesAdded + sum(rewrite.added(), DataFile::bytes),
          rowsRemoved + sum(rewrite.removed(), rows),
          rowsAdded + sum(rewrite.added(), rows));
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

    private static long sum(List<DataFile> files, ToLongFunction<DataFile> measure) {
      return files.stream().mapToLong(measure).sum();
    }
  }

  private final Store store;
  private final IntPredicate shards;
  private final long fileBytes;
  private final Rewrites rewrites;
  private volatile boolean cancelled;

  public Upkeep(Store store) {
    this(store, shard -> true, Merger.FILE_BYTES);
  }

  /**
   * For some shards. The rejects expire with shard 0.
   *
   * @param fileBytes how much a compacted file holds, counted in binary rows
   */
  public Upkeep(Store store, IntPredicate shards, long fileBytes) {
    this.store = store;
    this.shards = shards;
    this.fileBytes = fileBytes;
    this.rewrites = new Rewrites(store);
  }

  /** What a running job does after a checkpoint: only the work that is worth its cost by now. */
  public Change keepUp() {
    Change expired;
    try {
      expired = expire(Change.NONE, timeToLive -> timeToLive / PATIENCE_DIVISOR);
    } catch (UncheckedIOException | DamagedStoreException e) {
      // One damaged file must not stop the compaction of the others.
      compact(Change.NONE, Compaction.Depth.BY_TIERS);
      throw e;
    }
    return compact(expired, Compaction.Depth.BY_TIERS);
  }

  /** Leaves one run a window, of the rows that the store has now. */
  public Change compact() {
    return compact(Change.NONE, Compaction.Depth.WHOLE_WINDOWS);
  }

  /** Removes every row whose time to live is over. Their files stay until a {@link Sweep}. */
  public Change expire() {
    return expire(Change.NONE, timeToLive -> 0);
  }

  /** Makes the work that is under way, and any later, fail with a {@link CancellationException}. */
  public void cancel() {
    cancelled = true;
  }

  private Change compact(Change before, Compaction.Depth depth) {
    long lastCommit = store.snapshot().commit();
    Change change = before;
    for (boolean due = true; due; ) {
      Snapshot snapshot = store.snapshot();
      // Leaving later rows alone is what lets it end beside a writer.
      List<DataFile> files =
          filesOf(snapshot).stream().filter(file -> file.commits().min() <= lastCommit).toList();
      List<Function<Merger, Rewrite>> merges =
          new Compaction(snapshot.definition(), depth, store.now())
              .merges(files).stream()
                  .<Function<Merger, Rewrite>>map(runs -> merger -> merger.merge(runs, fileBytes))
                  .toList();
      Change after = perform(merges, snapshot.definition(), definition -> true, change);
      due = !after.equals(change);
      change = after;
    }
    return change;
  }

  private Change expire(Change before, LongUnaryOperator patience) {
    Snapshot snapshot = store.snapshot();
    Duration timeToLive = snapshot.definition().settings().timeToLive();
    if (timeToLive == null) {
      return before;
    }
    long cutOff = store.now() - Micros.of(timeToLive);
    List<Function<Merger, Rewrite>> steps = new ArrayList<>();
    for (List<DataFile> shard :
        filesOf(snapshot).stream()
            .collect(Collectors.groupingBy(file -> file.lane().shard()))
            .values()) {
      Expiry expiry = Expiry.of(shard, cutOff, patience.applyAsLong(Micros.of(timeToLive)));
      steps.add(
          merger ->
              Rewrite.concat(
                  Stream.concat(
                          Stream.of(Rewrite.removing(expiry.expired())),
                          expiry.straddling().stream().map(file -> merger.keepSince(cutOff, file)))
                      .toList()));
    }
    if (shards.test(0)) {
      steps.add(
          merger ->
              new Rewrite(
                  List.of(),
                  List.of(),
                  store.journal(snapshot).rejects().stream()
                      .filter(file -> file.arrival() < cutOff)
                      .map(RejectFile::path)
                      .toList()));
    }
    return perform(
        steps,
        snapshot.definition(),
        definition -> timeToLive.equals(definition.settings().timeToLive()),
        before);
  }

  /** A damaged file fails only its own step; the first such failure is thrown after the others. */
  private Change perform(
      List<Function<Merger, Rewrite>> steps,
      Definition definition,
      Predicate<Definition> holds,
      Change before) {
    Change change = before;
    RuntimeException failure = null;
    for (Function<Merger, Rewrite> step : steps) {
      try {
        rewrites.add(
            step.apply(new Merger(store.storage(), definition, rewrites.names(), () -> cancelled)));
      } catch (CancellationException e) {
        rewrites.abandon();
        throw e;
      } catch (UncheckedIOException | DamagedStoreException e) {
        failure = failure != null || wasReplaced(e) ? failure : e;
      }
      if (rewrites.pendingBytes() >= BYTES_A_COMMIT) {
        change = change.plus(rewrites.commit(holds));
      }
    }
    change = change.plus(rewrites.commit(holds));
    if (failure != null) {
      // Otherwise each round would leave the same half of a file behind.
      rewrites.abandon();
      throw failure;
    }
    return change;
  }

  /** Whether other upkeep came first, and its sweep has deleted an input. */
  private boolean wasReplaced(RuntimeException failure) {
    return IoFailures.missingFile(failure)
        .filter(
            missing ->
                filesOf(store.snapshot()).stream()
                    .noneMatch(file -> store.storage().locate(file.path()).equals(missing)))
        .isPresent();
  }

  private List<DataFile> filesOf(Snapshot snapshot) {
    return new Replanning(store).answer(snapshot, latest -> store.files(latest, shards));
  }
}
