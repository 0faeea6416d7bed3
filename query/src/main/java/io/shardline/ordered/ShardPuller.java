package io.shardline.ordered;

import io.shardline.deadline.Deadline;
import io.shardline.failure.RefusedException;
import io.shardline.log.Snapshot;
import io.shardline.manifest.DataFile;
import io.shardline.parquet.reader.DataFileReader;
import io.shardline.scan.QueryRun;
import io.shardline.scan.QueryRunner;
import io.shardline.scan.Scanner;
import io.shardline.store.Store;
import java.util.OptionalLong;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Reads single shards by offset, for callers that keep their own place. What it sorts is kept for
 * the whole process, so it can be made for each request. Times are microseconds since 1970.
 * Thread-safe.
 *
 * <p>Each method refuses an id that has never existed, and an offset past the shard's end.
 */
public final class ShardPuller {
  private final QueryRunner runner;
  private final Store store;
  private final RangeSorter sorter;

  public ShardPuller(QueryRunner runner) {
    this(runner, RangeSorter.OF_PROCESS);
  }

  ShardPuller(QueryRunner runner, RangeSorter sorter) {
    this.runner = runner;
    this.store = runner.store();
    this.sorter = sorter;
  }

  /** The offset of the oldest row that is left, or the end if there is none. */
  public long firstOffset(int shard) {
    return ReadStart.BEGIN.in(store, shard).offsetIn(shard);
  }

  /** The offset that the next row will get. */
  public long endOffset(int shard) {
    return endOf(store.snapshot(), shard, 0);
  }

  /** The offset of the first row that arrived at this time or later, or else the end. */
  public long offsetAt(int shard, long arrival) {
    return new ReadStart.Since(arrival).in(store, shard).offsetIn(shard);
  }

  /** When the first row at or after the offset arrived; nothing if there is no such row yet. */
  public OptionalLong arrivalOf(int shard, long offset) {
    return runner.run(
        store.snapshot(),
        Deadline.none(),
        run -> {
          endOf(run.snapshot(), shard, offset);
          return OffsetWindow.from(offset, shard, run.snapshot(), store).stream()
              .limit(1)
              .mapToLong(window -> arrivalIn(window, Math.max(offset, window.offsets().min()), run))
              .findFirst();
        });
  }

  /**
   * Reads the rows from an offset on. It returns at least one if there is any, whatever its size.
   *
   * @param until the first offset that is not wanted, or null for the shard's end
   * @param maxBytes the most that the names and values of the rows' fields may add up to, in UTF-8
   * @param takes is offered each row once; the pull ends before the first that it declines
   */
  public Pull pull(
      int shard,
      long from,
      @Nullable Long until,
      int maxRows,
      long maxBytes,
      Deadline deadline,
      Predicate<OrderedReader.Entry> takes) {
    Snapshot snapshot = store.snapshot();
    long end = endOf(snapshot, shard, from);
    if (until != null) {
      endOf(snapshot, shard, until);
    }
    PullPage page = new PullPage(from, until == null ? end : until, maxRows, maxBytes, takes);
    // After a missing file the page goes on where it was, since offsets are the same in all
    // snapshots.
    return runner.run(
        snapshot,
        deadline,
        run -> {
          sorter.fill(page, shard, runner, run);
          return page.toPull(
              page.nextOffset() == end && !snapshot.definition().table().shard(shard).writable());
        });
  }

  /** A file without a row of the offset's commit gives an earlier arrival, so take the latest. */
  private static long arrivalIn(OffsetWindow window, long offset, QueryRun run) {
    return window.files().stream()
        .filter(file -> file.offsets().min() <= offset)
        .mapToLong(file -> arrivalIn(file, offset, run.context()))
        .max()
        .orElseThrow();
  }

  private static long arrivalIn(DataFile file, long offset, Scanner.Context context) {
    if (file.arrivals().min() == file.arrivals().max()) {
      return file.arrivals().min();
    }
    try (DataFileReader rows = context.files().open(file, context.schema(), context.bytesRead())) {
      return rows.commitIndex().at(offset).time();
    }
  }

  /** The shard's end, after checking that it has the offset. */
  private static long endOf(Snapshot snapshot, int shard, long offset) {
    snapshot.definition().table().shard(shard);
    long end = snapshot.totalsOf(shard).nextOffset();
    if (offset < 0 || offset > end) {
      throw new RefusedException(
          "Shard "
              + shard
              + " has no offset "
              + offset
              + "; its offsets go from 0 to "
              + end
              + ".");
    }
    return end;
  }
}
