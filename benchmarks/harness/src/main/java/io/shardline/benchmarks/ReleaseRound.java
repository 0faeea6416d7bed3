package io.shardline.benchmarks;

import static java.util.Objects.requireNonNull;

import io.shardline.api.Query;
import io.shardline.api.ShardlineReader;
import io.shardline.benchmarks.Figures.Name;
import io.shardline.cli.Shardline;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import org.apache.flink.table.api.TableEnvironment;

/**
 * One round of Shardline with its defaults, keyed by trace. It uses only the commands, SQL and the
 * Java API, so the same code measures this checkout and an earlier release.
 */
public final class ReleaseRound {
  static final String KEY = "trace_id";

  private ReleaseRound() {}

  public static void main(String[] arguments) throws Exception {
    measure(new Workload(Path.of(arguments[0]))).print();
  }

  static Figures measure(Workload workload) throws Exception {
    Figures figures = new Figures();
    Path table = workload.table();
    workload.timeLoads(() -> load(workload), figures);
    lookUp(workload, figures);
    figures.put(Name.STORED_ROWS, (double) rowsIn(table));
    if (!Workload.BRIEF) {
      queryAndCopy(workload, figures);
    }
    double compaction = Workload.timed(() -> shardline("compact", table));
    if (!Workload.BRIEF) {
      figures.put(Name.COMPACTION_SECONDS, compaction);
    }
    shardline("expire", table, "--grace", "0s");
    figures.put(Name.COMPACTED_BYTES, (double) Workload.sizeOf(table));
    checkRows(table, figures);
    return figures;
  }

  static void load(Workload workload) throws ReflectiveOperationException {
    if (Files.exists(workload.otlp())) {
      shardline("ingest", workload.table(), workload.otlp(), "--key", KEY, "--format", "otlp");
    } else {
      shardline("ingest", workload.table(), workload.input(), "--key", KEY);
    }
  }

  private static void queryAndCopy(Workload workload, Figures figures) throws Exception {
    Path table = workload.table();
    Path copy = workload.folder().resolve("copy");
    try (SqlBench sql = new SqlBench(workload, figures)) {
      SqlBench.createTable(sql.flink(), workload, "logs", table, "'connector' = 'shardline'");
      sql.query();
      sql.flink().getConfig().set("shardline.aggregate-pushdown", "true");
      sql.scan(Name.PUSHED_SCAN_MILLIS);
      sql.join();
    }
    figures.put(Name.INSERT_SECONDS, secondCopy(copy, figures, () -> insert(workload, copy)));
    figures.put(
        Name.REPLAY_SECONDS, secondCopy(copy, figures, () -> shardline("replay", table, copy)));
    // The copy's compaction warms the JVM up for that of the table.
    shardline("compact", copy);
    Workload.delete(copy);
  }

  static void lookUp(Workload workload, Figures figures) throws Exception {
    ShardlineReader reader = ShardlineReader.open(workload.table().toString());
    DirectLookups.measure(workload, key -> reader.find(Query.where(KEY, key)).size(), figures);
  }

  private static double secondCopy(Path copy, Figures figures, Workload.Load load)
      throws Exception {
    Workload.delete(copy);
    load.run();
    Workload.delete(copy);
    double seconds = Workload.timed(load);
    checkRows(copy, figures);
    return seconds;
  }

  private static void insert(Workload workload, Path target) throws Exception {
    TableEnvironment flink = SqlBench.environment(Map.of());
    SqlBench.createTable(flink, workload, "logs", workload.table(), "'connector' = 'shardline'");
    SqlBench.createTable(
        flink, workload, "copies", target, "'connector' = 'shardline', 'key' = '" + KEY + "'");
    flink.executeSql("INSERT INTO copies SELECT * FROM logs").await();
  }

  private static long rowsIn(Path store) throws Exception {
    TableEnvironment flink = SqlBench.environment(Map.of());
    flink.executeSql(
        "CREATE CATALOG stores WITH ('type' = 'shardline', 'warehouse' = "
            + Workload.quoted(requireNonNull(store.getParent()))
            + ")");
    flink.useCatalog("stores");
    return SqlBench.collect(flink, "SELECT COUNT(span_id) FROM `" + store.getFileName() + "`")
        .get(0)
        .<Long>getFieldAs(0);
  }

  private static void checkRows(Path store, Figures figures) throws Exception {
    long rows = rowsIn(store);
    if (rows != figures.get(Name.STORED_ROWS).orElseThrow()) {
      throw new IllegalStateException(store + " has " + rows + " rows");
    }
  }

  /** Runs a command in this JVM. Its {@code main} would exit, so this calls the method below it. */
  static void shardline(Object... arguments) throws ReflectiveOperationException {
    Class<?> terminal = Class.forName("io.shardline.cli.Terminal");
    Method ofProcess = terminal.getDeclaredMethod("ofProcess");
    Method run = Shardline.class.getDeclaredMethod("run", terminal, String[].class);
    ofProcess.setAccessible(true);
    run.setAccessible(true);
    String[] words = Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new);
    if (!run.invoke(null, ofProcess.invoke(null), words).equals(0)) {
      throw new IllegalStateException("shardline " + arguments[0] + " failed");
    }
  }
}
