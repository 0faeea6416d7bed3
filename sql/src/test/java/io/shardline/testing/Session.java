package io.shardline.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.shardline.failure.RefusedException;
import io.shardline.ingest.JobFailures;
import java.nio.file.Path;
import java.util.List;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.table.api.config.TableConfigOptions;
import org.apache.flink.types.Row;
import org.apache.flink.util.CollectionUtil;
import org.assertj.core.api.InstanceOfAssertFactories;

/** Flink SQL with a warehouse as the current catalog. */
public final class Session {
  private final TableEnvironment flink;

  public Session(Path warehouse, RuntimeExecutionMode mode) {
    flink =
        TableEnvironment.create(
            new Configuration()
                .set(ExecutionOptions.RUNTIME_MODE, mode)
                .set(TableConfigOptions.LOCAL_TIME_ZONE, "UTC"));
    flink.executeSql(
        "CREATE CATALOG obs WITH ('type' = 'shardline', 'warehouse' = '" + warehouse + "')");
    flink.useCatalog("obs");
  }

  public TableEnvironment flink() {
    return flink;
  }

  public Session set(String option, String value) {
    flink.getConfig().set(option, value);
    return this;
  }

  /** Runs the statement to its end. */
  public List<Row> run(String statement) {
    return CollectionUtil.iteratorToList(flink.executeSql(statement).collect());
  }

  public List<Object> firstColumn(String statement) {
    return run(statement).stream().map(row -> row.getField(0)).toList();
  }

  public void assertRefused(String statement, String words) {
    assertThat(JobFailures.own(catchThrowable(() -> flink.executeSql(statement))))
        .get()
        .asInstanceOf(InstanceOfAssertFactories.THROWABLE)
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining(words);
  }
}
