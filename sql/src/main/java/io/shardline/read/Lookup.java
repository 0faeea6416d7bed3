package io.shardline.read;

import io.shardline.metadata.DataFile;
import io.shardline.metadata.Snapshot;
import io.shardline.parquet.DataFiles;
import io.shardline.plan.Condition;
import io.shardline.plan.Planner;
import io.shardline.plan.ScanPlan;
import io.shardline.row.Schema;
import io.shardline.store.Store;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;

/**
 * Answers conditions straight from a store's files, without Flink. Keep one for as long as you
 * query: it caches indexes. Thread-safe.
 */
public final class Lookup {
  public static final long NO_LIMIT = Long.MAX_VALUE;

  private static final long MAX_SORT_BYTES = 256L << 20;

  /**
   * What a look-up did.
   *
   * @param bytesRead of the data files, with the indexes that were not cached
   */
  public record Outcome(ScanPlan plan, long bytesRead, long rows) {}

  private final Store store;
  private final DataFiles files;

  public Lookup(Store store) {
    this.store = store;
    this.files = new DataFiles(store.storage());
  }

  /** Hands over the earliest matches in the store's last commit, in time order. */
  public Outcome find(Condition condition, long limit, Consumer<Match> out) {
    return find(store.snapshot(), condition, limit, out);
  }

  public Outcome find(Snapshot snapshot, Condition condition, long limit, Consumer<Match> out) {
    ScanPlan plan = Planner.plan(snapshot, condition, store::files);
    Schema schema = snapshot.definition().schema();
    RowFilter filter = RowFilter.of(condition, schema);
    LongAdder bytesRead = new LongAdder();
    try (TimeOrder order =
        new TimeOrder(limit, Math.min(MAX_SORT_BYTES, Runtime.getRuntime().maxMemory() / 4))) {
      for (DataFile file : plan.files()) {
        try (FileScan scan = new FileScan(files.open(file, schema, bytesRead::add), filter, 0)) {
          while (scan.advance()) {
            if (order.wants(scan.row().time())) {
              order.add(Match.of(scan.row(), schema));
            }
          }
        }
      }
      long rows = order.drain(out);
      return new Outcome(plan, bytesRead.sum(), rows);
    }
  }
}
