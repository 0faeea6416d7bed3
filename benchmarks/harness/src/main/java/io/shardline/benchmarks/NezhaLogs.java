package io.shardline.benchmarks;

import com.fasterxml.jackson.databind.ObjectMapper;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import io.shardline.demo.TraceLogs;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;

/**
 * The logs of the Nezha data set, repeated with fresh trace ids under the columns of the generated
 * ones. Their rows are long and their traces large.
 */
final class NezhaLogs {
  private final List<NamedCsvRecord> records = new ArrayList<>();

  NezhaLogs(Path folder) throws IOException {
    try (Stream<Path> paths = Files.walk(folder)) {
      for (Path file :
          paths.filter(path -> path.toString().contains("_log.csv")).sorted().toList()) {
        InputStream stored = Files.newInputStream(file);
        try (CsvReader<NamedCsvRecord> csv =
            CsvReader.builder()
                .ofNamedCsvRecord(
                    file.toString().endsWith(".gz") ? new GZIPInputStream(stored) : stored)) {
          csv.forEach(records::add);
        }
      }
    }
  }

  /** Returns the trace ids. */
  List<String> write(Path folder, long rows, int files) throws IOException {
    Files.createDirectories(folder);
    Set<String> traces = new LinkedHashSet<>();
    ObjectMapper json = new ObjectMapper();
    for (int file = 0; file < files; file++) {
      try (BufferedWriter out =
          Files.newBufferedWriter(folder.resolve("logs-" + file + ".jsonl"))) {
        for (long row = rows * file / files; row < rows * (file + 1) / files; row++) {
          NamedCsvRecord record = records.get((int) (row % records.size()));
          String trace =
              TraceLogs.traceId(row / records.size(), record.getField("TraceID").hashCode());
          traces.add(trace);
          out.write(
              json.createObjectNode()
                      .put(
                          "__time__",
                          Instant.EPOCH.plusSeconds(1_700_000_000).plusMillis(row).toString())
                      .put("trace_id", trace)
                      .put("span_id", record.getField("SpanID"))
                      .put("service", record.getField("PodName"))
                      .put("level", record.getField("Container"))
                      .put("tenant_id", record.getField("Node"))
                      .put("duration_ms", record.getField("Log").length())
                      .put(
                          "message",
                          record.getField("Log").replace(record.getField("TraceID"), trace))
                  + "\n");
        }
      }
    }
    return List.copyOf(traces);
  }
}
