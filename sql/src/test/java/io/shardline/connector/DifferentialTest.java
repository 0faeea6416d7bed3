package io.shardline.connector;

import static io.shardline.testing.LogRecord.at;
import static org.assertj.core.api.Assertions.assertThat;

import io.shardline.testing.LogRecord;
import io.shardline.testing.RandomHistory;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.test.junit5.MiniClusterExtension;
import org.apache.flink.types.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Random conditions over a store with a random history, against Flink over the same rows in a plain
 * table.
 */
class DifferentialTest {
  @RegisterExtension static final MiniClusterExtension CLUSTER = BatchSql.cluster();

  private static final int STATEMENTS = 5;
  private static final int CONDITIONS_A_STATEMENT = 20;
  private static final List<String> TEXT_FIELDS = List.of("trace", "trace", "tenant", "http.route");
  private static final List<String> ORDERS = List.of("<", "<=", ">", ">=", "=", "<>");
  private static final DateTimeFormatter SQL_TIME =
      DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss.SSSSSS", Locale.ROOT);

  private static final List<String> DOUBLES =
      List.of(
          "0.0",
          "-0.0",
          "0.1",
          "0.3",
          "0.30000000000000004",
          "0.29999999999999993",
          "-2.5",
          "7",
          "9007199254740992",
          "slow");
  private static final List<String> BOUNDS =
      List.of(
          "0",
          "-0e0",
          "7",
          "-1",
          "7.5",
          "-2.5",
          "0.1",
          "0.3",
          "3e-1",
          "0.30000000000000004",
          "6.99999999999999999",
          "6.99999999999999999999E0",
          "9007199254740993",
          "9223372036854775807",
          "9.223372036854775807e18",
          "CAST(7 AS FLOAT)");
  private static final List<String> PATTERNS =
      List.of(
          "'a%'",
          "'%'",
          "''",
          "'a'",
          "'_'",
          "'a_'",
          "'%2'",
          "'x%x%1'",
          "'%单%'",
          "'订_-%'",
          "'4%2'",
          "'a%a'",
          "'a\\%'",
          "'a!%%' ESCAPE '!'",
          "'a!_%' ESCAPE '!'",
          "'%!!%' ESCAPE '!'",
          "'a\\_%' ESCAPE '\\'",
          "'aa%' ESCAPE 'a'");

  private Random random;
  private RandomHistory history;
  private ZoneId zone;

  @ParameterizedTest(name = "seed {0} in {1}")
  @CsvSource({"1, UTC", "2, Asia/Shanghai", "3, America/St_Johns"})
  void pruningNeverChangesAnAnswer(long seed, ZoneId sessionZone, @TempDir Path folder) {
    random = new Random(seed);
    zone = sessionZone;
    history = new RandomHistory(folder, seed);
    IntStream.range(0, 40).forEach(step -> history.step());
    writeEdgeValues("early");
    history.store().addColumn("http.route:STRING");
    history.store().addColumn("took:DOUBLE");
    writeEdgeValues("late");
    assertThat(history.store().definition().epochs()).hasSizeGreaterThan(2);
    BatchSql sql = new BatchSql(history.store(), zone.getId());
    sql.copyToPlainTable("plain");
    int withRows = 0;
    for (int statement = 0; statement < STATEMENTS; statement++) {
      List<String> conditions =
          Stream.generate(() -> condition(2)).limit(CONDITIONS_A_STATEMENT).toList();
      Map<String, List<String>> expected = idsByCondition(sql, "plain", conditions);
      Map<String, List<String>> found = idsByCondition(sql, "logs", conditions);
      withRows += expected.size();
      assertThat(conditions)
          .filteredOn(condition -> !Objects.equals(found.get(condition), expected.get(condition)))
          .as("the conditions with other rows")
          .isEmpty();
    }
    assertThat(withRows).isGreaterThan(STATEMENTS * CONDITIONS_A_STATEMENT / 2);
  }

  @Test
  void noBoundOrPatternLosesARowAtItsEdge(@TempDir Path folder) {
    history = new RandomHistory(folder, 5);
    history.store().addColumn("took:DOUBLE");
    writeEdgeValues("edge");
    BatchSql sql = new BatchSql(history.store(), "UTC");
    sql.copyToPlainTable("plain");
    List<String> conditions =
        new ArrayList<>(
            List.of(
                "`user` = 6.99999999999999999999E0",
                "CAST(`user` AS DOUBLE) = 6.99999999999999999",
                "`user` >= 9.223372036854775807e18",
                "`user` <= 9007199254740992e0",
                "`user` <> 7.5",
                "took = 0",
                "took <> 0",
                "took >= 0",
                "took < 0",
                "took <= 0.3",
                "took > 0.3",
                "took = 0.30000000000000004",
                "took >= 9007199254740993"));
    PATTERNS.forEach(
        pattern ->
            conditions.addAll(List.of("trace LIKE " + pattern, "trace NOT LIKE " + pattern)));

    assertThat(idsByCondition(sql, "logs", conditions))
        .isEqualTo(idsByCondition(sql, "plain", conditions));
  }

  private void writeEdgeValues(String id) {
    List<String> texts = List.of("a%", "a%b", "a_", "a\\b", "a!", "a\n", "aa", "a", "", "订单-7");
    List<String> longs = List.of("7", "6", "9007199254740993", "9223372036854775807", "07");
    history
        .store()
        .write(
            IntStream.range(0, DOUBLES.size())
                .mapToObj(
                    row ->
                        at(
                            row,
                            "id",
                            id + row,
                            "took",
                            DOUBLES.get(row),
                            "trace",
                            texts.get(row),
                            "user",
                            longs.get(row % longs.size())))
                .toList());
  }

  /** One job for all of them, because a job takes far longer than a condition. */
  private static Map<String, List<String>> idsByCondition(
      BatchSql sql, String table, List<String> conditions) {
    String query =
        IntStream.range(0, conditions.size())
            .mapToObj(
                index ->
                    "SELECT " + index + ", id FROM " + table + " WHERE " + conditions.get(index))
            .collect(Collectors.joining(" UNION ALL "));
    return sql.rows(query).stream()
        .sorted(Comparator.comparing(Row::toString))
        .collect(
            Collectors.groupingBy(
                row -> conditions.get(row.<Integer>getFieldAs(0)),
                Collectors.mapping(row -> row.<String>getFieldAs(1), Collectors.toList())));
  }

  private String condition(int depth) {
    return switch (random.nextInt(depth == 0 ? 9 : 20)) {
      case 0, 1, 2 -> aboutText(pick(TEXT_FIELDS));
      case 3 -> aboutNumber();
      case 4, 5 -> aboutRange(pick(List.of("`user`", "took", "took", "CAST(`user` AS DOUBLE)")));
      case 6, 7 ->
          "`" + pick(TEXT_FIELDS) + pick(List.of("` LIKE ", "` NOT LIKE ")) + pick(PATTERNS);
      case 8 -> aboutTime();
      case 9, 10, 11, 12 -> "(" + condition(depth - 1) + " AND " + condition(depth - 1) + ")";
      case 13, 14, 15 -> "(" + condition(depth - 1) + " OR " + condition(depth - 1) + ")";
      case 16, 17, 18 -> "NOT (" + condition(depth - 1) + ")";
      default ->
          "(("
              + condition(depth - 1)
              + ") IS "
              + pick(List.of("TRUE", "FALSE", "NOT TRUE", "NOT FALSE"))
              + ")";
    };
  }

  private String aboutText(String name) {
    String field = "`" + name + "`";
    return pick(
        List.of(
            field + " = " + text(name),
            text(name) + " = " + field,
            field + " <> " + text(name),
            field + " IN (" + text(name) + ", " + text(name) + ", " + text(name) + ")",
            field + " NOT IN (" + text(name) + ", " + text(name) + ")",
            field + " IS NULL",
            field + " IS NOT NULL",
            field + " IS NOT DISTINCT FROM " + text(name),
            "CAST(" + field + " AS VARCHAR(" + (1 + random.nextInt(4)) + ")) = " + text(name),
            "CAST(" + field + " AS CHAR(2)) = " + text(name),
            field + " BETWEEN " + text(name) + " AND " + text(name),
            "UPPER(" + field + ") = " + text(name),
            "CAST(" + field + " AS VARCHAR(2)) <> " + text(name),
            "`__extra__`['user'] = " + text("user")));
  }

  private String aboutNumber() {
    String number = pick(List.of("0", "7", "42", "-1", "9223372036854775807"));
    return pick(
        List.of(
            "`user` = " + number,
            number + " = `user`",
            "`user` IN (7, " + number + ")",
            "`user` " + pick(ORDERS) + " " + number,
            "`user` IS NULL",
            "`user` NOT IN (7, " + number + ")",
            "CAST(`user` AS STRING) <> " + text("user"),
            "`user` = 42.0",
            "`user` = 7.5",
            "`user` = 4.2e1",
            "CAST(`user` AS STRING) = " + text("user"),
            "CAST(`user` AS INT) = -1",
            "CAST(`user` AS DOUBLE) = " + number,
            "`user` BETWEEN 7 AND 42"));
  }

  private String aboutRange(String field) {
    return pick(
        List.of(
            field + " " + pick(ORDERS) + " " + pick(BOUNDS),
            pick(BOUNDS) + " " + pick(ORDERS) + " " + field,
            field
                + pick(List.of(" BETWEEN ", " NOT BETWEEN "))
                + pick(List.of("-1", "0", "0.3"))
                + " AND "
                + pick(List.of("7", "0.3", "4.2e1")),
            field + " IS NOT NULL"));
  }

  private String aboutTime() {
    Instant time = LogRecord.timeAt(random.nextInt(400));
    String local = "TIMESTAMP '" + SQL_TIME.format(time.atZone(zone)) + "'";
    String order = " " + pick(ORDERS) + " ";
    return pick(
        List.of(
            "`__time__`" + order + local,
            local + order + "`__time__`",
            "`__time__`" + order + "CAST(" + local + " AS TIMESTAMP_LTZ(6))",
            "CAST(`__time__` AS TIMESTAMP(6))" + order + local,
            "CAST(`__time__` AS TIMESTAMP_LTZ(3))"
                + order
                + "TO_TIMESTAMP_LTZ("
                + time.toEpochMilli()
                + ", 3)",
            "CAST(`__time__` AS DATE)" + order + "DATE '2026-01-05'"));
  }

  /**
   * In a list of literals of one length, Flink cuts trailing blanks off before any connector sees
   * them.
   */
  private String text(String field) {
    String value = history.value(field);
    return value.endsWith(" ") ? "CAST('" + value + "' AS STRING)" : "'" + value + "'";
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
