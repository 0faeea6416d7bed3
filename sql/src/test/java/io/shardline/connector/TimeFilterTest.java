package io.shardline.connector;

import static io.shardline.testing.LogRecord.at;
import static io.shardline.testing.LogRecord.timeAt;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.shardline.plan.ScanPlan;
import io.shardline.testing.LogRecord;
import io.shardline.testing.TestStore;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.flink.test.junit5.MiniClusterExtension;
import org.apache.flink.types.Row;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class TimeFilterTest {
  @RegisterExtension static final MiniClusterExtension CLUSTER = BatchSql.cluster();

  private static final long EIGHT_HOURS = Duration.ofHours(8).toNanos() / 1000;

  /** Around a millisecond, and as far off as a bound would be if its zone were misread. */
  private static final List<Long> MICROS =
      List.of(-EIGHT_HOURS, 0L, 999L, 1000L, 1001L, 1002L, 2000L, EIGHT_HOURS);

  /** What each comparison asks of the sign of a row's time minus the literal. */
  private static final Map<String, IntPredicate> COMPARISONS =
      new TreeMap<>(
          Map.<String, IntPredicate>of(
              "__time__ = ?", sign -> sign == 0,
              "__time__ < ?", sign -> sign < 0,
              "__time__ <= ?", sign -> sign <= 0,
              "__time__ > ?", sign -> sign > 0,
              "__time__ >= ?", sign -> sign >= 0,
              "? < __time__", sign -> sign > 0,
              "__time__ BETWEEN ? AND ?", sign -> sign == 0));

  private static TestStore store;

  @BeforeAll
  static void writeOneFileForEachTime(@TempDir Path folder) {
    store = new TestStore(folder, 1, List.of(), "id:BIGINT");
    MICROS.forEach(micros -> store.write(at(micros, "id", micros.toString())));
  }

  static Stream<Arguments> literals() {
    return Stream.of("UTC", "Asia/Shanghai")
        .flatMap(
            zone ->
                Stream.of(
                    arguments(zone, timestamp(timeAt(0), zone).replace(".000000", ""), timeAt(0)),
                    arguments(zone, timestamp(timeAt(1001), zone), timeAt(1001)),
                    arguments(
                        zone,
                        "CAST(" + timestamp(timeAt(1001), zone) + " AS TIMESTAMP_LTZ(6))",
                        timeAt(1001)),
                    arguments(
                        zone,
                        "TO_TIMESTAMP_LTZ(" + timeAt(1000).toEpochMilli() + ", 3)",
                        timeAt(1000))));
  }

  @ParameterizedTest(name = "{1} in {0}")
  @MethodSource("literals")
  void everyComparisonIsExactToTheMicrosecond(String zone, String literal, Instant time) {
    List<Row> expected = new ArrayList<>();
    COMPARISONS.forEach(
        (comparison, holds) ->
            MICROS.stream()
                .filter(micros -> holds.test(timeAt(micros).compareTo(time)))
                .forEach(micros -> expected.add(Row.of(comparison, micros))));

    assertThat(new BatchSql(store, zone).rows(everyComparison("logs", literal)))
        .containsExactlyInAnyOrderElementsOf(expected);
  }

  @ParameterizedTest(name = "{1} in {0}")
  @MethodSource("literals")
  void filesOutsideTheBoundAreNotOpened(String zone, String literal, Instant time) {
    BatchSql sql = new BatchSql(store, zone);
    List<Long> later = MICROS.stream().filter(micros -> timeAt(micros).isAfter(time)).toList();

    assertThat(sql.ids("__time__ > " + literal)).containsExactlyInAnyOrderElementsOf(later);
    assertThat(sql.lastPlan().fileShare())
        .as(() -> sql.explainScan("SELECT id FROM logs WHERE __time__ > " + literal))
        .isEqualTo(new ScanPlan.Share(later.size(), MICROS.size()));
  }

  @Test
  void aSessionWithoutAZoneReadsATimestampInThatOfTheMachine() {
    String literal = timestamp(timeAt(1001), ZoneId.systemDefault().getId());

    assertThat(new BatchSql(store, "default").ids("__time__ = " + literal)).containsExactly(1001L);
  }

  @ParameterizedTest(name = "{1}")
  @CsvSource({
    "2026-03-29T01:00:00Z, TIMESTAMP '2026-03-29 02:30:00'",
    "2026-10-25T01:00:00Z, TIMESTAMP '2026-10-25 02:30:00'"
  })
  void aTimeThatTheClocksSkipOrRepeatLosesNoRow(
      Instant change, String literal, @TempDir Path folder) {
    TestStore around = new TestStore(folder, 1, List.of(), "id:BIGINT");
    around.write(
        LongStream.rangeClosed(-8, 8)
            .mapToObj(
                quarter ->
                    new LogRecord(
                        change.plus(Duration.ofMinutes(15 * quarter)),
                        Map.of("id", Long.toString(quarter))))
            .toList());
    BatchSql sql = new BatchSql(around, "Europe/Paris");
    // A limit keeps the filter above it from reaching the connector.
    List<Row> unpruned = sql.rows(everyComparison("(SELECT * FROM logs LIMIT 100)", literal));

    assertThat(sql.rows(everyComparison("logs", literal)))
        .isNotEmpty()
        .containsExactlyInAnyOrderElementsOf(unpruned);
  }

  /** One query for all of them, as a job costs far more than a scan. */
  private static String everyComparison(String table, String literal) {
    return COMPARISONS.keySet().stream()
        .map(
            comparison ->
                "SELECT CAST('"
                    + comparison
                    + "' AS STRING), id FROM "
                    + table
                    + " WHERE "
                    + comparison.replace("?", literal))
        .collect(Collectors.joining(" UNION ALL "));
  }

  private static String timestamp(Instant time, String zone) {
    DateTimeFormatter format = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSSSSS");
    return "TIMESTAMP '" + format.format(time.atZone(ZoneId.of(zone))) + "'";
  }
}
