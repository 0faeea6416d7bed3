package io.shardline.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import io.shardline.connector.BatchSql;
import io.shardline.connector.TableOptions;
import io.shardline.testing.Manual;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.test.junit5.MiniClusterExtension;
import org.apache.flink.types.Row;
import org.apache.flink.util.CollectionUtil;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The statements of the manual's SQL page, in their order, in one session. */
class ManualSqlTest {
  @RegisterExtension static final MiniClusterExtension CLUSTER = BatchSql.cluster();

  private static final Pattern SET = Pattern.compile("SET '(.*)' = '(.*)'");

  @Test
  void theExamplesRunAndEachQueryFindsTheRowThatWasInserted(@TempDir Path warehouse) {
    TableEnvironment flink = TableEnvironment.create(EnvironmentSettings.inBatchMode());
    List<List<Row>> results = new ArrayList<>();

    for (String statement :
        String.join("", Manual.page("docs/sql.md").blocks("sql"))
            .replace("/data/stores", warehouse.toString())
            .strip()
            .replaceFirst(";$", "")
            .split(";\\s*", -1)) {
      Matcher set = SET.matcher(statement);
      if (set.matches()) {
        flink.getConfig().set(set.group(1), set.group(2));
      } else {
        List<Row> rows = CollectionUtil.iteratorToList(flink.executeSql(statement).collect());
        if (statement.startsWith("SELECT")) {
          results.add(rows);
        }
      }
    }

    assertThat(results)
        .hasSize(3)
        .allSatisfy(
            rows ->
                assertThat(rows)
                    .singleElement()
                    .extracting(row -> row.getField("message"))
                    .isEqualTo("hello"));
  }

  @Test
  void theOptionsAreThoseOfATable() {
    assertThat(
            Manual.page("docs/sql.md").table("Tables").stream()
                .flatMap(row -> Manual.codeIn(row.get(0)).stream()))
        .containsExactlyInAnyOrderElementsOf(
            TableOptions.optional().stream().map(ConfigOption::key).toList());
  }
}
