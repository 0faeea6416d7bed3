package io.shardline.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.shardline.demo.TraceLogs;
import io.shardline.formats.Dialect;
import io.shardline.formats.Frame;
import io.shardline.formats.RecordParser;
import io.shardline.metadata.Definition;
import io.shardline.metadata.Delivery;
import io.shardline.metadata.StoreRequest;
import io.shardline.metadata.Traffic;
import io.shardline.metadata.WriterState;
import io.shardline.metadata.WrittenFile;
import io.shardline.parquet.LaneBuffers;
import io.shardline.row.Column;
import io.shardline.row.ColumnType;
import io.shardline.row.NoRecordException;
import io.shardline.row.Packer;
import io.shardline.row.RawRecord;
import io.shardline.row.RowBuilder;
import io.shardline.row.RowRules;
import io.shardline.row.Text;
import io.shardline.store.FileNames;
import io.shardline.store.Store;
import io.shardline.store.StreamWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.commons.lang3.function.Failable;

/**
 * A store of the generated logs that is written by the job's own parts, without Flink, and so under
 * any clock.
 */
final class LineStore {
  private static final long BUFFER_BYTES = 160L << 20;
  private static final int LINES_A_BATCH = 500;

  private final Store store;
  private final Definition definition;
  private final String id;
  private final StreamWriter writer;
  private long sequence;

  LineStore(Store store) {
    List<Column> columns = new ArrayList<>();
    Stream.of("trace_id", "span_id", "service", "level", "tenant_id", "message")
        .forEach(name -> columns.add(Column.declared(name, ColumnType.STRING)));
    columns.add(Column.declared("duration_ms", ColumnType.BIGINT));
    this.store = store;
    this.definition =
        store
            .create(
                StoreRequest.keyedBy(ShardlineRound.KEY)
                    .creation(UUID.randomUUID().toString(), columns))
            .definition();
    this.id = store.newWriterId();
    this.writer = StreamWriter.start(store, WriterState.initial(id), List.of());
  }

  static List<String> generate(Path folder, int rows) throws IOException {
    new TraceLogs(1).write(folder, rows, 1);
    return Files.readAllLines(folder.resolve("traces-0.jsonl"));
  }

  static String traceOf(String line) {
    String name = "\"" + ShardlineRound.KEY + "\":\"";
    int start = line.indexOf(name) + name.length();
    return line.substring(start, line.indexOf('"', start));
  }

  /** Writes the files, and returns how many milliseconds their commit then took. */
  double commit(List<String> lines) throws InterruptedException, NoRecordException {
    Delivery delivery = write(lines, new FileNames(id, ++sequence));
    long start = System.nanoTime();
    writer.prepare(sequence, delivery);
    writer.commitThrough(sequence);
    return Figures.millisSince(start);
  }

  private Delivery write(List<String> lines, FileNames names)
      throws InterruptedException, NoRecordException {
    List<WrittenFile> files = new ArrayList<>();
    Map<Integer, Long> numbered = new HashMap<>();
    RecordParser parser = Dialect.JSON_LINES.newParser();
    RowBuilder rows = new RowBuilder(definition.schema(), RowRules.DEFAULTS);
    RawRecord record = new RawRecord();
    try (LaneBuffers buffers =
        new LaneBuffers(store.storage(), version -> definition, names, BUFFER_BYTES, files::add)) {
      Packer packer =
          new Packer(
              definition.schema(),
              definition.policy(),
              definition.routes(0),
              definition.version(),
              hash -> false,
              packet -> {
                long count = packet.rows().count();
                Failable.run(
                    () ->
                        buffers.add(
                            packet,
                            numbered.merge(packet.lane().shard(), count, Long::sum) - count));
              });
      for (int line = 0; line < lines.size(); line++) {
        byte[] bytes = lines.get(line).getBytes(UTF_8);
        parser.parse(bytes, Frame.ofMessage(bytes, line), record);
        rows.add(record, Text.of("logs"), 0);
        if (line % LINES_A_BATCH == 0 || line == lines.size() - 1) {
          packer.add(rows.drain(), 0);
        }
      }
      packer.flush();
      buffers.flush();
    }
    return Delivery.ofFiles(files, Traffic.NONE);
  }
}
