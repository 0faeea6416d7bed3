package io.shardline.find;

import static io.shardline.predicate.Condition.equal;
import static io.shardline.testing.Conditions.all;
import static io.shardline.testing.LogRecord.at;
import static org.assertj.core.api.Assertions.assertThat;

import io.shardline.deadline.Deadline;
import io.shardline.inbox.InboxWriter;
import io.shardline.option.Caller;
import io.shardline.predicate.Condition;
import io.shardline.predicate.QueryParser;
import io.shardline.primitives.Slice;
import io.shardline.received.ReceivedRequest;
import io.shardline.scan.QueryRunner;
import io.shardline.store.Store;
import io.shardline.testing.TestStore;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HintsTest {
  private static Hints hints;

  @BeforeAll
  static void writeStore(@TempDir Path folder) {
    TestStore store = new TestStore(folder, 4, List.of("TraceID"), "level:STRING", "unused:BIGINT");
    store.write(
        at(0, "TraceID", "plain", "level", "INFO", "region", "eu"),
        at(1, "TraceID", "000000000000beef", "level", "INFO"),
        at(2, "TraceID", "04c87ec97bae041b1b15b3c7676a43cc", "level", "abc"));
    hints =
        new QueryRunner(store.store()).run(store.store().snapshot(), Deadline.none(), Hints::new);
  }

  @ParameterizedTest
  @CsvSource({"trace_id, TraceID", "regoin, region"})
  void anUnknownFieldIsNamedWithTheNearestOne(String asked, String nearest) {
    assertThat(aboutLookup(equal(asked, "x")))
        .containsExactly(
            "No row of the store has the field " + asked + "; did you mean " + nearest + "?");
  }

  @ParameterizedTest
  @CsvSource({
    "04C87EC97BAE041B1B15B3C7676A43CC, 04c87ec97bae041b1b15b3c7676a43cc",
    "4c87ec97bae041b1b15b3c7676a43cc, 04c87ec97bae041b1b15b3c7676a43cc",
    "BEEF, 000000000000beef",
    "' 000000000000beef ', 000000000000beef"
  })
  void aHexKeyThatExistsInLowerCaseOrPaddedIsNamedInThatForm(String asked, String stored) {
    assertThat(aboutLookup(equal("TraceID", asked)))
        .containsExactly(
            "Nothing has TraceID=" + asked + ", but there are rows with TraceID=" + stored + ".");
  }

  @ParameterizedTest
  @CsvSource({"TraceID, FACE", "TraceID, not-hex", "level, ABC", "LEVEL, x", "region, us"})
  void aValueThatIsSimplyAbsentGetsNoHint(String field, String value) {
    assertThat(aboutLookup(equal(field, value))).isEmpty();
  }

  @Test
  void anotherFormIsNamedOnlyIfItMeetsTheRestOfTheCondition() {
    assertThat(aboutLookup(all(equal("TraceID", "BEEF"), equal("level", "INFO")))).hasSize(1);
    assertThat(aboutLookup(all(equal("TraceID", "BEEF"), equal("level", "WARN")))).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "level=*ERROR*",
        "level!=INFO",
        "ms>=5",
        "level=INFO and region=eu",
        "level=INFO region=eu",
        "pod:a level=INFO"
      })
  void aLookUpThatLooksLikeAQueryPointsToSearch(String pair) {
    assertThat(hints.aboutLookup(List.of(pair), equal("level", "x"), Caller.COMMAND_LINE))
        .singleElement()
        .asString()
        .contains(pair, "'shardline search'");
  }

  @ParameterizedTest
  @ValueSource(strings = {"level=disk full", "url=http://host/a?b=c"})
  void anOrdinaryValueDoesNot(String pair) {
    assertThat(hints.aboutLookup(List.of(pair), equal("level", "x"), Caller.COMMAND_LINE))
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "level=INFO regoin:e*|No row of the store has the field regoin; did you mean region?",
        "unused>5|No row of the store has the field unused.",
        "TraceID=BEEF|Nothing has TraceID=BEEF, but there are rows with TraceID=000000000000beef."
      })
  void aQueryGetsTheLikelyReason(String query, String hint) {
    assertThat(hints.aboutQuery(QueryParser.parse(query))).containsExactly(hint);
  }

  @Test
  void aStoreWithoutRowsSaysSoAndBlamesNoField(@TempDir Path folder) {
    Store store = new TestStore(folder, 1, List.of("trace")).store();
    Hints empty = new QueryRunner(store).run(store.snapshot(), Deadline.none(), Hints::new);
    Condition query = equal("name", "x");
    assertThat(empty.aboutLookup(List.of(), query, Caller.COMMAND_LINE))
        .containsExactly("The store has no rows.");

    new InboxWriter(store.storage(), InstantSource.system(), Long.MAX_VALUE, Runnable::run)
        .append(ReceivedRequest.Content.JSON_RECORDS, null, Slice.of("{}"))
        .join();

    assertThat(empty.aboutEmptyAnswer(query, Condition.always()))
        .singleElement()
        .asString()
        .contains("waits in its inbox");
  }

  private static List<String> aboutLookup(Condition condition) {
    return hints.aboutLookup(List.of(), condition, Caller.COMMAND_LINE);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "level='INFO'",
        "level==INFO",
        "level=~IN",
        "level:[1 TO 5]",
        "level=INFO && region=eu",
        "a || b",
        "level in (INFO,WARN)",
        "'two words'",
        "-INFO"
      })
  void theSyntaxOfOtherLanguagesIsSaidToBeText(String query) {
    assertThat(hints.aboutQuery(QueryParser.parse(query)))
        .singleElement()
        .asString()
        .contains("was sought as text");
  }

  @Test
  void aRangeOfTimeBesideAllRowsIsAnsweredWithTheirs() {
    assertThat(hints.aboutTimes(Condition.since(Instant.parse("2100-01-01T00:00:00Z"))))
        .get()
        .asString()
        .startsWith("The store has no rows in this range of time");
    assertThat(hints.aboutTimes(Condition.always())).isEmpty();
  }
}
