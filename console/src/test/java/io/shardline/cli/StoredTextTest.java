package io.shardline.cli;

import static io.shardline.cli.Run.json;
import static io.shardline.cli.Run.shardline;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whoever wrote a log line must not get to drive the reader's terminal or spreadsheet. */
class StoredTextTest {
  private static final String CONTROL_BUT_LINE_FEED = "[\\p{Cc}&&[^\\n]]";
  private static final String LINES =
      """
      {"ts":1,"kind":"control","text":"\\u001b[2J\\u009b1m\\u007f\\nnext","\\u001b[1mname":"x"}
      {"ts":2,"kind":"formula","text":"=1+1","number":-5}
      {"ts":3,"kind":"formula","text":"@SUM(A1)"}
      {"ts":4,"kind":"formula","text":"+A1"}
      {"ts":5,"kind":"formula","text":"-A1"}
      \033[2J no record
      """;

  private static Path store;

  @BeforeAll
  static void ingest(@TempDir Path folder) {
    store = folder;
    assertThat(Run.withInput(LINES, "ingest", store, "-").status()).isEqualTo(3);
  }

  @ParameterizedTest
  @ValueSource(strings = {"table", "json", "csv"})
  void controlCharactersOfValuesNamesAndRejectsAreSpelledOut(String output) {
    for (String command : new String[] {"lookup", "rejects"}) {
      assertThat(shardline(command, store, "--output", output).succeeded().out())
          .containsIgnoringCase("\\u001b[2J")
          .doesNotContainPattern(CONTROL_BUT_LINE_FEED);
    }
  }

  @Test
  void controlCharactersOfAQueryResultAreSpelledOut() {
    assertThat(shardline("sql", store, "SELECT * FROM logs WHERE kind = 'control'").out())
        .contains("\\u001b[2J", "\\nnext")
        .hasLineCount(2)
        .doesNotContainPattern(CONTROL_BUT_LINE_FEED);
  }

  @Test
  void controlCharactersThatANoteQuotesAreSpelledOut() {
    assertThat(shardline("lookup", store, "1mname=x").err())
        .contains("\\u001b[1mname")
        .doesNotContainPattern(CONTROL_BUT_LINE_FEED);
  }

  @Test
  void formulasInCsvAreMarkedAsTextButNegativeNumbersAreNot() {
    assertThat(shardline("lookup", store, "kind=formula", "--output", "csv").out())
        .contains(",'=1+1,", ",'@SUM(A1),", ",'+A1,", ",'-A1,", ",-5,");
  }

  @Test
  void jsonGivesEveryValueBackExactly() {
    assertThat(json("lookup", store))
        .extracting("text")
        .containsExactly("\033[2J\2331m\177\nnext", "=1+1", "@SUM(A1)", "+A1", "-A1");
  }
}
