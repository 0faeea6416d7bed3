package io.shardline.benchmarks;

import static io.shardline.benchmarks.Encoded.id;
import static io.shardline.benchmarks.Encoded.join;
import static io.shardline.benchmarks.Encoded.list;
import static io.shardline.benchmarks.Encoded.text;
import static io.shardline.benchmarks.Encoded.time;
import static io.shardline.benchmarks.Encoded.varint;

import io.shardline.demo.TraceLogs;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/**
 * Numbered rows, whose numbers say where each belongs. A block is a few requests that share their
 * traces, so a trace comes from several senders. A row's span id is its number.
 */
final class SoakRows {
  static final String TRACE = "trace_id";
  static final String SPAN = "span_id";

  /** The name of the row's block. */
  static final String NAME = "name";

  static final int ROWS_A_REQUEST = 200;
  static final int REQUESTS_A_BLOCK = 4;
  static final int TRACES_A_BLOCK = 40;

  private SoakRows() {}

  static int requestOf(int row) {
    return row / ROWS_A_REQUEST;
  }

  static int traceOf(int row) {
    return requestOf(row) / REQUESTS_A_BLOCK * TRACES_A_BLOCK + row % TRACES_A_BLOCK;
  }

  static IntStream rowsOf(int request) {
    return part(request, ROWS_A_REQUEST);
  }

  static IntStream requestsOf(int block) {
    return part(block, REQUESTS_A_BLOCK);
  }

  static IntStream tracesOf(int block) {
    return part(block, TRACES_A_BLOCK);
  }

  static String idOf(int trace) {
    return TraceLogs.traceId(1, trace);
  }

  static String nameOf(int block) {
    return "block-" + block;
  }

  static int rowOf(String spanId) {
    return (int) HexFormat.fromHexDigitsToLong(spanId) - 1;
  }

  /** An {@code ExportTraceServiceRequest} of OTLP. */
  static Encoded spans(int request) {
    long now = TimeUnit.MILLISECONDS.toNanos(System.currentTimeMillis());
    List<Encoded> spans =
        rowsOf(request)
            .mapToObj(
                row ->
                    join(
                        id(1, "traceId", HexFormat.of().parseHex(idOf(traceOf(row)))),
                        id(2, "spanId", HexFormat.of().parseHex(spanIdOf(row))),
                        text(5, "name", nameOf(request / REQUESTS_A_BLOCK)),
                        time(7, "startTimeUnixNano", now),
                        time(8, "endTimeUnixNano", now + row % 50_000_000)))
            .toList();
    return list(
        1, "resourceSpans", List.of(list(2, "scopeSpans", List.of(list(2, "spans", spans)))));
  }

  /** A {@code LogGroup} of SLS. */
  static Encoded logs(int request) {
    int now = (int) Instant.now().getEpochSecond();
    return list(
        1,
        "Logs",
        rowsOf(request).mapToObj(row -> join(varint(1, "Time", now), contentsOf(row))).toList());
  }

  private static Encoded contentsOf(int row) {
    return list(
        2,
        "Contents",
        List.of(
            content(TRACE, idOf(traceOf(row))),
            content(SPAN, spanIdOf(row)),
            content(NAME, nameOf(requestOf(row) / REQUESTS_A_BLOCK)),
            content("message", "handled a request: session=" + TraceLogs.traceId(2, row))));
  }

  private static Encoded content(String key, String value) {
    return join(text(1, "Key", key), text(2, "Value", value));
  }

  /** OTLP has no span id of zero. */
  private static String spanIdOf(int row) {
    return HexFormat.of().toHexDigits(row + 1L);
  }

  private static IntStream part(int number, int size) {
    return IntStream.range(number * size, (number + 1) * size);
  }
}
