package io.shardline.cli;

import static io.shardline.cli.Run.json;
import static io.shardline.cli.Run.jsonObject;
import static io.shardline.cli.Run.shardline;
import static io.shardline.cli.SampleLogs.TRACE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.InstanceOfAssertFactories.INTEGER;
import static org.assertj.core.api.InstanceOfAssertFactories.LIST;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LookupCommandTest {
  private static Path store;

  @BeforeAll
  static void ingest(@TempDir Path folder) {
    store = SampleLogs.storeIn(folder);
  }

  @Test
  void recordsComeInTimeOrderWithTheirExtraFieldsAndWithoutNulls() {
    List<Map<String, Object>> records = json("lookup", store, "trace_id=" + TRACE);

    assertThat(records)
        .extracting("__time__", "message", "took")
        .containsExactly(
            tuple("2026-01-05T08:00:01Z", "first", 10),
            tuple("2026-01-05T08:00:02.000001Z", "second", "slow"),
            tuple("2026-01-05T08:00:03Z", "third", 30));
    assertThat(records.get(1))
        .containsOnlyKeys("__time__", "time", "trace_id", "took", "message", "__source__");
  }

  @Test
  void aFieldGivenTwiceMeansEitherValueAndOtherFieldsMustMatchToo() {
    assertThat(json("lookup", store, "trace_id=042", "trace_id=" + TRACE, "level=INFO"))
        .extracting("message")
        .containsExactly("first", "订单");
  }

  @Test
  void aPairSplitsAtItsFirstEqualsSign() {
    assertThat(jsonObject("lookup", store, "message=a=b")).containsEntry("trace_id", "42");
  }

  @Test
  void sinceIsIncludedAndUntilIsNot() {
    assertThat(
            json(
                "lookup",
                store,
                "--since",
                "2026-01-05T08:00:01Z",
                "--until",
                "2026-01-05T09:00:03+01:00"))
        .extracting("message")
        .containsExactly("first", "second");
  }

  @Test
  void aLimitKeepsTheEarliest() {
    assertThat(jsonObject("lookup", store, "trace_id=" + TRACE, "--limit", 1))
        .containsEntry("message", "first");
  }

  @Test
  void aLimitThatLeavesRowsOutSaysSo() {
    String trace = "trace_id=" + TRACE;

    assertThat(shardline("lookup", store, trace, "--limit", 2).succeeded().err())
        .contains("More rows match; raise --limit");
    assertThat(shardline("lookup", store, trace, "--limit", 3).succeeded().err()).isEmpty();
    assertThat(jsonObject("lookup", store, trace, "--limit", 2, "--explain"))
        .containsEntry("rows", 2);
  }

  @Test
  void explainCountsWhatWasOpenedInsteadOfPrintingRecords() {
    Map<String, Object> explained = jsonObject("lookup", store, "trace_id=" + TRACE, "--explain");

    assertThat(explained)
        .containsAllEntriesOf(
            Map.of(
                "groupsTotal",
                4,
                "groupsScanned",
                1,
                "shardsTotal",
                8,
                "shardsScanned",
                1,
                "filesTotal",
                3,
                "filesScanned",
                1,
                "rows",
                3));
    assertThat(explained.get("bytesRead"))
        .asInstanceOf(INTEGER)
        .isStrictlyBetween(0, (Integer) explained.get("bytesTotal"));
    assertThat(explained.get("epochs"))
        .asInstanceOf(LIST)
        .extracting("epoch", "keys", "groups", "fallback")
        .containsExactly(tuple(0, List.of("trace_id"), 4, null));
  }

  @Test
  void explainNamesTheReasonForAFallback() {
    assertThat(jsonObject("lookup", store, "level=INFO", "--explain").get("epochs"))
        .asInstanceOf(LIST)
        .extracting("fallback")
        .containsExactly("KEY_FIELD_MISSING");
  }

  @Test
  void csvWithoutAMatchStillHasItsHeader() {
    assertThat(shardline("lookup", store, "trace_id=none", "--output", "csv").out().lines())
        .singleElement()
        .asString()
        .startsWith("__time__,");
  }

  @Test
  void noMatchIsASuccessThatPrintsNothing() {
    assertThat(shardline("lookup", store, "trace_id=absent")).isEqualTo(new Run(0, "", ""));
  }

  @Test
  void aHintGoesToStandardError() {
    Run run = shardline("lookup", store, "trace_id=" + TRACE.toUpperCase(Locale.ROOT)).succeeded();

    assertThat(run.out()).isEmpty();
    assertThat(run.err()).contains("trace_id=" + TRACE);
  }
}
