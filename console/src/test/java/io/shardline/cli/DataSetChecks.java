package io.shardline.cli;

import static io.shardline.cli.DataSet.LOGS;
import static io.shardline.cli.DataSet.SPANS;
import static io.shardline.cli.Run.json;
import static io.shardline.cli.Run.jsonObject;
import static io.shardline.cli.Run.shardline;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestInstance.Lifecycle;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Ingests a data set, and holds the answers against readers that owe nothing to the product. */
@TestInstance(Lifecycle.PER_CLASS)
abstract class DataSetChecks {
  private static final ObjectMapper JSON = new ObjectMapper();

  DataSet data;
  private Path stores;
  private final Map<String, Map<String, Object>> firstRuns = new HashMap<>();

  /** The folder is empty, for a data set that has to be written first. */
  abstract DataSet dataSet(Path folder) throws IOException;

  @BeforeAll
  void ingestSpansAndLogs(@TempDir Path folder, @TempDir Path stores) throws IOException {
    this.data = dataSet(folder);
    this.stores = stores;
    Stream.of(SPANS, LOGS).forEach(kind -> firstRuns.put(kind, ingest(kind)));
  }

  @ParameterizedTest
  @ValueSource(strings = {SPANS, LOGS})
  void everyRecordIsStoredOnceWithItsFieldsAndItsTime(String kind) throws IOException {
    List<Map<String, String>> records = data.records(kind);
    List<Map<String, Object>> files = json("files", storeOf(kind));

    assertThat(firstRuns.get(kind))
        .containsEntry("rows", records.size())
        .containsEntry("rejected", 0);
    assertThat(files.stream().mapToInt(file -> (int) file.get("rows")).sum())
        .isEqualTo(records.size());
    assertSameItems(
        json("lookup", storeOf(kind)).stream().map(row -> List.of(timeOf(row), asInTheFile(row))),
        records.stream().map(record -> List.of(inMicros(DataSet.timeOf(record)), record)));

    assertThat(ingest(kind))
        .containsEntry("rows", 0)
        .containsEntry("skipped", data.files(kind).size());
    assertThat(json("files", storeOf(kind))).isEqualTo(files);
  }

  @ParameterizedTest
  @ValueSource(strings = {SPANS, LOGS})
  void aTraceComesBackFromOneShard(String kind) throws IOException {
    Path store = storeOf(kind);
    List<Map<String, String>> records = data.records(kind);
    for (String trace : data.traces()) {
      List<Map<String, String>> expected = ofTrace(trace, records);
      String query = "SELECT * FROM logs WHERE TraceID = '" + trace + "'";
      List<Map<String, Object>> found = json("lookup", store, "TraceID=" + trace);

      assertSameItems(found.stream().map(DataSetChecks::asInTheFile), expected.stream());
      assertThat(found).map(DataSetChecks::timeOf).isSorted();
      assertSameItems(
          json("sql", store, query).stream().map(DataSetChecks::asInTheFile), expected.stream());
      assertThat(jsonObject("lookup", store, "TraceID=" + trace, "--explain"))
          .containsAllEntriesOf(
              Map.of("groupsScanned", 1, "groupsTotal", 4, "shardsScanned", 1, "shardsTotal", 8));
      assertThat(shardline("sql", store, "EXPLAIN " + query).out())
          .contains("groups=1/4, shards=1/8");
    }
  }

  @Test
  void spansThatAreReplayedUnderTheirPodAreTheSameRowsPrunedByPod(@TempDir Path byPod)
      throws IOException {
    Path byTrace = storeOf(SPANS);
    assertThat(jsonObject("replay", byTrace, byPod, "--key", "PodName"))
        .containsEntry("rows", data.records(SPANS).size());
    assertSameItems(json("lookup", byPod).stream(), json("lookup", byTrace).stream());
    Object pod = jsonObject("lookup", byPod, "--limit", 1).get("PodName");
    assertThat(jsonObject("lookup", byPod, "PodName=" + pod, "--explain"))
        .containsEntry("groupsScanned", 1)
        .containsEntry("rows", json("lookup", byTrace, "PodName=" + pod).size());
  }

  @Test
  void theErrorsOfOneServiceAreThoseOfTheFilesNewestFirst() throws IOException {
    DataSet.Incident incident = data.incident();
    String query = "PodName:" + incident.pods() + "* ERROR";

    List<Map<String, Object>> found =
        json(
            "search",
            storeOf(LOGS),
            query,
            "--since",
            incident.since(),
            "--until",
            incident.until());

    assertSameItems(found.stream().map(DataSetChecks::asInTheFile), data.errors().stream());
    assertThat(found).map(DataSetChecks::timeOf).isSortedAccordingTo(Comparator.reverseOrder());
  }

  @Test
  void theJsonInTheLogColumnCanBeSearchedByItsFields(@TempDir Path store) throws IOException {
    List<String> expected = new ArrayList<>();
    for (Map<String, String> record : data.records(LOGS)) {
      JsonNode log = JSON.readTree(record.get("Log"));
      if (log.path("stream").asText().equals("stdout")
          && log.path("log").asText().contains("ERROR")) {
        expected.add(log.get("log").asText());
      }
    }
    jsonObject("ingest", store, data.glob(LOGS), "--key", "TraceID", "--parse", "Log");

    assertSameItems(
        json("search", store, "Log.stream=stdout Log.log=*ERROR*", "--limit", 10_000).stream()
            .map(row -> row.get("Log.log")),
        expected.stream());
  }

  @Test
  void everyTraceHasTheRowsDurationAndRootOfItsSpansInTheFiles() throws IOException {
    Map<String, List<Map<String, String>>> traces =
        data.records(SPANS).stream().collect(Collectors.groupingBy(span -> span.get("TraceID")));

    List<Map<String, Object>> lines =
        json("keys", storeOf(SPANS), "--sort", "duration", "--limit", 10_000);

    assertThat(lines).hasSize(traces.size());
    assertThat(lines)
        .map(line -> (Double) line.get("durationMs"))
        .isSortedAccordingTo(Comparator.reverseOrder());
    for (Map<String, Object> line : lines) {
      List<Map<String, String>> spans = traces.get(((List<?>) line.get("key")).get(0).toString());
      long first = micros(spans, "StartTimeUnixNano").min().orElseThrow();
      long last = micros(spans, "EndTimeUnixNano").max().orElseThrow();
      assertThat(line)
          .containsEntry("rows", spans.size())
          .containsEntry("durationMs", (last - first) / 1000.0);
      assertThat(spans)
          .filteredOn(
              span ->
                  spans.stream()
                      .noneMatch(other -> other.get("SpanID").equals(span.get("ParentID"))))
          .extracting("PodName", "OperationName")
          .contains(tuple(line.get("service"), line.get("name")));
    }
  }

  @Test
  void adviceOnTheLogsIsTheTraceIdWhateverItIsCalled(@TempDir Path renamed) throws IOException {
    List<Map<String, Object>> advice = json("advise", data.glob(LOGS));
    assertThat(advice.get(0))
        .containsEntry("keys", List.of("TraceID"))
        .containsEntry("warnings", List.of());
    assertThat(advice)
        .filteredOn("keys", List.of("Container"))
        .singleElement()
        .extracting("warnings")
        .asString()
        .contains("hot value");

    List<String> names = List.copyOf(data.records(LOGS).get(0).keySet());
    String header =
        names.stream().map(name -> "c" + names.indexOf(name)).collect(Collectors.joining(","));
    for (Path file : data.files(LOGS)) {
      Files.writeString(
          Files.createTempFile(renamed, "log", ".csv"),
          CsvFile.text(file).replaceFirst(".*", header));
    }
    assertThat(json("advise", renamed).get(0))
        .containsEntry("keys", List.of("c" + names.indexOf("TraceID")));
  }

  @ParameterizedTest
  @MethodSource("otlpFiles")
  void eachRecordOfAnOtlpDocumentIsARowWithItsOwnTimeAndTrace(
      DataSet.OtlpFile input, @TempDir Path store) throws IOException {
    JsonNode request = JSON.readTree(input.file().toFile());
    List<JsonNode> records =
        Stream.of("spans", "logRecords")
            .flatMap(name -> request.findValues(name).stream())
            .flatMap(JsonNode::valueStream)
            .toList();

    assertThat(jsonObject("ingest", store, input.file(), "--key", input.key()))
        .containsEntry("rows", records.size())
        .containsEntry("untimed", 0);

    assertSameItems(
        json("lookup", store).stream()
            .map(row -> List.of(timeOf(row), row.getOrDefault("trace_id", ""))),
        records.stream()
            .map(
                record ->
                    List.of(
                        timeOfOtlp(record),
                        record.path("traceId").asText().toLowerCase(Locale.ROOT))));
  }

  @ParameterizedTest
  @MethodSource("jsonLines")
  void eachLineOfJsonIsARowWithItsFieldsOrAReject(DataSet.JsonLines input, @TempDir Path store)
      throws IOException {
    List<Map<String, String>> records = new ArrayList<>();
    List<String> broken = new ArrayList<>();
    for (String line : Files.readAllLines(input.file())) {
      if (!line.isBlank()) {
        JsonLine.fields(line).ifPresentOrElse(records::add, () -> broken.add(line));
      }
    }
    assertThat(broken).hasSize(input.broken());

    Run run = shardline("ingest", store, input.file(), "--key", input.key(), "--output", "json");

    assertThat(run.objects())
        .extracting("rows", "rejected")
        .containsExactly(tuple(records.size(), broken.size()));
    assertThat(run.err()).contains("Taking the time from " + input.time());
    assertThat(json("rejects", store))
        .extracting("text")
        .containsExactlyInAnyOrderElementsOf(broken);
    assertSameItems(rowsOf(store).stream(), records.stream());
    List<String> keys =
        records.stream().flatMap(record -> Stream.ofNullable(record.get(input.key()))).toList();
    assertSameItems(
        rowsOf(store, input.key() + "=" + keys.get(0)).stream(),
        records.stream().filter(record -> keys.get(0).equals(record.get(input.key()))));
  }

  List<DataSet.OtlpFile> otlpFiles() {
    return data.otlp();
  }

  List<DataSet.JsonLines> jsonLines() {
    return data.jsonLines();
  }

  static List<Map<String, String>> ofTrace(String trace, List<Map<String, String>> records) {
    return records.stream().filter(record -> record.get("TraceID").equals(trace)).toList();
  }

  private Path storeOf(String kind) {
    return stores.resolve(kind);
  }

  private Map<String, Object> ingest(String kind) {
    return jsonObject("ingest", storeOf(kind), data.glob(kind), "--key", "TraceID");
  }

  private static List<Map<String, String>> rowsOf(Path store, String... pairs) {
    Object[] arguments =
        ArrayUtils.addAll(new Object[] {"lookup", store, "--output", "json"}, (Object[]) pairs);
    return shardline(arguments)
        .succeeded()
        .out()
        .lines()
        .map(line -> asInTheFile(JsonLine.fields(line).orElseThrow()))
        .toList();
  }

  /** Compares as multisets, in linear time, and reports only a few of the differences. */
  private static void assertSameItems(Stream<?> actual, Stream<?> expected) {
    Map<Object, Integer> surplus = new HashMap<>();
    expected.forEach(item -> surplus.merge(item, -1, Integer::sum));
    assertThat(surplus).as("what is expected").isNotEmpty();
    actual.forEach(item -> surplus.merge(item, 1, Integer::sum));
    assertThat(surplus.entrySet().stream().filter(item -> item.getValue() != 0).limit(4))
        .as("items, each with how often it is there too much")
        .isEmpty();
  }

  /** The row's fields as text, without those that the store adds. */
  private static Map<String, String> asInTheFile(Map<String, ?> row) {
    Map<String, String> fields = new HashMap<>();
    row.forEach((name, value) -> fields.put(name, String.valueOf(value)));
    fields.keySet().removeIf(name -> name.startsWith("__"));
    return fields;
  }

  private static Instant timeOf(Map<String, Object> row) {
    return Instant.parse((String) row.get("__time__"));
  }

  private static Instant timeOfOtlp(JsonNode record) {
    long nanos =
        Stream.of("startTimeUnixNano", "timeUnixNano", "observedTimeUnixNano")
            .filter(record::has)
            .mapToLong(name -> record.get(name).asLong())
            .findFirst()
            .orElseThrow();
    return inMicros(Instant.EPOCH.plusNanos(nanos));
  }

  private static Instant inMicros(Instant time) {
    return time.truncatedTo(ChronoUnit.MICROS);
  }

  private static LongStream micros(List<Map<String, String>> spans, String field) {
    return spans.stream().mapToLong(span -> Long.parseLong(span.get(field)) / 1000);
  }
}
