package io.shardline.cli;

import static io.shardline.cli.Run.json;
import static io.shardline.cli.Run.jsonObject;
import static io.shardline.cli.Run.shardline;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Public logs and traces that are kept beside the repository, counted here by a reader that owes
 * nothing to the product.
 */
class PublicDataTest {
  private static final Path DATA = Path.of("../../shared/data");
  private static final ObjectMapper JSON = new ObjectMapper();

  @TempDir Path folder;

  @BeforeEach
  void needData() {
    assumeTrue(Files.isDirectory(DATA), "The data is not in " + DATA);
  }

  @ParameterizedTest
  @CsvSource({
    "otlp-proto-examples/trace.json, trace_id",
    "otlp-proto-examples/logs.json, trace_id",
    "otlp-proto-examples/events.json, event_name",
    "otlp-gcp-fixtures/logs_apache_access.json, trace_id",
    "otlp-gcp-fixtures/logs_span_trace_id.json, trace_id"
  })
  void eachRecordOfAnOtlpDocumentIsARowWithItsOwnTime(String file, String key) throws IOException {
    JsonNode request = JSON.readTree(DATA.resolve(file).toFile());
    int records =
        Stream.of("spans", "logRecords")
            .flatMap(name -> request.findValues(name).stream())
            .mapToInt(JsonNode::size)
            .sum();
    assertThat(jsonObject("ingest", folder, DATA.resolve(file), "--key", key))
        .containsEntry("rows", records)
        .containsEntry("untimed", 0);
  }

  @ParameterizedTest
  @CsvSource({
    "opensearch-spans/otel-v1-apm-span-000001.json, traceId, startTime, 0",
    "opensearch-spans/otel-v1-apm-span-000002.json, traceId, startTime, 10",
    "json-loggers/logfile_ecs_log.json, process.pid, @timestamp, 0",
    "json-loggers/logfile_caddy_log.1, request.client_ip, ts, 0"
  })
  void eachLineOfJsonIsARowOrAReject(String file, String key, String time, int broken)
      throws IOException {
    int lines =
        (int)
            Files.readAllLines(DATA.resolve(file)).stream().filter(line -> !line.isBlank()).count();
    Run run = shardline("ingest", folder, DATA.resolve(file), "--key", key, "--output", "json");
    assertThat(run.objects())
        .extracting("rows", "rejected")
        .containsExactly(tuple(lines - broken, broken));
    assertThat(run.err()).contains("Taking the time from " + time);
    assertThat(json("lookup", folder)).hasSize(lines - broken);
  }

  @Test
  void adviceOnTheNezhaLogsIsTheTraceIdWhateverItIsCalled() throws IOException {
    List<Map<String, Object>> advice = json("advise", DATA + "/nezha/*/*_log.csv*");
    assertThat(advice.get(0))
        .containsEntry("keys", List.of("TraceID"))
        .containsEntry("warnings", List.of());
    assertThat(advice)
        .filteredOn("keys", List.of("Container"))
        .singleElement()
        .extracting("warnings")
        .asString()
        .contains("hot value");

    try (Stream<Path> files = Files.walk(DATA.resolve("nezha"))) {
      for (Path file : files.filter(path -> path.toString().contains("_log.csv")).toList()) {
        Files.writeString(
            Files.createTempFile(folder, "log", ".csv"),
            CsvFile.text(file).replaceFirst(".*", "c1,c2,c3,c4,c5,c6,c7,c8"));
      }
    }
    assertThat(json("advise", folder).get(0)).containsEntry("keys", List.of("c6"));
  }
}
