package io.shardline.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The checks on public logs and traces, which are kept beside the repository. */
class PublicDataTest extends DataSetChecks {
  private static final Path DATA = Path.of("../../shared/data");
  private static final String SHORT_TRACE = "04c87ec97bae041b1b15b3c7676a43cc";
  private static final String LONG_TRACE = "0d2e016a65a1a2978b55ea2a09822742";

  @Override
  DataSet dataSet(Path folder) {
    assumeTrue(Files.isDirectory(DATA), "The data is not in " + DATA);
    return new DataSet(
        DATA.resolve("nezha"),
        List.of(SHORT_TRACE, LONG_TRACE),
        new DataSet.Incident(
            "ts-basic-service",
            Instant.parse("2023-01-29T08:40:00Z"),
            Instant.parse("2023-01-29T09:10:00Z")),
        List.of(
            otlp("otlp-proto-examples/trace.json", "trace_id"),
            otlp("otlp-proto-examples/logs.json", "trace_id"),
            otlp("otlp-proto-examples/events.json", "event_name"),
            otlp("otlp-gcp-fixtures/logs_apache_access.json", "trace_id"),
            otlp("otlp-gcp-fixtures/logs_span_trace_id.json", "trace_id")),
        List.of(
            lines("opensearch-spans/otel-v1-apm-span-000001.json", "traceId", "startTime", 0),
            lines("opensearch-spans/otel-v1-apm-span-000002.json", "traceId", "startTime", 10),
            lines("json-loggers/logfile_ecs_log.json", "process.pid", "@timestamp", 0),
            lines("json-loggers/logfile_caddy_log.1", "request.client_ip", "ts", 0)));
  }

  @ParameterizedTest
  @CsvSource({"_trace.csv, 68770, 50, 400", "_log.csv, 43143, 51, 222"})
  void theSecondOpinionHasTheKnownCounts(
      String kind, int rows, int shortTraceRows, int longTraceRows) throws IOException {
    List<Map<String, String>> records = data.records(kind);
    assertThat(records.size()).isEqualTo(rows);
    assertThat(ofTrace(SHORT_TRACE, records)).hasSize(shortTraceRows);
    assertThat(ofTrace(LONG_TRACE, records)).hasSize(longTraceRows);
    assertThat(data.errors()).hasSize(36);
  }

  private static DataSet.OtlpFile otlp(String file, String key) {
    return new DataSet.OtlpFile(DATA.resolve(file), key);
  }

  private static DataSet.JsonLines lines(String file, String key, String time, int broken) {
    return new DataSet.JsonLines(DATA.resolve(file), key, time, broken);
  }
}
