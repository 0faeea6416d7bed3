package io.shardline.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.shardline.ingest.FlinkOptions;
import io.shardline.ingest.Ingest;
import io.shardline.ingest.IngestRequest;
import io.shardline.ingest.InputOptions;
import io.shardline.listing.FileRow;
import io.shardline.lookup.Lookup;
import io.shardline.manifest.ShardTotals;
import io.shardline.predicate.Condition;
import io.shardline.records.RowRules;
import io.shardline.request.StoreRequest;
import io.shardline.scan.Scan;
import io.shardline.store.Store;
import io.shardline.testing.StandaloneCluster;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/**
 * The packaged jar under Flink's own clients, on a cluster that also has Flink's Kafka, Avro and
 * Parquet jars.
 */
@Execution(ExecutionMode.CONCURRENT)
class SqlClientIT {
  private static final Path JAR = Path.of("target", "shardline-sql.jar").toAbsolutePath();
  private static final Path NEZHA = Path.of("../../shared/data/nezha");
  private static final String TOUR =
      """
      CREATE TABLE spans (`__time__` TIMESTAMP_LTZ(6), trace_id STRING, message STRING) WITH ('key' = 'trace_id');
      INSERT INTO spans VALUES (CURRENT_TIMESTAMP, '42', 'before the split'), (CURRENT_TIMESTAMP, '7', 'elsewhere');
      CALL sys.split_shard('spans', 5, 2);
      SET 'execution.runtime-mode' = 'batch';
      INSERT INTO spans VALUES (CURRENT_TIMESTAMP, '42', 'after the split');
      SELECT UPPER(message) FROM obs.`default`.spans WHERE trace_id = '42';
      """;

  @TempDir Path folder;

  @Test
  void withAddJarItCreatesInsertsSplitsAndLooksUpAndFlinkRunReplays() throws IOException {
    try (StandaloneCluster cluster = StandaloneCluster.start(folder.resolve("flink"))) {
      assertThat(run(cluster, "ADD JAR '" + JAR + "';\n", TOUR))
          .contains("BEFORE THE SPLIT", "AFTER THE SPLIT", "2 rows in set");
      assertThat(FileRow.allOf(store("spans"))).map(FileRow::shard).containsExactly(4, 5, 8);

      StandaloneCluster.Outcome replay =
          cluster.flink(
              List.of(
                  "run",
                  JAR.toString(),
                  store("spans").location(),
                  store("copy").location(),
                  "--where",
                  "trace_id = '42'",
                  "--key",
                  "message"));
      assertThat(replay.output())
          .contains("{\"rows\":2,\"rejected\":0,\"skipped\":0,\"misfits\":0}");
      assertThat(store("copy").snapshot().total(ShardTotals::rows)).isEqualTo(2);
    }
  }

  @Test
  void fromLibItDoesTheSameAndJoinsRealLogsToTheirSpans() throws Exception {
    try (StandaloneCluster cluster =
        StandaloneCluster.start(folder.resolve("flink"), List.of(JAR))) {
      assertThat(run(cluster, "", TOUR)).contains("2 rows in set");
      assumeTrue(Files.isDirectory(NEZHA), "The Nezha data is not in " + NEZHA);
      ingest("nezha_spans", "_trace");
      ingest("nezha_logs", "_log");
      Map<List<Object>, Long> spans =
          idsIn("nezha_spans").collect(Collectors.groupingBy(ids -> ids, Collectors.counting()));
      long pairs = idsIn("nezha_logs").mapToLong(ids -> spans.getOrDefault(ids, 0L)).sum();
      assertThat(pairs).isGreaterThan(10_000);
      assertThat(
              run(
                  cluster,
                  "",
                  """
                  SET 'execution.runtime-mode' = 'batch';
                  SELECT CAST(COUNT(s.OperationName) AS STRING) || ' pairs' FROM (SELECT *, PROCTIME() AS proc FROM nezha_logs) l
                    JOIN nezha_spans FOR SYSTEM_TIME AS OF l.proc AS s ON l.TraceID = s.TraceID AND l.SpanID = s.SpanID;
                  """))
          .contains(pairs + " pairs");
    }
  }

  private String run(StandaloneCluster cluster, String preamble, String statements)
      throws IOException {
    String script =
        preamble
            + "SET 'sql-client.execution.result-mode' = 'tableau';\n"
            + "SET 'table.dml-sync' = 'true';\n"
            + "CREATE CATALOG obs WITH ('type' = 'shardline', 'warehouse' = '"
            + folder.resolve("stores")
            + "');\nUSE CATALOG obs;\n"
            + statements;
    String output = cluster.sql(Files.writeString(folder.resolve("script.sql"), script)).output();
    assertThat(output).doesNotContain("[ERROR]");
    return output;
  }

  private void ingest(String name, String kind) throws InterruptedException {
    Ingest.run(
        new IngestRequest(
            store(name).location(),
            List.of(NEZHA + "/*/*" + kind + ".csv*"),
            StoreRequest.keyedBy("TraceID"),
            RowRules.DEFAULTS,
            InputOptions.DEFAULTS,
            FlinkOptions.DEFAULTS),
        InputStream.nullInputStream(),
        note -> {});
  }

  private Stream<List<Object>> idsIn(String name) {
    List<List<Object>> ids = new ArrayList<>();
    new Lookup(store(name))
        .find(
            Condition.always(),
            Scan.NO_LIMIT,
            match ->
                ids.add(
                    Arrays.asList(match.columns().get("TraceID"), match.columns().get("SpanID"))));
    return ids.stream().filter(pair -> !pair.contains(null));
  }

  private Store store(String name) {
    return Store.at(folder.resolve("stores").resolve(name).toString());
  }
}
