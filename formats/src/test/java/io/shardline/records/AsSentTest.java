package io.shardline.records;

import static io.shardline.records.TestRecords.schema;
import static io.shardline.records.TestRecords.stored;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import io.shardline.formats.Decoding;
import io.shardline.formats.FormatRules;
import io.shardline.formats.Frame;
import io.shardline.formats.LogGroupWriter;
import io.shardline.formats.LogService;
import io.shardline.formats.Records;
import io.shardline.formats.StoredLog;
import io.shardline.primitives.Slice;
import io.shardline.schema.Schema;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AsSentTest {
  private static final Schema SCHEMA = schema("price:DOUBLE", "level:STRING");

  @ParameterizedTest
  @ValueSource(strings = {"log", "absent"})
  void aLogIsGivenBackAsSentWhetherOrNotAnotherContentIsParsed(String parsed) {
    List<Map.Entry<String, String>> sent =
        List.of(entry("price", "12.50"), entry("LEVEL", "warn"), entry("log", "{\"a\":1}"));

    TestRecords.Stored row = rowOf(sent, parsed);

    Map<String, Object> fields = new HashMap<>(row.values());
    fields.putAll(row.extra());
    assertThat(AsSent.restore(fields))
        .containsExactlyInAnyOrder(
            sent.get(0), sent.get(1), parsed.equals("log") ? entry("log.a", "1") : sent.get(2));
  }

  private static TestRecords.Stored rowOf(List<Map.Entry<String, String>> contents, String parsed) {
    LogGroupWriter writer = new LogGroupWriter(LogService.TLS, 1);
    writer.add(new StoredLog(Instant.ofEpochSecond(1_700_000_000), Map.of(), List.of(), contents));
    byte[] request = writer.finish().copy().array();
    FormatRules rules = new FormatRules(null, null, null, List.of(parsed), null, null);
    List<TestRecords.Stored> rows = new ArrayList<>();
    new Records(new Decoding(rules, "UTF-8", false).ofMessages())
        .read(
            request,
            new Frame(0, request.length, 0, Frame.Kind.TLS_LOGS),
            new Records.Listener() {
              @Override
              public void take(RawRecord record) throws NoRecordException {
                rows.add(stored(SCHEMA, record));
              }

              @Override
              public void reject(Frame frame, Slice text, String reason) {
                throw new AssertionError(reason);
              }
            });
    assertThat(rows).hasSize(1);
    return rows.get(0);
  }
}
