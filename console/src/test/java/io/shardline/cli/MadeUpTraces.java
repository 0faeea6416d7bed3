package io.shardline.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;

/**
 * Seeded spans and container logs of two systems, in CSV files of a minute each. They have what
 * real exports have:
 *
 * <ul>
 *   <li>traces that cross files, that are exported twice, or that lack a parent;
 *   <li>ids that look like numbers, and the word {@code root} in place of a parent;
 *   <li>logs that run backwards, with fractions of any length, or without a zone and then with a
 *       negative number as their other time;
 *   <li>JSON in JSON in a quoted cell, text that is not ASCII, and lines of 16 KB.
 * </ul>
 */
public final class MadeUpTraces {
  /** A trace of over 100 spans, whose id reads as a number with an exponent. */
  public static final String DEEP = "0041827365500918273645509182e107";

  private static final Instant START = Instant.parse("2025-11-03T14:20:00Z");
  static final DataSet.Incident INCIDENT =
      new DataSet.Incident("lib-loans", START.plusSeconds(30), START.plusSeconds(150));

  private static final int TRACES_A_SYSTEM = 150;
  private static final int MINUTES = 3;
  private static final long MINUTE_NANOS = 60_000_000_000L;
  private static final List<String> SERVICES =
      List.of("portal", "loans", "loan-rules", "shelves", "fines", "members");
  private static final List<String> OPERATIONS =
      List.of("/**", "HTTP PUT", "SELECT lib.copy", "/v3/titles/{isbn}", "lib.Shelves/Locate.");
  private static final List<String> MESSAGES =
      List.of(
          "[renew][copy=Copy(id=77, shelves=[east, annex], due=null)]",
          "借阅记录：已续借",
          "reader \"O'Neil, Zoë\" has 3 holds; path=C:\\spool\\",
          "no errors, 0 retries\t100%");

  private record Span(String trace, String id, String parent, String pod, long start, long end) {}

  private final Random random;
  private final Map<String, List<Map<String, String>>> files = new TreeMap<>();

  public MadeUpTraces(long seed) {
    random = new Random(seed);
    addSystem("lib", START);
    addSystem("kiosk", START.minus(Duration.ofDays(160)));
  }

  /** Each by the names of its columns. */
  public List<Map<String, String>> spans() {
    return files.entrySet().stream()
        .filter(file -> file.getKey().contains(DataSet.SPANS))
        .flatMap(file -> file.getValue().stream())
        .toList();
  }

  void writeTo(Path folder) throws IOException {
    for (Map.Entry<String, List<Map<String, String>>> file : files.entrySet()) {
      Path path = folder.resolve(file.getKey());
      Files.createDirectories(path.getParent());
      List<Map<String, String>> rows = file.getValue();
      try (OutputStream stored = Files.newOutputStream(path);
          OutputStream out =
              file.getKey().endsWith(".gz") ? new GZIPOutputStream(stored) : stored) {
        String text =
            Stream.concat(Stream.of(rows.get(0).keySet()), rows.stream().map(Map::values))
                .map(MadeUpTraces::csvLine)
                .collect(Collectors.joining());
        out.write(text.getBytes(UTF_8));
      }
    }
  }

  private void addSystem(String system, Instant start) {
    long first = ChronoUnit.NANOS.between(Instant.EPOCH, start);
    for (int number = 0; number < TRACES_A_SYSTEM; number++) {
      boolean deep = number == 0 && start.equals(START);
      long begin =
          first + (deep ? MINUTE_NANOS - 5_000_000 : random.nextLong(MINUTES * MINUTE_NANOS));
      List<Span> spans =
          trace(system, deep ? DEEP : id() + id(), begin, deep ? 110 : 2 + random.nextInt(30));
      if (number % 20 == 7) {
        spans.remove(0);
      }
      for (Span span : spans) {
        int minute = (int) ((span.start() - first) / MINUTE_NANOS);
        Map<String, String> row = spanRow(span);
        Map<String, String> log = logRow(span, system);
        for (int copy = 0; copy < (number % 15 == 4 ? 2 : 1); copy++) {
          file(system, minute + copy, DataSet.SPANS).add(row);
          file(system, minute + copy, DataSet.LOGS).add(0, log);
        }
      }
    }
  }

  private List<Map<String, String>> file(String system, int minute, String kind) {
    return files.computeIfAbsent(
        system + "/" + minute + kind + (minute % 2 == 0 ? ".gz" : ""), unused -> new ArrayList<>());
  }

  /** A child may outlast its parent. Only a root starts on a whole millisecond. */
  private List<Span> trace(String system, String trace, long begin, int size) {
    List<Span> spans = new ArrayList<>();
    while (spans.size() < size) {
      Span parent =
          spans.isEmpty()
              ? null
              : spans.get(spans.size() - 1 - random.nextInt(Math.min(6, spans.size())));
      long start =
          parent == null
              ? begin - begin % 1_000_000
              : parent.start() + 1000 + random.nextInt(2_000_000);
      String pod = system + "-" + pick(SERVICES) + "-5c7d9b-" + pick(List.of("x2k", "m8q"));
      spans.add(
          new Span(
              trace,
              id(),
              parent == null ? "root" : parent.id(),
              pod,
              start,
              start + random.nextInt(300_000_000)));
    }
    return spans;
  }

  private Map<String, String> spanRow(Span span) {
    return row(
        "StartTimeUnixNano", span.start(),
        "EndTimeUnixNano", span.end(),
        "TraceID", span.trace(),
        "ParentID", span.parent(),
        "SpanID", span.id(),
        "OperationName", pick(OPERATIONS),
        "PodName", span.pod());
  }

  private Map<String, String> logRow(Span span, String system) {
    boolean failed = random.nextInt(12) == 0;
    Instant time = Instant.EPOCH.plusNanos(span.start());
    boolean zoneless = failed && random.nextInt(4) == 0;
    String stamp =
        zoneless
            ? time.truncatedTo(ChronoUnit.MILLIS).toString().replace("Z", "")
            : time.toString().replaceFirst("(\\.\\d+?)0+Z", "$1Z");
    String level = failed ? "ERROR" : "INFO";
    String message =
        "span "
            + span.id()
            + " "
            + pick(MESSAGES)
            + (random.nextInt(200) == 0 ? " Hold(id=5, \"état\")".repeat(800) : "");
    String line =
        system.equals("lib")
            ? level + " l.c.[.[Desk]#88 " + message
            : MadeUpJson.object("severity", level.toLowerCase(Locale.ROOT), "text", message)
                .toString();
    return row(
        "Container",
        random.nextInt(10) == 0 ? "proxy" : "main",
        "Timestamp",
        stamp,
        "TraceID",
        span.trace(),
        "SpanID",
        span.id(),
        "TimeUnixNano",
        zoneless ? -4_000_000_000_000_000_007L : span.start(),
        "Node",
        "10.4.0." + random.nextInt(3),
        "PodName",
        span.pod(),
        "Log",
        MadeUpJson.object(
            "stream",
            random.nextInt(8) == 0 ? "stderr" : "stdout",
            "log",
            line + "\n",
            "time",
            time.toString()));
  }

  /** Some have only decimal digits, or read as a number with an exponent. */
  private String id() {
    String hex = HexFormat.of().toHexDigits(random.nextLong());
    String digits = hex.replaceAll("[a-f]", "0");
    return pick(
        List.of(hex, hex, hex, digits, digits.substring(0, 13) + "e" + digits.substring(14)));
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static Map<String, String> row(Object... namesAndValues) {
    Map<String, String> row = new LinkedHashMap<>();
    for (int index = 0; index < namesAndValues.length; index += 2) {
      row.put((String) namesAndValues[index], namesAndValues[index + 1].toString());
    }
    return row;
  }

  private static String csvLine(Collection<String> cells) {
    return cells.stream()
        .map(cell -> cell.contains("\"") ? '"' + cell.replace("\"", "\"\"") + '"' : cell)
        .collect(Collectors.joining(",", "", "\n"));
  }
}
