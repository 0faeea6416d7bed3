package io.shardline.connector;

import static io.shardline.testing.LogRecord.at;
import static org.assertj.core.api.Assertions.assertThat;

import io.shardline.testing.RandomHistory;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.test.junit5.MiniClusterExtension;
import org.apache.flink.types.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Aggregates over a store with a random history, against Flink over the same rows. */
class AggregateDifferentialTest {
  @RegisterExtension static final MiniClusterExtension CLUSTER = BatchSql.cluster();

  @Test
  void aggregatesInTheScanGiveWhatFlinksOwnGive(@TempDir Path folder) {
    RandomHistory history = new RandomHistory(folder, 4);
    IntStream.range(0, 30).forEach(step -> history.step());
    history.store().addColumn("took:DOUBLE");
    history.store().addColumn("unused:BIGINT");
    history
        .store()
        .write(at(0, "took", "1.5"), at(1, "took", "-0.25", "tenant", "a"), at(2, "took", "slow"));
    // More groups in one file than the scan holds at once.
    history
        .store()
        .write(
            IntStream.range(0, 20)
                .mapToObj(row -> at(row, "id", "x".repeat(300_000) + row % 16))
                .toList());
    BatchSql sql = new BatchSql(history.store(), "UTC");
    sql.copyToPlainTable("plain");
    List<String> pushed =
        List.of(
            "COUNT(*), COUNT(tenant), SUM(`user`), MIN(`user`), MAX(`user`) FROM %s",
            "SUM(unused), AVG(unused), COUNT(unused), MIN(__time__), MAX(__time__) FROM %s",
            "tenant, AVG(`user`), SUM(took), MIN(took), MAX(took) FROM %s GROUP BY tenant",
            "`user`, trace, COUNT(*), AVG(took), COUNT(__time__) FROM %s GROUP BY trace, `user`",
            "CHAR_LENGTH(id), RIGHT(id, 3), COUNT(*), MAX(`user`), 0 FROM %s GROUP BY id",
            "tenant, COUNT(*), 0, 0, 0 FROM %s GROUP BY tenant",
            "`user`, tenant, COUNT(trace), COUNT(*), 0 FROM %s GROUP BY tenant, `user`",
            "COUNT(took), 0, 0, 0, 0 FROM %s",
            "COUNT(*), 0, 0, 0, 0 FROM %s");
    List<String> notPushed =
        List.of(
            "tenant, COUNT(*), MAX(`user`), 0, 0 FROM %s WHERE `user` > 0 GROUP BY tenant",
            "COUNT(*) FILTER (WHERE `user` = 7), MAX(tenant), COUNT(__extra__), 0, 0 FROM %s",
            "COUNT(*), 0, 0, 0, 0 FROM (SELECT * FROM %s LIMIT 5)",
            "`user` / 3 AS `user`, COUNT(*), 0, 0, 0 FROM %s GROUP BY `user` / 3",
            "`user` / 3, COUNT(*), SUM(`user`), 0, 0 FROM %s GROUP BY `user` / 3",
            "UPPER(tenant), COUNT(*), 0, 0, 0 FROM %s GROUP BY UPPER(tenant)",
            "`user` >= 5, `user` / 2, COUNT(*), 0, 0 FROM %s GROUP BY `user` >= 5, `user` / 2",
            "COUNT(NULLIF(`user`, 7)), 0, 0, 0, 0 FROM %s");
    List<String> all = Stream.concat(pushed.stream(), notPushed.stream()).toList();
    List<String> beyondFlinksPushDown =
        List.of(
            "COUNT(CASE WHEN `user` = 7 THEN 1 END), COUNT(NULLIF(`user`, 2)), 0, 0, 0 FROM %s");

    assertThat(asText(sql, "logs", beyondFlinksPushDown))
        .isEqualTo(asText(sql, "plain", beyondFlinksPushDown));
    sql.pushAggregatesDown();

    assertThat(pushed)
        .allSatisfy(
            query ->
                assertThat(sql.explainScan("SELECT " + query.formatted("logs")))
                    .contains("aggregates="));
    assertThat(asText(sql, "logs", all))
        .containsExactlyInAnyOrderElementsOf(asText(sql, "plain", all));
  }

  /** The rows of queries of five columns, from one job. */
  private static List<Row> asText(BatchSql sql, String table, List<String> queries) {
    String casts =
        Stream.of("a", "b", "c", "d", "e")
            .map("CAST(%s AS STRING)"::formatted)
            .collect(Collectors.joining(", "));
    return sql.rows(
        IntStream.range(0, queries.size())
            .mapToObj(
                index ->
                    "SELECT %s, %s FROM (SELECT %s) AS t (a, b, c, d, e)"
                        .formatted(index, casts, queries.get(index).formatted(table)))
            .collect(Collectors.joining(" UNION ALL ")));
  }
}
