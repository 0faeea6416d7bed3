package io.shardline.ordered;

import io.shardline.failure.DamagedStoreException;
import io.shardline.log.Cursor;
import io.shardline.log.Snapshot;
import io.shardline.parquet.reader.DataFiles;
import io.shardline.plan.Planner;
import io.shardline.predicate.Condition;
import io.shardline.scan.Projection;
import io.shardline.scan.Scan;
import io.shardline.scan.Scanner;
import io.shardline.sort.Match;
import io.shardline.sort.Order;
import io.shardline.sort.RankedMatch;
import io.shardline.sort.SortedScan;
import io.shardline.store.MissingFileRetry;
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
 * their children, and then by offset. Its position is a cursor, which stays valid across
 * compactions, so it plans again when a file has gone. Each pass reads one snapshot. Not
 * thread-safe.
 */
public final class OrderedReader implements AutoCloseable {
  /** How long a reader that follows a store should wait when it has read all. */
  public static final Duration POLL_INTERVAL = Duration.ofMillis(250);

  private static final int PAGES_A_STEP = 16;

  /** A row and its place. */
  public record Entry(int shard, long offset, Match match) {}

  private final Store store;
  private final DataFiles files;
  private final Scan scan;
  private final Map<Integer, Long> moved = new HashMap<>();

  /**
   * For this pass, by shard, the offsets whose rows are gone; only for shards that have lost rows.
   */
  private final Map<Integer, OffsetGaps> gaps = new HashMap<>();

  private final Deque<SortedScan> overlaps = new ArrayDeque<>();
  private Cursor passStart;
  private MissingFileRetry retry;
  private @Nullable Snapshot pass;
  private long missed;
  private long rowsLeft;

  public OrderedReader(Store store, Cursor start, Condition condition, long limit) {
    this(store, start, Scan.of(condition).withLimit(limit));
  }

  public OrderedReader(Store store, Cursor start, Scan scan) {
    this.rowsLeft = scan.limit();
    this.store = store;
    this.files = DataFiles.uncached(store.storage());
    this.scan = scan;
    this.passStart = start;
    this.retry = new MissingFileRetry(store);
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
    RankedMatch next;
    long gone;
    try {
      pass = pass == null ? plan() : pass;
      if (overlaps.isEmpty()) {
        endPass(pass);
        return false;
      }
      if (!overlaps.element().load(PAGES_A_STEP)) {
        return true;
      }
      next = overlaps.element().next();
      if (next == null) {
        overlaps.remove().close();
        return true;
      }
      gone = goneBefore(next.rank().part(), next.rank().position());
    } catch (UncheckedIOException | DamagedStoreException e) {
      close();
      retry.throwUnlessWorthRetrying(e);
      return true;
    }
    out.accept(new Entry(next.rank().part(), next.rank().position(), next.match()));
    moved.put(next.rank().part(), next.rank().position() + 1);
    missed += gone;
    rowsLeft--;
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

  /** How many expired, deleted or lost rows the cursor has skipped since the last call. */
  public long takeMissed() {
    long count = missed;
    missed = 0;
    return count;
  }

  @Override
  public void close() {
    overlaps.forEach(SortedScan::close);
    overlaps.clear();
    gaps.clear();
    pass = null;
  }

  private Snapshot plan() {
    Snapshot snapshot = store.snapshot();
    Cursor from = cursor();
    from.checkBelongsTo(snapshot);
    Scan unread = scan.and(new Condition.Unread(from)).withLimit(rowsLeft);
    Scanner scanner = new Scanner(files, snapshot.definition().schema(), unread, bytes -> {});
    OverlappingFiles.groups(Planner.plan(snapshot, unread.condition(), store::files).files())
        .forEach(group -> overlaps.add(new SortedScan(scanner, group, Order.ARRIVAL)));
    snapshot
        .totals()
        .forEach(
            (shard, totals) -> {
              if (from.covers(shard)
                  && from.offsetIn(shard) < totals.nextOffset()
                  && totals.rows() < totals.nextOffset()) {
                findGaps(snapshot, shard);
              }
            });
    return snapshot;
  }

  /** A gap right at the cursor, as expiry leaves one, is skipped at once. */
  private void findGaps(Snapshot snapshot, int shard) {
    long from = offsetIn(shard);
    List<OffsetWindow> unread = OffsetWindow.from(from, shard, snapshot, store);
    Scan offsetsOnly = new Scan(Condition.always(), Projection.NONE, Scan.NO_LIMIT);
    gaps.put(
        shard,
        new OffsetGaps(
            unread, new Scanner(files, snapshot.definition().schema(), offsetsOnly, bytes -> {})));
    long first =
        unread.isEmpty() ? snapshot.totalsOf(shard).nextOffset() : unread.get(0).offsets().min();
    passTo(shard, Math.max(from, first));
  }

  private void endPass(Snapshot snapshot) {
    gaps.keySet().forEach(shard -> passTo(shard, snapshot.totalsOf(shard).nextOffset()));
    passStart = cursor().atEndOf(snapshot);
    retry = new MissingFileRetry(store);
    close();
    moved.clear();
  }

  private void passTo(int shard, long offset) {
    missed += goneBefore(shard, offset);
    moved.put(shard, offset);
  }

  private long goneBefore(int shard, long offset) {
    OffsetGaps inShard = gaps.get(shard);
    return inShard == null ? 0 : inShard.missingIn(offsetIn(shard), offset);
  }

  private long offsetIn(int shard) {
    return moved.getOrDefault(shard, passStart.offsetIn(shard));
  }
}
