package io.shardline.pipeline;

import io.shardline.layout.HashKey;
import io.shardline.routing.Packer;
import io.shardline.routing.RecentKeys;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.LongStream;
import org.apache.datasketches.frequencies.ErrorType;
import org.apache.datasketches.frequencies.LongsSketch;
import org.apache.flink.api.common.functions.AggregateFunction;
import org.apache.flink.runtime.taskexecutor.GlobalAggregateManager;

/**
 * One router's part in finding hot keys. It counts keys in a bounded sketch and reports them to the
 * job manager, which decides: a key that is common in one file may be rare in the whole input.
 */
final class HotKeySketch implements Packer.HotKeys {
  private static final int FEWEST_ROWS_A_REPORT = 2000;
  private static final int MOST_ROWS_A_REPORT = RecentKeys.ROWS / 4;

  /** Keeps the sketch's error within about a twentieth of one shard's share of the rows. */
  private static final int COUNTERS_PER_SHARD = 64;

  /** Counts under this fraction of a fair share are not worth reporting. */
  private static final int NEGLIGIBLE = 16;

  private final GlobalAggregateManager job;
  private final String name;
  private final int rowsPerReport;
  private int shards;
  private LongsSketch sketch;
  private int rows;
  private long[] hot = {};

  /** Routers that give the same name count together. */
  HotKeySketch(GlobalAggregateManager job, String name, int routers, int writableShards) {
    this.job = job;
    this.name = name;
    this.rowsPerReport =
        Math.max(FEWEST_ROWS_A_REPORT, Math.min(MOST_ROWS_A_REPORT, RecentKeys.ROWS / routers));
    this.shards = writableShards;
    this.sketch = newSketch(writableShards);
  }

  @Override
  public boolean countAndTest(HashKey hash) {
    sketch.update(hash.high());
    rows++;
    return hot.length > 0 && Arrays.binarySearch(hot, hash.high()) >= 0;
  }

  void reshard(int writableShards) {
    shards = writableShards;
  }

  int hotKeys() {
    return hot.length;
  }

  void reportIfDue() throws IOException {
    if (rows >= rowsPerReport) {
      report();
    }
  }

  void report() throws IOException {
    if (rows == 0) {
      return;
    }
    LongStream counts =
        Arrays.stream(
                sketch.getFrequentItems(rows / (NEGLIGIBLE * shards), ErrorType.NO_FALSE_POSITIVES))
            .flatMapToLong(key -> LongStream.of(key.getItem(), key.getLowerBound()));
    long[] report = LongStream.concat(LongStream.of(rows), counts).toArray();
    hot = job.updateGlobalAggregate(name, report, new Verdict(shards));
    sketch = newSketch(shards);
    rows = 0;
  }

  private static LongsSketch newSketch(int shards) {
    return new LongsSketch(2 * Integer.highestOneBit(COUNTERS_PER_SHARD * shards));
  }

  /**
   * Runs on the job manager. A report is the rows, and then keys and their counts in turn: Flink
   * reads it without the job's classes.
   */
  private static final class Verdict implements AggregateFunction<long[], RecentKeys, long[]> {
    private static final long serialVersionUID = 1L;

    private final int shards;

    Verdict(int shards) {
      this.shards = shards;
    }

    @Override
    public RecentKeys createAccumulator() {
      return new RecentKeys();
    }

    @Override
    public RecentKeys add(long[] report, RecentKeys recent) {
      Map<Long, Long> counts = new HashMap<>();
      for (int index = 1; index < report.length; index += 2) {
        counts.put(report[index], report[index + 1]);
      }
      recent.add(report[0], counts);
      return recent;
    }

    @Override
    public long[] getResult(RecentKeys recent) {
      return recent.hot(shards);
    }

    @Override
    public RecentKeys merge(RecentKeys first, RecentKeys second) {
      throw new UnsupportedOperationException("A job has one verdict");
    }
  }
}
