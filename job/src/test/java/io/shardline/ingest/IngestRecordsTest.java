package io.shardline.ingest;

import static io.shardline.inputs.InputFolder.gzip;
import static io.shardline.inputs.InputFolder.spans;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.shardline.manifest.Reject;
import io.shardline.primitives.Slice;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;

class IngestRecordsTest extends IngestFixture {
  private static final long MAY_FIRST_MICROS = 1_714_521_600_000_000L;

  @Test
  void filesOfDifferentFormatsGiveTypedRowsWithTimeAndSource() throws Exception {
    Path json =
        folder.write(
            "a.jsonl",
            """
            {"n":1,"time":"2024-05-01T00:00:00Z","http":{"ok":true},"tags":["a"],"tags":2}
            """);
    Path csv = folder.write("b.csv.gz", gzip("n;time;code\n2;2024-05-01 00:00:01;007\n"));

    IngestResult result = ingest(folder.root()).run();

    assertThat(result).isEqualTo(new IngestResult(2, 0, 0, 0, 0, 0, List.of(), 0L));
    assertThat(notes).contains("Taking the time from time.");
    assertThat(rows())
        .extracting(StoredRow::time, StoredRow::values, StoredRow::extra)
        .containsExactlyInAnyOrder(
            tuple(
                MAY_FIRST_MICROS,
                Map.of(
                    "n",
                    1L,
                    "time",
                    "2024-05-01T00:00:00Z",
                    "http.ok",
                    true,
                    "tags",
                    "[\"a\"]",
                    "__source__",
                    json.toString()),
                Map.of("tags#2", "2")),
            tuple(
                MAY_FIRST_MICROS + 1_000_000,
                Map.of(
                    "n",
                    2L,
                    "time",
                    "2024-05-01 00:00:01",
                    "code",
                    "007",
                    "__source__",
                    csv.toString()),
                Map.of()));
  }

  @Test
  void linesThatAreNoRecordsAreKeptVerbatimWithLineAndReason() throws Exception {
    String invalid = "{\"n\":\"é\"}";
    Path file =
        folder.write(
            "a.jsonl", (spans(0, 1) + "\n[1]\n" + invalid + "\n{\"n\":1}\n").getBytes(ISO_8859_1));

    IngestResult result = ingest(file).run();

    assertThat(result).isEqualTo(new IngestResult(2, 2, 0, 1, 0, 0, List.of(), 0L));
    assertThat(storedNumbers()).containsExactly(0L, 1L);
    assertThat(rejects())
        .extracting(Reject::source, Reject::position, Reject::text)
        .containsExactly(
            tuple(file.toString(), 3L, Slice.of("[1]")),
            tuple(file.toString(), 4L, Slice.of(invalid.getBytes(ISO_8859_1))));
    assertThat(rejects().get(0).reason()).contains("not a JSON object");
    assertThat(rejects().get(1).reason()).contains("not valid UTF-8");
  }

  @Test
  void paddedKeysAndSpreadsheetDaysAreKeptAndToldOf() throws Exception {
    ingest(folder.write("clean.csv", "time,trace_id\n1700000000,a\n46027.5, b\n"))
        .key("trace_id")
        .run();
    assertThat(notes).noneMatch(note -> note.contains("blank") || note.contains("1970"));

    ingest(folder.write("typed.csv", "time, trace_id\n46027.5, c\n")).run();

    assertThat(notes)
        .anyMatch(note -> note.contains("trace_id begins with a blank"))
        .anyMatch(note -> note.contains("spreadsheet's days"));
    assertThat(rows())
        .extracting(row -> row.values().get("trace_id"))
        .containsExactlyInAnyOrder("a", " b", " c");
  }

  @Test
  void existingStoreOnlyWarnsOfMissingKeyAndGainsNewColumns() throws Exception {
    ingestStandardInput("").key("trace_id").run();

    ingestStandardInput("{\"n\":1}\n").run();

    assertThat(notes).anyMatch(note -> note.contains("trace_id") && note.contains("empty key"));
    assertThat(rows())
        .extracting(StoredRow::shard, StoredRow::values)
        .containsExactly(tuple(6, Map.of("n", 1L, "__source__", "stdin")));
  }

  @Test
  void emptyInputMakesEmptyStore() throws Exception {
    Path file = folder.write("empty.jsonl", "\n");

    IngestResult result = ingest(file).key("trace_id").run();

    assertThat(result).isEqualTo(new IngestResult(0, 0, 0, 0, 0, 0, List.of(), null));
    assertThat(notes).contains(file + " has no records.");
    assertThat(store().snapshot().definition().policy().keys()).containsExactly("trace_id");
    assertThat(rows()).isEmpty();
  }

  @Test
  void progressEndsAtAllStoredBytesAndRows() throws Exception {
    Path file = folder.write("a.gz", gzip(spans(0, 5_000)));
    List<List<Long>> reports = new ArrayList<>();

    ingest(file)
        .run(
            new IngestListener() {
              @Override
              public void note(String sentence) {}

              @Override
              public boolean wantsProgress() {
                return true;
              }

              @Override
              public void progress(long bytesRead, OptionalLong bytesTotal, long rows) {
                reports.add(List.of(bytesRead, bytesTotal.orElseThrow(), rows));
              }
            });

    assertThat(reports).last().isEqualTo(List.of(Files.size(file), Files.size(file), 5_000L));
  }
}
