package io.shardline.read;

import io.shardline.failure.DamagedStoreException;
import io.shardline.metadata.Cursor;
import io.shardline.metadata.ShardTotals;
import io.shardline.metadata.Snapshot;
import io.shardline.parquet.DataFiles;
import io.shardline.plan.Condition;
import io.shardline.plan.Planner;
import io.shardline.row.Schema;
import io.shardline.store.Replanning;
import io.shardline.store.Store;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads rows in the order of their arrival: by commit, then by shard, which puts parents before
 * their children, and then by offset. Its place is a cursor, which no compaction moves, so it finds
 * it again when a file has gone. Not thread-safe.
 */
public final class OrderedReader implements AutoCloseable {
  /** How long a reader that follows a store should wait when it has read all. */
  public static final Duration POLL_INTERVAL = Duration.ofMillis(250);

  /** A row and its place. */
  public record Entry(int shard, long offset, Match match) {}

  private final Store store;
  private final DataFiles files;
  private final Condition condition;
  private final Map<Integer, Long> moved = new HashMap<>();
  private final Map<Integer, Long> countedAsMissed = new HashMap<>();
  private final Deque<Stretch> stretches = new ArrayDeque<>();
  private Cursor passStart;
  private Replanning replanning;
  private @Nullable Snapshot pass;
  private long missed;
  private long rowsLeft;

  /** Leaves out the rows that surely fail the condition, and hands over no more than the limit. */
  public OrderedReader(Store store, Cursor start, Condition condition, long limit) {
    this.rowsLeft = limit;
    this.store = store;
    this.files = new DataFiles(store.storage());
    this.condition = condition;
    this.passStart = start;
    this.replanning = new Replanning(store);
  }

  /**
   * Does a little work, and hands over at most one row.
   *
   * @return false when it has read all that the store had; the next call looks for later commits
   */
  public boolean step(Consumer<Entry> out) {
    if (isDone()) {
      return false;
    }
    try {
      pass = pass == null ? plan() : pass;
      if (stretches.isEmpty()) {
        passStart = cursor().atEndOf(pass);
        replanning = new Replanning(store);
        close();
        moved.clear();
        return false;
      }
      if (!stretches.element().load()) {
        return true;
      }
    } catch (UncheckedIOException | DamagedStoreException e) {
      close();
      replanning.throwUnlessWorthRetrying(e);
      return true;
    }
    RankedMatch next = stretches.element().next();
    if (next == null) {
      stretches.remove().close();
    } else {
      out.accept(new Entry(next.rank().shard(), next.rank().offset(), next.match()));
      moved.put(next.rank().shard(), next.rank().offset() + 1);
      rowsLeft--;
    }
    return true;
  }

  /** Whether it has reached its limit. */
  public boolean isDone() {
    return rowsLeft == 0;
  }

  /** The place after the last row that was handed over. */
  public Cursor cursor() {
    return passStart.at(moved);
  }

  /** How many rows had gone before it could read them, since the last call. */
  public long takeMissed() {
    long count = missed;
    missed = 0;
    return count;
  }

  @Override
  public void close() {
    stretches.forEach(Stretch::close);
    stretches.clear();
    pass = null;
  }

  private Snapshot plan() {
    Snapshot snapshot = store.snapshot();
    Cursor from = cursor();
    from.checkBelongsTo(snapshot);
    Condition unread = Condition.and(List.of(new Condition.Unread(from), condition));
    Schema schema = snapshot.definition().schema();
    stretches.addAll(
        Stretch.cut(
            Planner.plan(snapshot, unread, store::files).files(),
            files,
            schema,
            RowFilter.of(unread, schema),
            rowsLeft));
    snapshot.totals().forEach((shard, totals) -> countMissed(from, shard, totals));
    return snapshot;
  }

  /** Rows expire oldest first, so those that have gone have the lowest offsets. */
  private void countMissed(Cursor from, int shard, ShardTotals totals) {
    long gone = totals.nextOffset() - totals.rows();
    long known = Math.max(from.offsetIn(shard), countedAsMissed.getOrDefault(shard, 0L));
    if (from.covers(shard) && gone > known) {
      missed += gone - known;
      countedAsMissed.put(shard, gone);
    }
  }
}
