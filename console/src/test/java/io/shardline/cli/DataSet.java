package io.shardline.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Logs and traces as running systems write them.
 *
 * @param systems has a folder for each system, with files named {@code *_trace.csv} and {@code
 *     *_log.csv}, some of them gzipped
 * @param traces ids that have both spans and logs
 * @param incident a service that logged errors
 */
record DataSet(
    Path systems,
    List<String> traces,
    Incident incident,
    List<OtlpFile> otlp,
    List<JsonLines> jsonLines) {
  static final String SPANS = "_trace.csv";
  static final String LOGS = "_log.csv";

  /** The beginning of a service's pod names, and a range of time. */
  record Incident(String pods, Instant since, Instant until) {}

  record OtlpFile(Path file, String key) {}

  /** The fields of its key and its time, and how many of its lines are not JSON. */
  record JsonLines(Path file, String key, String time, int broken) {}

  String glob(String kind) {
    return systems + "/*/*" + kind + "*";
  }

  List<Path> files(String kind) throws IOException {
    try (Stream<Path> paths = Files.walk(systems)) {
      return paths.filter(path -> path.getFileName().toString().contains(kind)).toList();
    }
  }

  List<Map<String, String>> records(String kind) throws IOException {
    List<Map<String, String>> records = new ArrayList<>();
    for (Path file : files(kind)) {
      records.addAll(CsvFile.records(file));
    }
    return records;
  }

  /** The logs of the incident that have the word "error", in any case. */
  List<Map<String, String>> errors() throws IOException {
    return records(LOGS).stream()
        .filter(log -> log.get("PodName").startsWith(incident.pods()))
        .filter(log -> String.join(" ", log.values()).toUpperCase(Locale.ROOT).contains("ERROR"))
        .filter(
            log ->
                !timeOf(log).isBefore(incident.since()) && timeOf(log).isBefore(incident.until()))
        .toList();
  }

  /** Of a span or a log in CSV. */
  static Instant timeOf(Map<String, String> record) {
    String text = record.get("Timestamp");
    return text == null
        ? Instant.EPOCH.plusNanos(Long.parseLong(record.get("StartTimeUnixNano")))
        : Instant.parse(text.endsWith("Z") ? text : text + "Z");
  }
}
