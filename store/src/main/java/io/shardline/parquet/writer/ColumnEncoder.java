package io.shardline.parquet.writer;

import io.shardline.parquet.FileLimits;
import io.shardline.primitives.Bytes;
import io.shardline.primitives.Slice;
import io.shardline.vector.ColumnVector;
import io.shardline.vector.FixedWidthVector;
import io.shardline.vector.MapVector;
import io.shardline.vector.TextVector;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageWriter;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.internal.column.columnindex.BinaryTruncator;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/**
 * Encodes the vectors of one nullable column as pages. Parquet's own column writer takes a value at
 * a time, and cost more than the rest of a load; the library still writes headers and indexes.
 */
final class ColumnEncoder {
  /** Longer than the bounds in the file, so that cutting twice gives the same as cutting once. */
  private static final int KEPT_BOUND_BYTES = 4 * FileLimits.BOUND_BYTES;

  private final ColumnDescriptor column;
  private final PageWriter pages;
  private final PrimitiveTypeName type;
  private final boolean withBounds;
  private final IntList repetitions = new IntList();
  private final IntList definitions = new IntList();
  private final IntList flags = new IntList();
  private final ValueEncoder values;
  private Statistics<?> statistics;
  private int nulls;

  ColumnEncoder(ColumnDescriptor column, PageWriter pages, boolean isKey) {
    this.column = column;
    this.pages = pages;
    this.type = column.getPrimitiveType().getPrimitiveTypeName();
    // Rows in key order have no useful bounds on other text, which would only swell the index.
    this.withBounds = isKey || type != PrimitiveTypeName.BINARY;
    this.values = new ValueEncoder(isKey);
    this.statistics = newStatistics();
  }

  void append(ColumnVector vector, int from, int to) {
    if (vector instanceof TextVector text) {
      appendText(text, from, to);
      if (withBounds) {
        updateBounds(text, from, to);
      }
    } else {
      appendFixedWidth((FixedWidthVector) vector, from, to);
    }
  }

  /** Appends the names or the values of a map's rows. An empty map is written as a null. */
  void appendRepeated(MapVector map, TextVector entries, int from, int to) {
    if (!map.hasEntries(from, to)) {
      repetitions.addRepeated(0, to - from);
      definitions.addRepeated(0, to - from);
      nulls += to - from;
      return;
    }
    for (int row = from; row < to; row++) {
      int count = map.firstEntry(row + 1) - map.firstEntry(row);
      repetitions.add(0);
      if (count == 0) {
        definitions.add(0);
        nulls++;
      } else {
        repetitions.addRepeated(1, count - 1);
        appendText(entries, map.firstEntry(row), map.firstEntry(row + 1));
      }
    }
  }

  void endPage(int rows, Bytes page) throws IOException {
    int levels = definitions.size();
    page.clear();
    writeLevels(repetitions, column.getMaxRepetitionLevel(), page);
    writeLevels(definitions, column.getMaxDefinitionLevel(), page);
    flags.writePacked(1, page);
    flags.clear();
    Encoding encoding = values.endPage(page);
    statistics.incrementNumNulls(nulls);
    pages.writePage(
        BytesInput.from(page.array(), 0, page.size()),
        levels,
        rows,
        statistics,
        Encoding.RLE,
        Encoding.RLE,
        encoding);
    statistics = newStatistics();
    nulls = 0;
  }

  void endChunk() throws IOException {
    Optional<DictionaryPage> dictionary = values.dictionary();
    if (dictionary.isPresent()) {
      pages.writeDictionaryPage(dictionary.get());
    }
  }

  private void appendText(TextVector vector, int from, int to) {
    int firstLevel = definitions.size();
    definitions.addRepeated(column.getMaxDefinitionLevel(), to - from);
    for (int row = from; row < to && !vector.isPlainPage(); row++) {
      if (vector.isNull(row)) {
        setNull(firstLevel + row - from);
      }
    }
    values.addTexts(vector, from, to);
  }

  private void appendFixedWidth(FixedWidthVector vector, int from, int to) {
    int firstLevel = definitions.size();
    definitions.addRepeated(column.getMaxDefinitionLevel(), to - from);
    for (int row = from; row < to; row++) {
      if (vector.isNull(row)) {
        setNull(firstLevel + row - from);
      } else if (type == PrimitiveTypeName.INT64) {
        values.addLong(vector.getLong(row));
        statistics.updateStats(vector.getLong(row));
      } else if (type == PrimitiveTypeName.DOUBLE) {
        values.addLong(vector.getLong(row));
        statistics.updateStats(vector.getDouble(row));
      } else {
        flags.add((int) vector.getLong(row));
        statistics.updateStats(vector.getBoolean(row));
      }
    }
  }

  private void setNull(int level) {
    definitions.set(level, 0);
    nulls++;
  }

  private void updateBounds(TextVector vector, int from, int to) {
    int least = -1;
    int greatest = -1;
    for (int row = from; row < to; row = vector.endOfSame(row, to)) {
      if (vector.isNull(row)) {
        continue;
      }
      int order = greatest < 0 ? 1 : vector.compare(row, vector, greatest);
      if (order > 0) {
        greatest = row;
      }
      if (least < 0 || (order < 0 && vector.compare(row, vector, least) < 0)) {
        least = row;
      }
    }
    if (least >= 0) {
      updateBounds(vector.get(least));
      updateBounds(vector.get(greatest));
    }
  }

  /** Parquet keeps the bounds of every row group until the file ends, and only then cuts them. */
  private void updateBounds(Slice value) {
    // Parquet copies a "reused" array if it keeps the value.
    Binary text = Binary.fromReusedByteArray(value.array(), value.offset(), value.length());
    if (text.length() <= KEPT_BOUND_BYTES) {
      statistics.updateStats(text);
      return;
    }
    BinaryTruncator truncator = BinaryTruncator.getTruncator(column.getPrimitiveType());
    for (Binary bound :
        List.of(
            truncator.truncateMin(text, KEPT_BOUND_BYTES),
            truncator.truncateMax(text, KEPT_BOUND_BYTES))) {
      statistics.updateStats(Binary.fromConstantByteArray(bound.getBytes()));
    }
  }

  private Statistics<?> newStatistics() {
    return withBounds
        ? Statistics.createStats(column.getPrimitiveType())
        : Statistics.noopStats(column.getPrimitiveType());
  }

  private static void writeLevels(IntList levels, int maxLevel, Bytes page) {
    if (maxLevel > 0) {
      int start = page.size();
      page.addInt(0);
      levels.writeHybrid(BytesUtils.getWidthFromMaxInt(maxLevel), page);
      page.setInt(start, page.size() - start - Integer.BYTES);
      levels.clear();
    }
  }
}
