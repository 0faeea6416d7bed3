package io.shardline.parquet.reader;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.shardline.manifest.CommitIndex;
import io.shardline.parquet.Footer;
import io.shardline.parquet.HashKeyBlock;
import io.shardline.schema.Column;
import io.shardline.schema.ColumnType;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/**
 * The footer, page indexes and bloom filters of one file. Each column's are parsed when first
 * needed. Thread-safe.
 */
final class FileIndex {
  private final byte[] bytes;
  private final List<KeyValue> properties;
  private final long start;
  private final List<RowGroup> rowGroups;
  private final Map<List<String>, Integer> positions = new HashMap<>();
  private final Map<String, ColumnType> types = new HashMap<>();
  private final Map<List<String>, ColumnPages> columns = new ConcurrentHashMap<>();

  /** The bytes are those from {@code start} to the end of the file. */
  FileIndex(byte[] bytes, long start) throws IOException {
    this.bytes = bytes;
    this.start = start;
    FileMetaData footer = Footer.read(bytes);
    this.rowGroups = footer.getRow_groups();
    this.properties = requireNonNullElse(footer.getKey_value_metadata(), List.of());
    for (ColumnChunk chunk : rowGroups.get(0).getColumns()) {
      List<String> path = chunk.getMeta_data().getPath_in_schema();
      positions.put(path, positions.size());
      if (path.size() == 1) {
        types.put(path.get(0), typeOf(chunk.getMeta_data().getType()));
      }
    }
  }

  CommitIndex commitIndex() throws IOException {
    return Footer.commitIndexIn(properties);
  }

  /**
   * Where the file's {@link HashKeyBlock} starts, if it has one. It ends where the index starts.
   */
  OptionalLong hashKeysStart() {
    return HashKeyBlock.startIn(properties);
  }

  long weight() {
    return weightOf(bytes.length);
  }

  /** About the heap that an index of so many stored bytes takes once all of it is parsed. */
  static long weightOf(long storedBytes) {
    return 6 * storedBytes;
  }

  long largestRowGroup() {
    return rowGroups.stream().mapToLong(RowGroup::getTotal_byte_size).max().orElseThrow();
  }

  /** The type that a column of the store has in this file, or null if the file lacks it. */
  @Nullable ColumnType typeOf(String name) {
    return types.get(name);
  }

  private static ColumnType typeOf(Type type) {
    return switch (type) {
      case INT64 -> ColumnType.BIGINT;
      case DOUBLE -> ColumnType.DOUBLE;
      case BOOLEAN -> ColumnType.BOOLEAN;
      default -> ColumnType.STRING;
    };
  }

  /** The names of the file's top-level fields. */
  Stream<String> fields() {
    return positions.keySet().stream().map(path -> path.get(0)).distinct();
  }

  ColumnPages pages(ColumnDescriptor column) {
    return pages(List.of(column.getPath()));
  }

  ColumnPages pages(Column column) {
    return pages(List.of(column.name()));
  }

  private ColumnPages pages(List<String> path) {
    ColumnPages parsed = columns.get(path);
    return parsed != null ? parsed : columns.computeIfAbsent(path, this::parse);
  }

  private ColumnPages parse(List<String> path) {
    try {
      return new ColumnPages(this, rowGroups, requireNonNull(positions.get(path)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  InputStream at(long fileOffset) {
    int offset = Math.toIntExact(fileOffset - start);
    return new ByteArrayInputStream(bytes, offset, bytes.length - offset);
  }
}
