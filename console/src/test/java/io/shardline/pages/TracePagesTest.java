package io.shardline.pages;

import static io.shardline.testing.LogRecord.at;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.shardline.cli.CsvFile;
import io.shardline.cli.MadeUpTraces;
import io.shardline.testing.LogRecord;
import io.shardline.testing.TestStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;

class TracePagesTest extends PageTest {
  private static final Path TRAIN_TICKET =
      Path.of("../../shared/data/nezha/trainticket-2023-01-29");
  private static final String DEEP = "0332e8a2d02288b86ab4eaba33a5cdf6";
  private static final String TWICE = "1d198dbf6c5c17d447368b7f062ec90e";
  private static final String NAMES = ".step .name";
  private static final By WATERFALL = By.className("waterfall");

  private static TestStore store;

  @BeforeAll
  static void makeStore() {
    store = newStore("traced", 4, List.of("trace_id"));
  }

  @Test
  void theListLeadsToATraceThatWorksByKeyboard() {
    newStore("listed", 4, List.of("trace_id"))
        .write(
            span("slow", 0, "a", "", 900),
            span(MARKUP, 10, MARKUP, "", 8),
            span(MARKUP, 11, "db", MARKUP, 0.003),
            span(MARKUP, 1000, "pay", MARKUP, 5, "status.code", "2", MARKUP, MARKUP),
            at(2000, "trace_id", MARKUP, "span_id", "pay", "level", "WARN", "message", MARKUP));
    open("stores/listed/traces");
    browser.awaitText("2 traces", "of 4 groups");
    browser.awaitTexts("td.key", "slow", MARKUP);
    browser.click("Most errors");
    browser.awaitTexts("td.root", "of " + MARKUP + " " + MARKUP, "of a a");
    browser.click("Longest");
    browser.awaitTexts("td.duration", "900 ms", "8 ms");

    browser.click("<script>");
    browser.awaitTexts(NAMES, MARKUP, "db", "pay");
    assertThat(browser.texts(".step .bar")).containsExactly("8 ms", "3 µs", "5 ms");
    assertThat(browser.texts(".step.failed .name")).containsExactly("pay");
    assertThat(browser.texts(".step.log[aria-level='3'] .text")).containsExactly(MARKUP);
    assertThat(ofSpans("getComputedStyle(span.querySelector('.bar')).backgroundColor"))
        .doesNotHaveDuplicates();

    browser.driver.findElement(WATERFALL).sendKeys(Keys.HOME);
    browser.press(Keys.LEFT);
    browser.awaitTexts(".step .badge", "+2", "1 failed");
    browser.click("Next error");
    Browser.retry(
        () -> assertThat(browser.texts(".detail dt, .detail dd")).containsSequence(MARKUP, MARKUP));
    browser.click("Zoom to this span");
    browser.awaitTexts(NAMES, "pay");
    browser.driver.findElement(WATERFALL).sendKeys(Keys.DOWN);
    browser.press(Keys.ENTER);
    Browser.retry(() -> assertThat(browser.texts(".detail dd")).contains("WARN", MARKUP));

    browser.click("Rows in Explore");
    browser.awaitText("4 rows", "Open the trace");
    browser.click("Traces");
    browser.awaitTexts("td.key", MARKUP);
  }

  @Test
  void everyLevelOfADeepTraceIsIndented() {
    store.write(
        IntStream.range(0, 30)
            .mapToObj(n -> span("deep", n, "s" + n, n == 0 ? "root" : "s" + (n - 1), 1))
            .toList());
    open("stores/traced/trace?id=%20deep%20");

    Browser.retry(() -> assertThat(browser.texts(NAMES)).hasSize(30));
    assertThat(indents()).isSorted().doesNotHaveDuplicates();
    assertThat(browser.texts(".mark")).isEmpty();
  }

  @Test
  void repeatsMissingParentsAndEarlyEndsAreMarked() {
    List<LogRecord> once = List.of(span("odd", 0, "a", "", 9), span("odd", 1, "b", "a", 1));
    store.write(once);
    store.write(once);
    store.write(span("odd", 2, "c", "a", -1), span("odd", 3, "d", "gone", 1));
    open("stores/traced/trace?id=odd");

    browser.awaitTexts(NAMES, "a", "b", "c", "d");
    assertThat(browser.texts(".mark"))
        .containsExactly("×2", "×2", "ends before it starts", "parent missing");
    assertThat(ofSpans("span.ariaLevel")).containsExactly("1", "2", "2", "1");
  }

  @Test
  void allOfTenThousandSpansCanBeReachedAndFewAreDrawn() {
    store.write(
        IntStream.range(0, 10_001)
            .mapToObj(
                n ->
                    at(
                        n,
                        "trace_id",
                        "large",
                        "span_id",
                        "s" + n,
                        "parent_id",
                        n == 0 ? "" : "s0",
                        "name",
                        "n" + n))
            .toList());
    open("stores/traced/trace?id=large");
    browser.awaitText("10,001");

    browser.driver.findElement(WATERFALL).sendKeys(Keys.END);
    Browser.retry(() -> assertThat(browser.texts(NAMES)).endsWith("n10000").hasSizeLessThan(100));
    browser.driver.findElement(By.cssSelector(".find input")).sendKeys("n5432");
    browser.click("Next");
    browser.awaitTexts(".step[aria-selected=true] .name", "n5432");
  }

  @Test
  void aStoreWithoutAKeyAndAnUnknownTraceSaySo() {
    newStore("unkeyed", 1, List.of());
    open("stores/unkeyed/traces");
    browser.awaitText("This store has no business key");
    browser.awaitNoText("shardline policy", "--key");

    open("stores/traced/trace?id=%3Cb%3E");
    browser.awaitText("No row of the store has the trace id '<b>'.");
  }

  @Test
  void trainTicketsSpansAreOnceUnderTheirOwnParents() throws IOException {
    assumeTrue(Files.isDirectory(TRAIN_TICKET), "The Nezha data is not in " + TRAIN_TICKET);
    List<Map<String, String>> rows = new ArrayList<>();
    for (String file : List.of("08_58_trace.csv", "08_52_trace.csv.gz", "08_53_trace.csv")) {
      CsvFile.records(TRAIN_TICKET.resolve(file)).stream()
          .filter(row -> List.of(DEEP, TWICE).contains(row.get("TraceID")))
          .forEach(rows::add);
    }
    newStore("train", 4, List.of("TraceID"))
        .write(rows.stream().map(row -> new LogRecord(LogRecord.START, row)).toList());

    open("stores/train/trace?id=" + TWICE);
    Browser.retry(() -> assertThat(browser.texts(".mark")).hasSize(15).containsOnly("×2"));
    assertThat(ofSpans("span.ariaLevel")).containsOnlyOnce("1");

    assertDrawnUnderTheirParents("train", DEEP, rows, 109);
  }

  @Test
  void madeUpSpansAreOnceUnderTheirOwnParents() {
    List<Map<String, String>> rows =
        new MadeUpTraces(1)
            .spans().stream().filter(row -> row.get("TraceID").equals(MadeUpTraces.DEEP)).toList();
    newStore("made-up", 4, List.of("TraceID"))
        .write(rows.stream().map(row -> new LogRecord(LogRecord.START, row)).toList());

    assertDrawnUnderTheirParents("made-up", MadeUpTraces.DEEP, rows, 110);
  }

  private static void assertDrawnUnderTheirParents(
      String name, String trace, List<Map<String, String>> rows, int spans) {
    open("stores/" + name + "/trace?id=" + trace);
    browser.awaitText(Integer.toString(spans));
    Map<String, String> drawn = new HashMap<>();
    Browser.retry(
        () -> {
          ofSpans("`${span.id} ${span.ariaLevel} ${span.querySelector('.name').innerText}`")
              .forEach(span -> drawn.put(span, span.substring(span.indexOf(' ') + 1)));
          browser.driver.executeScript(
              """
              const tree = document.querySelector(".waterfall");
              const before = tree.scrollTop;
              tree.scrollTop += 500;
              if (tree.scrollTop === before) tree.scrollTop = 0;
              """);
          assertThat(drawn).hasSize(spans);
        });
    assertThat(drawn.values())
        .containsExactlyInAnyOrderElementsOf(
            rows.stream()
                .filter(row -> row.get("TraceID").equals(trace))
                .map(row -> levelOf(row, rows) + " " + row.get("OperationName"))
                .toList());
  }

  private static int levelOf(Map<String, String> span, List<Map<String, String>> all) {
    return all.stream()
        .filter(other -> other.get("SpanID").equals(span.get("ParentID")))
        .findFirst()
        .map(parent -> 1 + levelOf(parent, all))
        .orElse(1);
  }

  private static List<Double> indents() {
    return ofSpans("span.querySelector('.text').getBoundingClientRect().left").stream()
        .map(Double::valueOf)
        .toList();
  }

  /** A JavaScript expression of each {@code span} that is drawn. */
  private static List<String> ofSpans(String expression) {
    String script =
        "return [...document.querySelectorAll('.step.span')].map((span) => %s)"
            .formatted(expression);
    return ((List<?>) browser.driver.executeScript(script)).stream().map(String::valueOf).toList();
  }

  private static LogRecord span(
      String trace, long start, String id, String parent, double millis, String... more) {
    Stream<String> fields =
        Stream.of(
            "trace_id",
            trace,
            "span_id",
            id,
            "parent_id",
            parent,
            "name",
            id,
            "service",
            "of " + id,
            "duration_ms",
            Double.toString(millis));
    return at(start, Stream.concat(fields, Arrays.stream(more)).toArray(String[]::new));
  }
}
