package io.shardline.parquet;

import io.shardline.parquet.ColumnPages.Chunk;
import io.shardline.parquet.ColumnPages.Page;
import io.shardline.row.Text;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Dictionary;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.ValuesType;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.jspecify.annotations.Nullable;

/** Reads one column at rising row positions, and loads only the pages that hold them. */
final class ColumnCursor {
  private final ColumnDescriptor column;
  private final ColumnPages pages;
  private final PageLoader loader;
  private @Nullable OpenPage open;
  private @Nullable Dictionary dictionary;
  private long dictionaryOffset = -1;
  private int lastRow = -1;
  private @Nullable Object lastValue;

  ColumnCursor(ColumnDescriptor column, ColumnPages pages, PageLoader loader) {
    this.column = column;
    this.pages = pages;
    this.loader = loader;
  }

  /** A {@link Text}, {@link Long}, {@link Double} or {@link Boolean}. */
  @Nullable Object value(int row) {
    if (row != lastRow) {
      try {
        OpenPage page = pageHolding(row);
        lastValue = page.seek(row) == 0 ? null : page.next();
      } catch (IOException | RuntimeException e) {
        throw loader.failure(e);
      }
      lastRow = row;
    }
    return lastValue;
  }

  /** The values of a repeated text column. Each row can be asked for once. */
  List<String> texts(int row) {
    try {
      OpenPage page = pageHolding(row);
      String[] texts = new String[page.seek(row)];
      Arrays.setAll(texts, unused -> page.next().toString());
      return List.of(texts);
    } catch (IOException | RuntimeException e) {
      throw loader.failure(e);
    }
  }

  private OpenPage pageHolding(int row) throws IOException {
    if (open == null || row >= open.page.endRow()) {
      open = new OpenPage(pages.holding(row));
    }
    return open;
  }

  private Dictionary dictionaryOf(Chunk chunk) throws IOException {
    if (dictionary == null || dictionaryOffset != chunk.dictionaryOffset()) {
      PageLoader.Loaded loaded = loader.loadDictionary(chunk);
      DictionaryPageHeader header = loaded.header().getDictionary_page_header();
      Encoding encoding = encoding(header.getEncoding());
      dictionary =
          encoding.initDictionary(
              column,
              new DictionaryPage(
                  BytesInput.from(loaded.content().array()), header.getNum_values(), encoding));
      dictionaryOffset = chunk.dictionaryOffset();
    }
    return dictionary;
  }

  private static Encoding encoding(org.apache.parquet.format.Encoding stored) {
    return Encoding.valueOf(stored.name());
  }

  private final class OpenPage {
    final Page page;

    /** For each row, and for the end, how many values come before it. */
    private final int[] valuesBefore;

    private final ValuesReader values;
    private int valuesRead;

    OpenPage(Page page) throws IOException {
      this.page = page;
      PageLoader.Loaded loaded = loader.load(pages, page);
      DataPageHeader header = loaded.header().getData_page_header();
      ByteBufferInputStream in =
          ByteBufferInputStream.wrap(ByteBuffer.wrap(loaded.content().array()));
      ValuesReader repetitions =
          encoding(header.getRepetition_level_encoding())
              .getValuesReader(column, ValuesType.REPETITION_LEVEL);
      ValuesReader definitions =
          encoding(header.getDefinition_level_encoding())
              .getValuesReader(column, ValuesType.DEFINITION_LEVEL);
      Encoding encoding = encoding(header.getEncoding());
      values =
          encoding.usesDictionary()
              ? encoding.getDictionaryBasedValuesReader(
                  column, ValuesType.VALUES, dictionaryOf(page.chunk()))
              : encoding.getValuesReader(column, ValuesType.VALUES);
      for (ValuesReader part : List.of(repetitions, definitions, values)) {
        part.initFromPage(header.getNum_values(), in);
      }
      valuesBefore = countValues(repetitions, definitions, header.getNum_values());
    }

    /** Moves to the row's first value, and says how many it has. */
    int seek(int row) {
      int index = row - page.firstRow();
      values.skip(valuesBefore[index] - valuesRead);
      valuesRead = valuesBefore[index];
      return valuesBefore[index + 1] - valuesRead;
    }

    Object next() {
      valuesRead++;
      return switch (column.getPrimitiveType().getPrimitiveTypeName()) {
        case INT64 -> values.readLong();
        case DOUBLE -> values.readDouble();
        case BOOLEAN -> values.readBoolean();
        default -> Text.of(values.readBytes().toByteBuffer());
      };
    }

    private int[] countValues(ValuesReader repetitions, ValuesReader definitions, int levels)
        throws IOException {
      int[] before = new int[page.endRow() - page.firstRow() + 1];
      boolean repeated = column.getMaxRepetitionLevel() > 0;
      int present = column.getMaxDefinitionLevel();
      int rows = 0;
      int count = 0;
      for (int i = 0; i < levels; i++) {
        if (!repeated || repetitions.readInteger() == 0) {
          rows++;
        }
        if (present == 0 || definitions.readInteger() == present) {
          count++;
        }
        before[rows] = count;
      }
      if (rows != before.length - 1) {
        throw new IOException(
            "The page at byte " + page.offset() + " has other rows than its index says");
      }
      return before;
    }
  }
}
