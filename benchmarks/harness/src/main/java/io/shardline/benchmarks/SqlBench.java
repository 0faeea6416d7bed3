package io.shardline.benchmarks;

import io.shardline.benchmarks.Figures.Name;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.types.Row;
import org.apache.flink.util.CloseableIterator;

/**
 * Flink SQL as every contender gets it: the same columns, cluster and queries. It uses no class of
 * the product.
 */
final class SqlBench {
  private static final String LOOPBACK = "127.0.0.1";
  private static final int CORES = Runtime.getRuntime().availableProcessors();
  private static final int WARM_UP_QUERIES = 5;
  private static final int QUERIES = 11;

  private SqlBench() {}

  /** Batch SQL with one task a core, by default on a cluster for each job. */
  static TableEnvironment environment(Map<String, String> options) {
    Configuration configuration = onLoopback();
    configuration.setString("parallelism.default", Integer.toString(CORES));
    configuration.setString("table.local-time-zone", "UTC");
    options.forEach(configuration::setString);
    return TableEnvironment.create(
        EnvironmentSettings.newInstance().withConfiguration(configuration).inBatchMode().build());
  }

  static void createTable(TableEnvironment flink, String name, Path path, String options) {
    flink.executeSql(
        "CREATE TABLE "
            + name
            + " (`__time__` TIMESTAMP_LTZ(6), trace_id STRING, span_id STRING, service STRING,"
            + " level STRING, tenant_id STRING, duration_ms BIGINT, message STRING) WITH ('path' ="
            + " '"
            + path.toString().replace("'", "''")
            + "', "
            + options
            + ")");
  }

  /** Looks traces up in the contender's table, on one long-lived cluster. */
  static void lookUp(Workload workload, String tableOptions, Figures figures) throws Exception {
    MiniCluster cluster =
        new MiniCluster(
            new MiniClusterConfiguration.Builder()
                .setConfiguration(onLoopback())
                .setNumSlotsPerTaskManager(CORES)
                .build());
    try (cluster) {
      cluster.start();
      String port = Integer.toString(cluster.getRestAddress().get().getPort());
      TableEnvironment flink =
          environment(
              Map.of("execution.target", "remote", "rest.address", LOOPBACK, "rest.port", port));
      createTable(flink, "logs", workload.table(), tableOptions);

      List<String> keys = workload.keys();
      double[] millis = new double[WARM_UP_QUERIES + QUERIES];
      int hash = 0;
      for (int query = 0; query < millis.length; query++) {
        long start = System.nanoTime();
        List<Row> rows =
            collect(flink, "SELECT * FROM logs WHERE trace_id = '" + keys.get(query) + "'");
        millis[query] = Figures.millisSince(start);
        hash += rows.stream().map(Row::toString).sorted().toList().hashCode();
      }
      figures.put(
          Name.SQL_P50_MILLIS,
          Figures.percentile(Arrays.copyOfRange(millis, WARM_UP_QUERIES, millis.length), 50));
      figures.put(Name.SQL_ROWS_HASH, hash);
      figures.put(
          Name.STORED_ROWS,
          collect(flink, "SELECT COUNT(span_id) FROM logs")
              .get(0)
              .<Long>getFieldAs(0)
              .doubleValue());
    }
  }

  private static List<Row> collect(TableEnvironment flink, String query) throws Exception {
    List<Row> rows = new ArrayList<>();
    try (CloseableIterator<Row> result = flink.executeSql(query).collect()) {
      result.forEachRemaining(rows::add);
    }
    return rows;
  }

  private static Configuration onLoopback() {
    return Configuration.fromMap(
        Map.of(
            "jobmanager.bind-host",
            LOOPBACK,
            "taskmanager.bind-host",
            LOOPBACK,
            "rest.bind-address",
            LOOPBACK,
            "rest.bind-port",
            "0"));
  }
}
