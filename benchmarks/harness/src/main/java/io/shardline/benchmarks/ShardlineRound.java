package io.shardline.benchmarks;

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
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;

/** One round of Shardline with its defaults, keyed by trace. */
public final class ShardlineRound {
  static final String KEY = "trace_id";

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
    try (SqlBench sql = new SqlBench(workload, figures)) {
      SqlBench.createTable(sql.flink(), "logs", workload.table(), "'connector' = 'shardline'");
      sql.query();
      sql.join();
    }
    figures.print();
  }

  private static void lookUp(Workload workload, Figures figures) throws Exception {
    CountingStorage storage = new CountingStorage(Storage.at(workload.table().toString()));
    Lookup lookup = new Lookup(new Store(storage, Clock.systemUTC()));
    DirectLookups.measure(workload, key -> rowsOf(lookup, key), storage::bytesRead, figures);
  }

  static int rowsOf(Lookup lookup, String key) {
    List<Match> rows = new ArrayList<>();
    lookup.find(Condition.equal(KEY, key), Lookup.NO_LIMIT, rows::add);
    return rows.size();
  }
}
