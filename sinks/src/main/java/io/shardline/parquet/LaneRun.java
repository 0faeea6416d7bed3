package io.shardline.parquet;

import io.shardline.layout.Lane;
import io.shardline.layout.Policy;
import io.shardline.metadata.Definition;
import io.shardline.metadata.WrittenFile;
import io.shardline.row.BusinessKey;
import io.shardline.row.KeyColumns;
import io.shardline.row.Packet;
import io.shardline.row.Row;
import io.shardline.row.Rows;
import io.shardline.row.Schema;
import io.shardline.storage.IoFailures;
import io.shardline.storage.Storage;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The packets of one lane that will become one file. */
final class LaneRun {
  /** About what sorting allocates for a row. */
  private static final int SORT_BYTES_PER_ROW = 96;

  private record Numbered(Rows rows, long firstNumber) {}

  private static final class Place {
    final byte[] bytes;
    final int offset;
    final long time;
    final long number;

    Place(byte[] bytes, int offset, long time, long number) {
      this.bytes = bytes;
      this.offset = offset;
      this.time = time;
      this.number = number;
    }
  }

  private final Lane lane;
  private final List<Numbered> packets = new ArrayList<>();
  private boolean hashKeyed;
  private long memory;

  LaneRun(Lane lane) {
    this.lane = lane;
  }

  static long memoryOf(Packet packet) {
    return packet.rows().bytes().length + (long) SORT_BYTES_PER_ROW * packet.rows().count();
  }

  Lane lane() {
    return lane;
  }

  long memory() {
    return memory;
  }

  void add(Packet packet, long firstNumber) {
    packets.add(new Numbered(packet.rows(), firstNumber));
    hashKeyed |= packet.hashKeyed();
    memory += memoryOf(packet);
  }

  WrittenFile write(Storage storage, String path, Definition definition) {
    Schema schema = definition.schema();
    Policy policy = definition.epochs().get(lane.epoch());
    Row row = new Row(schema);
    try (OutputStream out = storage.create(path);
        DataFileWriter writer = new DataFileWriter(out, schema, policy)) {
      for (Map.Entry<BusinessKey, List<Place>> rowsOfKey :
          sort(new KeyColumns(schema, policy), row)) {
        for (Place place : rowsOfKey.getValue()) {
          row.pointTo(place.bytes, place.offset);
          writer.add(rowsOfKey.getKey(), row, place.number);
        }
      }
      return writer.finish(path, lane, hashKeyed);
    } catch (IOException e) {
      throw IoFailures.of("write", storage.locate(path), e);
    }
  }

  /** A good key repeats, so grouping first leaves far fewer keys to compare than there are rows. */
  private List<Map.Entry<BusinessKey, List<Place>>> sort(KeyColumns keyColumns, Row row) {
    Map<BusinessKey, List<Place>> byKey = new HashMap<>();
    for (Numbered packet : packets) {
      byte[] bytes = packet.rows().bytes();
      long number = packet.firstNumber();
      for (int offset = 0; offset < bytes.length; offset += row.length()) {
        row.pointTo(bytes, offset);
        byKey
            .computeIfAbsent(keyColumns.of(row), unused -> new ArrayList<>(2))
            .add(new Place(bytes, offset, row.time(), number++));
      }
    }
    Comparator<Place> byTime = Comparator.comparingLong(place -> place.time);
    byKey.values().forEach(places -> places.sort(byTime));
    return byKey.entrySet().stream().sorted(Map.Entry.comparingByKey()).toList();
  }
}
