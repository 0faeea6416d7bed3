package io.shardline.connector;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.graph.StreamNode;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * A savepoint knows an insert by its uid, which hashes Flink's own spelling of the types. These are
 * the uids of 1.0.0. If a new Flink spells a type differently, keep the old spelling in the sink:
 * never change a value here.
 */
class InsertUidTest {
  private final StreamExecutionEnvironment flink =
      new StreamExecutionEnvironment().enableCheckpointing(1000);
  private final StreamTableEnvironment sql = StreamTableEnvironment.create(flink);

  @ParameterizedTest(name = "{1} into {0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          c STRING                          | STRING                       | d6122056
          c STRING NOT NULL                 | STRING NOT NULL              | e57c9472
          c STRING                          | VARCHAR(10)                  | 5fb49e0e
          c VARCHAR(10)                     | VARCHAR(10)                  | 5fb49e0e
          c CHAR(3)                         | CHAR(3)                      | 1bb3a3d7
          c INT                             | INT                          | 3395adbe
          c BIGINT                          | INT                          | a4330534
          c BIGINT                          | BIGINT NOT NULL              | 3bcc4954
          c BIGINT                          | BIGINT                       | a4330534
          c DOUBLE                          | DOUBLE                       | cedd7c16
          c DOUBLE                          | DECIMAL(10, 2)               | cedd7c16
          c BOOLEAN                         | BOOLEAN                      | 4ed73277
          `__time__` TIMESTAMP_LTZ(6)       | TIMESTAMP_LTZ(6)             | bba660b7
          `__time__` TIMESTAMP_LTZ(6)       | TIMESTAMP_LTZ(3)             | bba660b7
          `__time__` TIMESTAMP_LTZ(6)       | TIMESTAMP(3)                 | bba660b7
          `__time__` TIMESTAMP_LTZ(6)       | TIMESTAMP_LTZ(3), WATERMARK FOR v AS v | bba660b7
          `__extra__` MAP<STRING, STRING>   | MAP<STRING, STRING>          | 289a59d7
          `__extra__` MAP<STRING, STRING>   | MAP<STRING NOT NULL, STRING> | aaaf973b
          """)
  void ofEachType(String column, String selected, String hash) {
    createTable(column, "");
    sql.executeSql("CREATE TABLE source (v " + selected + ") WITH ('connector' = 'datagen')");

    assertUid("INSERT INTO t SELECT v FROM source", "default_catalog.default_database.t-" + hash);
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          t VALUES ('a', CAST(1 AS BIGINT))                                   | 4f53d456
          t /*+ OPTIONS('ttl' = '30d') */ VALUES ('a', CAST(1 AS BIGINT))     | 4f53d456
          t /*+ OPTIONS('time-field' = 'n') */ VALUES ('a', CAST(1 AS BIGINT)) | d5019b7
          t (trace) VALUES ('a')                                              | 915ac582
          t (n, trace) VALUES (1, 'a')                                        | bbe94964
          """)
  void withHintsAndListsOfColumns(String insert, String hash) {
    createTable("trace STRING, n BIGINT", ", 'key' = 'trace'");

    assertUid("INSERT INTO " + insert, "default_catalog.default_database.t-" + hash);
  }

  @Test
  void inACatalog(@TempDir Path warehouse) {
    sql.executeSql(
        "CREATE CATALOG obs WITH ('type' = 'shardline', 'warehouse' = '" + warehouse + "')");
    sql.useCatalog("obs");
    sql.executeSql("CREATE TABLE t (trace STRING, n BIGINT) WITH ('key' = 'trace')");

    assertUid("INSERT INTO t (trace, n) VALUES ('a', 1)", "obs.default.t-361b5967");
  }

  /** A streaming job adds columns by itself, and must still fit its own savepoint. */
  @Test
  void aListOfColumnsKeepsItsUidWhenTheTableGainsOthers() {
    createTable("trace STRING, n BIGINT", "");
    String insert = "INSERT INTO t (n) VALUES (1)";
    String uid = commitOperatorOf(insert).getTransformationUID();

    sql.executeSql("ALTER TABLE t ADD (twice AS 2 * n FIRST, late DOUBLE AFTER trace)");

    assertThat(commitOperatorOf(insert).getTransformationUID()).isEqualTo(uid);
    assertThat(commitOperatorOf("INSERT INTO t (late) VALUES (1)").getTransformationUID())
        .isNotEqualTo(uid);
  }

  private void createTable(String columns, String moreOptions) {
    sql.executeSql(
        "CREATE TABLE t (%s) WITH ('connector' = 'shardline', 'path' = '/data/spans'%s)"
            .formatted(columns, moreOptions));
  }

  private void assertUid(String insert, String uid) {
    StreamNode commit = commitOperatorOf(insert);

    assertThat(
            requireNonNullElse(
                commit.getUserHash(), InsertUids.hashOf(commit.getTransformationUID())))
        .as("the id of %s, or the other id that it is restored from", commit.getTransformationUID())
        .isEqualTo(InsertUids.hashOf("shardline-" + uid + "-commit"));
  }

  private StreamNode commitOperatorOf(String insert) {
    sql.createStatementSet().addInsertSql(insert).attachAsDataStream();
    return flink.getStreamGraph().getStreamNodes().stream()
        .filter(node -> String.valueOf(node.getTransformationUID()).endsWith("-commit"))
        .findFirst()
        .orElseThrow();
  }
}
