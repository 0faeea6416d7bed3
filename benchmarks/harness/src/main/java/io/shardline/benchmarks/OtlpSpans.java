package io.shardline.benchmarks;

import static io.shardline.benchmarks.Encoded.id;
import static io.shardline.benchmarks.Encoded.int64;
import static io.shardline.benchmarks.Encoded.join;
import static io.shardline.benchmarks.Encoded.list;
import static io.shardline.benchmarks.Encoded.message;
import static io.shardline.benchmarks.Encoded.text;
import static io.shardline.benchmarks.Encoded.time;
import static io.shardline.benchmarks.Encoded.varint;

import io.shardline.primitives.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Makes requests with the spans of web services, each in both of OTLP's encodings. */
final class OtlpSpans {
  private static final long FIRST_NANOS = 1_767_600_000_000_000_000L;
  private static final long NANOS_AN_HOUR = 3_600_000_000_000L;
  private static final int SPANS_A_TRACE = 10;

  private OtlpSpans() {}

  /** Spans with 8 attributes. */
  static Encoded request(int spans, Random random) {
    return request(spans, 0, random);
  }

  /** Spans with 30 attributes. */
  static Encoded wideRequest(int spans, Random random) {
    return request(spans, 22, random);
  }

  private static Encoded request(int spans, int moreAttributes, Random random) {
    List<Encoded> records = new ArrayList<>();
    while (records.size() < spans) {
      byte[] trace = randomBytes(16, random);
      byte[] parent = randomBytes(8, random);
      long start = FIRST_NANOS + random.nextLong(NANOS_AN_HOUR);
      for (int span = 0; span < SPANS_A_TRACE; span++) {
        byte[] id = randomBytes(8, random);
        records.add(span(trace, id, parent, start + span * 100_000L, moreAttributes, random));
        parent = id;
      }
    }
    int service = random.nextInt(20);
    Encoded resource =
        list(
            1,
            "attributes",
            List.of(
                attribute("service.name", "service-" + service),
                attribute("host.name", "node-" + service % 7),
                attribute("telemetry.sdk.language", "java")));
    Encoded scope =
        join(message(1, "scope", text(1, "name", "http-server")), list(2, "spans", records));
    return list(
        1,
        "resourceSpans",
        List.of(join(message(1, "resource", resource), list(2, "scopeSpans", List.of(scope)))));
  }

  private static Encoded span(
      byte[] trace, byte[] id, byte[] parent, long start, int moreAttributes, Random random) {
    String route = "/api/v1/items/" + random.nextInt(40);
    boolean failed = random.nextInt(50) == 0;
    return join(
        id(1, "traceId", trace),
        id(2, "spanId", id),
        id(4, "parentSpanId", parent),
        text(5, "name", "GET " + route),
        varint(6, "kind", 2 + random.nextInt(2)),
        time(7, "startTimeUnixNano", start),
        time(8, "endTimeUnixNano", start + random.nextInt(50_000_000)),
        list(
            9,
            "attributes",
            Lists.concat(
                List.of(
                    attribute("http.request.method", "GET"),
                    attribute("http.route", route),
                    attribute("url.path", route + "/" + random.nextInt(100_000)),
                    attribute("client.address", "10.0." + random.nextInt(256) + ".7"),
                    attribute("thread.name", "worker-" + random.nextInt(16)),
                    attribute("http.response.status_code", failed ? 500 : 200),
                    attribute("http.response.body.size", random.nextInt(20_000)),
                    attribute("server.port", 8080)),
                IntStream.range(0, moreAttributes)
                    .mapToObj(number -> ofApplication(number, random))
                    .toList())),
        message(15, "status", varint(3, "code", failed ? 2 : 1)));
  }

  /** Most have a few values, some have thousands, and every fourth is a number. */
  private static Encoded ofApplication(int number, Random random) {
    String name = "app.attribute_" + number;
    int value = random.nextInt(number % 7 == 0 ? 50_000 : 2 + number);
    return number % 4 == 0
        ? attribute(name, value)
        : attribute(name, "value-" + number + "-" + value);
  }

  private static Encoded attribute(String key, String value) {
    return join(text(1, "key", key), message(2, "value", text(1, "stringValue", value)));
  }

  private static Encoded attribute(String key, long value) {
    return join(text(1, "key", key), message(2, "value", int64(3, "intValue", value)));
  }

  private static byte[] randomBytes(int count, Random random) {
    byte[] bytes = new byte[count];
    random.nextBytes(bytes);
    return bytes;
  }
}
