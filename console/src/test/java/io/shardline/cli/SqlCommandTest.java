package io.shardline.cli;

import static io.shardline.cli.Run.json;
import static io.shardline.cli.Run.shardline;
import static io.shardline.cli.SampleLogs.TRACE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SqlCommandTest {
  private static Path store;

  @BeforeAll
  static void ingest(@TempDir Path folder) {
    store = SampleLogs.storeIn(folder);
  }

  @Test
  void rowsPrintByColumnNameAndTimesAreInUtc() {
    String query =
        "SELECT __time__, took AS millis, __extra__ FROM logs WHERE trace_id = '"
            + TRACE
            + "' AND __time__ > TIMESTAMP '2026-01-05 08:00:02' ORDER BY __time__";

    assertThat(json("sql", store, query))
        .extracting("__time__", "millis", "__extra__")
        .containsExactly(
            tuple("2026-01-05T08:00:02.000001Z", null, Map.of("took", "slow")),
            tuple("2026-01-05T08:00:03Z", 30, null));
  }

  @Test
  void explainAppendsThePruningToFlinksPlan() {
    Run run = shardline("sql", store, "EXPLAIN SELECT * FROM logs WHERE trace_id = '42'");

    assertThat(run.succeeded().out())
        .contains("TableSourceScan", "filter=[=(trace_id")
        .endsWith("groups=1/4, shards=1/8, files=1/3\n");
  }

  @Test
  void explainNamesTheReasonForAFallback() {
    Run run = shardline("sql", store, "explain SELECT * FROM logs WHERE trace_id LIKE '4%'");

    assertThat(run.succeeded().out()).contains("files=3/3", "NOT_EQUALITY");
  }

  @ParameterizedTest
  @CsvSource({
    "SELEKT 1, SQL parse failed",
    "SELECT nothing FROM logs, nothing",
    "SELECT * FROM spans, spans"
  })
  void aWrongQueryIsRefusedInOneLine(String query, String words) {
    shardline("sql", store, query).assertRefused(words);
  }

  @Test
  void aQueryThatFailsWhileItRunsExitsWithOneAndNoStackTrace() {
    Run run = shardline("sql", store, "SELECT CAST(message AS INT) FROM logs");

    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err()).hasLineCount(1);
    assertThat(run.out()).isEmpty();
  }
}
