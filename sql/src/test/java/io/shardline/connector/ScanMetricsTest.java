package io.shardline.connector;

import static io.shardline.testing.LogRecord.at;
import static org.assertj.core.api.Assertions.assertThat;

import io.shardline.testing.Session;
import io.shardline.testing.TestStore;
import java.nio.file.Path;
import java.util.List;
import org.apache.flink.api.common.JobID;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.metrics.Gauge;
import org.apache.flink.runtime.testutils.InMemoryReporter;
import org.apache.flink.table.api.TableResult;
import org.apache.flink.test.junit5.MiniClusterExtension;
import org.apache.flink.util.CollectionUtil;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class ScanMetricsTest {
  private static final InMemoryReporter METRICS = InMemoryReporter.createWithRetainedMetrics();

  @RegisterExtension
  static final MiniClusterExtension CLUSTER =
      BatchSql.cluster(METRICS.addToConfiguration(new Configuration()));

  @Test
  void aScanHasWhatItOpensAsGauges(@TempDir Path warehouse) {
    new TestStore(warehouse.resolve("logs"), 8, List.of("trace"))
        .write(at(0, "trace", "42"), at(1, "trace", "042"));

    TableResult result =
        new Session(warehouse, RuntimeExecutionMode.BATCH)
            .flink()
            .executeSql("SELECT * FROM logs WHERE trace = '42'");

    assertThat(CollectionUtil.iteratorToList(result.collect())).hasSize(1);
    JobID job = result.getJobClient().orElseThrow().getJobID();
    assertThat(
            List.of(
                "groupsScanned",
                "groupsTotal",
                "shardsScanned",
                "shardsTotal",
                "filesScanned",
                "filesTotal"))
        .<Object>map(name -> ((Gauge<?>) METRICS.findMetric(job, name).orElseThrow()).getValue())
        .containsExactly(1L, 4L, 1L, 8L, 1L, 2L);
  }
}
