package io.shardline.scan;

import io.shardline.deadline.Deadline;
import io.shardline.log.Snapshot;
import io.shardline.manifest.ShardTotals;
import io.shardline.parquet.reader.DataFiles;
import io.shardline.store.MissingFileRetry;
import io.shardline.store.Store;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;

/**
 * Runs queries on one store, without Flink. Keep one for as long as you query: it caches indexes.
 * Thread-safe.
 */
public final class QueryRunner {
  private static final int FEW_INDEXES = 32;

  private final Store store;
  private final DataFiles files;

  public QueryRunner(Store store) {
    this.store = store;
    this.files = new DataFiles(store.storage());
  }

  public Store store() {
    return store;
  }

  /**
   * If maintenance deletes a file of the snapshot meanwhile, the query runs again on a later one.
   * So it must not emit partial results.
   */
  public <T> T run(Snapshot snapshot, Deadline deadline, Function<QueryRun, T> query) {
    LongAdder bytesRead = new LongAdder();
    return new MissingFileRetry(store)
        .call(snapshot, latest -> query.apply(start(latest, deadline, bytesRead)));
  }

  /** A single attempt, for a caller that itself starts again when a file is missing. */
  public QueryRun attempt(Snapshot snapshot, Deadline deadline) {
    return start(snapshot, deadline, new LongAdder());
  }

  private QueryRun start(Snapshot snapshot, Deadline deadline, LongAdder bytesRead) {
    QueryRun run = new QueryRun(store, snapshot, files, deadline, bytesRead);
    // The indexes of files that upkeep has replaced would in time fill the whole memory budget.
    int cached = files.cachedIndexes();
    if (cached > FEW_INDEXES && cached > 2 * snapshot.total(ShardTotals::files)) {
      files.retainOnly(run.allFiles());
    }
    return run;
  }
}
