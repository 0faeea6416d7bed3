package io.shardline.cli;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/** Seeded files of JSON, in the shapes that exporters and loggers write. */
final class MadeUpJson {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Instant START = Instant.parse("2025-11-03T14:20:00Z");

  private final Random random;
  private final Path folder;

  MadeUpJson(long seed, Path folder) {
    this.random = new Random(seed);
    this.folder = folder;
  }

  /**
   * Spans for a search engine. Every other line is an action without a key or a time, names have
   * dots and at signs, fields come and go, and a stack trace in triple quotes breaks its line.
   */
  DataSet.JsonLines bulkExport() throws IOException {
    List<String> lines = new ArrayList<>();
    String trace = "";
    int broken = 0;
    for (int number = 0; number < 300; number++) {
      boolean root = number % 12 == 0;
      trace = root ? id() + id() : trace;
      ObjectNode span =
          object(
              "spanId",
              id(),
              "traceId",
              trace,
              "parentSpanId",
              root ? "" : id(),
              "startTime",
              time().toString(),
              "links",
              List.of(),
              "group",
              root ? "lend" : null);
      for (int attribute = 0; attribute < 30; attribute++) {
        if (random.nextInt(1 + attribute) < 2) {
          span.putPOJO(
              "span.attributes.desk@a" + attribute,
              attribute % 3 == 0 ? random.nextInt(600) : Long.toString(random.nextLong(1L << 48)));
        }
      }
      boolean failed = number % 40 == 9;
      span.putPOJO(
          "events",
          failed || root
              ? List.of(
                  object("name", "thrown", "at", object("stack", failed ? "STACK" : "a\n\"b\"")))
              : List.of());
      broken += failed ? 1 : 0;
      lines.add(object("create", object("_id", span.get("spanId"))).toString());
      lines.add(
          span.toString().replace("\"STACK\"", "\"\"\"In \"desk.py\", line 4: no copy\"\"\""));
    }
    return new DataSet.JsonLines(
        Files.write(folder.resolve("bulk.json"), lines), "traceId", "startTime", broken);
  }

  /**
   * A rotated log of a web server. Its time has more digits than a double holds, its key is a
   * nested number, one prefix is both dotted and nested, and headers are arrays under names that
   * vary.
   */
  DataSet.JsonLines accessLog() throws IOException {
    List<String> lines = new ArrayList<>();
    for (int number = 0; number < 200; number++) {
      ObjectNode headers =
          object(
              "Accept",
              List.of("text/*", "*/*;q=0.1"),
              "X-Desk-" + random.nextInt(20),
              List.of("W/\"" + id() + "\""));
      ObjectNode line =
          object(
              "ts",
                  BigDecimal.valueOf(
                          START.getEpochSecond() * 10_000_000 + random.nextInt(1_000_000_000), 7)
                      .stripTrailingZeros(),
              "log.level", number % 9 == 0 ? "warning" : "info",
              "log", object("origin", object("file", object("line", number))),
              "worker",
                  object("pid", 4100 + random.nextInt(8), "thread", random.nextLong(1L << 47)),
              "request",
                  object(
                      "port",
                      Integer.toString(random.nextInt(65_536)),
                      "user",
                      "",
                      "headers",
                      number % 7 == 0 ? object() : headers),
              "took",
                  number % 5 == 0
                      ? BigDecimal.ZERO
                      : BigDecimal.valueOf(1_000_000 + random.nextInt(90_000_000), 9));
      lines.add(line.toString());
    }
    return new DataSet.JsonLines(
        Files.write(folder.resolve("access_log.1"), lines), "worker.pid", "ts", 0);
  }

  /**
   * One request over many lines. Ids are in upper case or empty, bodies are nested, and some
   * records have only an observed time.
   */
  DataSet.OtlpFile otlp() throws IOException {
    List<ObjectNode> records = new ArrayList<>();
    for (int number = 0; number < 40; number++) {
      ObjectNode text = object("stringValue", "GET \"/holds\" " + number);
      records.add(
          object(
              number % 6 == 0 ? "observedTimeUnixNano" : "timeUnixNano",
              Long.toString(ChronoUnit.NANOS.between(Instant.EPOCH, time())),
              "traceId",
              number % 4 == 0 ? "" : (id() + id()).toUpperCase(Locale.ROOT),
              "body",
              number % 3 == 0 ? text : keyValue("body", keyValue("msg", text)),
              "attributes",
              List.of(
                  object("key", "copies", "value", object("intValue", Integer.toString(number))))));
    }
    ObjectNode scope = object("scope", object(), "logRecords", records);
    ObjectNode request =
        object("resourceLogs", List.of(object("resource", object(), "scopeLogs", List.of(scope))));
    return new DataSet.OtlpFile(
        Files.writeString(folder.resolve("export.json"), request.toPrettyString()), "trace_id");
  }

  static ObjectNode object(Object... namesAndValues) {
    ObjectNode object = JSON.createObjectNode();
    for (int index = 0; index < namesAndValues.length; index += 2) {
      object.putPOJO((String) namesAndValues[index], namesAndValues[index + 1]);
    }
    return object;
  }

  private static ObjectNode keyValue(String key, ObjectNode value) {
    return object("kvlistValue", object("values", List.of(object("key", key, "value", value))));
  }

  private String id() {
    return HexFormat.of().toHexDigits(random.nextLong());
  }

  private Instant time() {
    return START.plusNanos(random.nextLong(60_000_000_000L));
  }
}
