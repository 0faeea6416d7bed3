package io.shardline.benchmarks;

import io.shardline.benchmarks.Figures.Name;
import io.shardline.ingest.FlinkOptions;
import io.shardline.ingest.Ingest;
import io.shardline.ingest.IngestRequest;
import io.shardline.ingest.InputOptions;
import io.shardline.metadata.StoreRequest;
import io.shardline.plan.Condition;
import io.shardline.read.Lookup;
import io.shardline.read.Match;
import io.shardline.row.RowRules;
import io.shardline.storage.Storage;
import io.shardline.store.Store;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;

/** One round of Shardline with its defaults, keyed by trace. */
public final class ShardlineRound {
  private static final String KEY = "trace_id";

  private ShardlineRound() {}

  public static void main(String[] arguments) throws Exception {
    Workload workload = new Workload(Path.of(arguments[0]));
    Figures figures = new Figures();
    IngestRequest request =
        new IngestRequest(
            workload.table().toString(),
            List.of(workload.input().toString()),
            StoreRequest.keyedBy(KEY),
            RowRules.DEFAULTS,
            InputOptions.DEFAULTS,
            FlinkOptions.DEFAULTS);
    workload.timeLoads(
        () -> Ingest.run(request, InputStream.nullInputStream(), note -> {}), figures);
    lookUp(workload, figures);
    SqlBench.lookUp(workload, "'connector' = 'shardline'", figures);
    figures.print();
  }

  /**
   * Each key is asked once, for all columns. The first two thirds warm the JVM and the index cache.
   */
  private static void lookUp(Workload workload, Figures figures) throws IOException {
    CountingStorage storage = new CountingStorage(Storage.at(workload.table().toString()));
    Lookup lookup = new Lookup(new Store(storage, Clock.systemUTC()));
    List<String> keys = workload.keys();
    int warmUp = keys.size() * 2 / 3;
    keys.subList(0, warmUp).forEach(key -> millisToFind(lookup, key));

    long bytesBefore = storage.bytesRead();
    double[] millis =
        keys.subList(warmUp, keys.size()).stream()
            .mapToDouble(key -> millisToFind(lookup, key))
            .toArray();
    figures.put(Name.LOOKUP_P50_MILLIS, Figures.percentile(millis, 50));
    figures.put(Name.LOOKUP_P99_MILLIS, Figures.percentile(millis, 99));
    figures.put(Name.LOOKUP_BYTES, (double) (storage.bytesRead() - bytesBefore) / millis.length);
  }

  private static double millisToFind(Lookup lookup, String key) {
    List<Match> rows = new ArrayList<>();
    long start = System.nanoTime();
    lookup.find(Condition.equal(KEY, key), Lookup.NO_LIMIT, rows::add);
    double millis = Figures.millisSince(start);
    if (rows.isEmpty()) {
      throw new IllegalStateException("The trace " + key + " was not found");
    }
    return millis;
  }
}
