package io.shardline.ordered;

import io.shardline.log.Snapshot;
import io.shardline.manifest.ShardTotals;
import io.shardline.memory.ProcessMemory;
import io.shardline.predicate.Condition;
import io.shardline.primitives.LongRange;
import io.shardline.scan.QueryRun;
import io.shardline.scan.Scan;
import io.shardline.scan.Scanner;
import io.shardline.schema.Schema;
import io.shardline.sort.Order;
import io.shardline.sort.RankedMatch;
import io.shardline.sort.SortedScan;
import io.shardline.store.Store;

/**
 * The rows of a range of one shard's offsets, sorted once and then read from any offset. It needs
 * no data file any more, so compaction does not touch it. Thread-safe.
 */
final class SortedRange implements AutoCloseable {
  /**
   * All that decides which row an offset has, and how it reads.
   *
   * @param goneRows grows when rows of the shard expire, or are deleted or dropped
   */
  record Source(String location, String storeId, int shard, Schema schema, long goneRows) {
    static Source of(Store store, Snapshot snapshot, int shard) {
      ShardTotals totals = snapshot.totalsOf(shard);
      return new Source(
          store.location(),
          snapshot.definition().storeId(),
          shard,
          snapshot.definition().schema(),
          totals.nextOffset() - totals.rows());
    }
  }

  /** Readers that catch up sort all the time, and queries need memory too. */
  private static final long MAX_MEMORY = ProcessMemory.BUDGET.total() / 8;

  private final Source source;
  private final LongRange offsets;
  private final boolean inLargeWindow;
  private final SortedScan rows;
  private boolean closed;

  /** Reads and sorts the rows. */
  SortedRange(Source source, RangePlan plan, QueryRun run) {
    this.source = source;
    this.offsets = plan.offsets();
    this.inLargeWindow = plan.inLargeWindow();
    Scanner scanner =
        new Scanner(run.context(), Scan.of(Condition.always()), new OffsetFilter(offsets));
    this.rows = SortedScan.loaded(scanner, plan.files(), Order.OFFSET, MAX_MEMORY);
  }

  LongRange offsets() {
    return offsets;
  }

  boolean isInLargeWindow() {
    return inLargeWindow;
  }

  boolean has(Source wanted, long offset) {
    return offsets.contains(offset) && source.equals(wanted);
  }

  /** Gives back its memory, and returns the size of its temporary files. */
  synchronized long moveToDisk() {
    return rows.moveToDisk();
  }

  /** Adds its rows from the page's next offset on. Does nothing once it is closed. */
  synchronized void fill(PullPage page) {
    if (closed) {
      return;
    }
    rows.seek(Order.rankOfOffset(source.shard(), page.nextOffset()));
    while (!page.isFull()) {
      RankedMatch next = rows.next();
      if (next == null) {
        page.passTo(offsets.max() + 1);
        return;
      }
      page.offer(new OrderedReader.Entry(source.shard(), next.rank().position(), next.match()));
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    rows.close();
  }
}
