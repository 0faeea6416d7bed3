package io.shardline.parquet.reader;

import io.shardline.parquet.reader.ColumnPages.Chunk;
import io.shardline.parquet.reader.ColumnPages.Page;
import io.shardline.schema.ColumnType;
import io.shardline.vector.ColumnVector;
import io.shardline.vector.FixedWidthVector;
import io.shardline.vector.TextVector;
import java.io.IOException;
import java.util.Arrays;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.format.Encoding;
import org.jspecify.annotations.Nullable;

/** Decodes the pages of one column of one file into vectors. Not thread-safe. */
final class ColumnReader {
  /** The values of a repeated column, and for each row, and the end, how many come before it. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  record Repeated(int[] valuesBefore, TextVector values) {}

  private final ColumnDescriptor column;
  private final ColumnType type;
  private final ColumnPages pages;
  private final PageLoader loader;
  private @Nullable ColumnVector dictionary;
  private long dictionaryOffset = -1;

  ColumnReader(ColumnDescriptor column, ColumnType type, ColumnPages pages, PageLoader loader) {
    this.column = column;
    this.type = type;
    this.pages = pages;
    this.loader = loader;
  }

  /** Decodes the page that has exactly these rows, of a column that is not repeated. */
  ColumnVector read(int firstRow, int rows) {
    try {
      Page page = pageOf(firstRow, rows);
      PageLoader.Loaded loaded = loader.load(pages, page);
      PageDecoder decoder = new PageDecoder(loaded.content());
      int present = column.getMaxDefinitionLevel();
      if (present == 0 || decoder.skipLevelsIfAll(present, rows)) {
        return values(decoder, loaded, rows, null, page.chunk());
      }
      int[] positions = decoder.levels(present, rows);
      int count = 0;
      for (int row = 0; row < rows; row++) {
        positions[row] = positions[row] == present ? count++ : ColumnVector.NO_VALUE;
      }
      return values(decoder, loaded, count, positions, page.chunk());
    } catch (IOException | RuntimeException e) {
      throw loader.failure(e);
    }
  }

  Repeated readRepeated(int firstRow, int rows) {
    try {
      Page page = pageOf(firstRow, rows);
      PageLoader.Loaded loaded = loader.load(pages, page);
      PageDecoder decoder = new PageDecoder(loaded.content());
      int levels = loaded.header().getData_page_header().getNum_values();
      int[] repetitions = decoder.levels(column.getMaxRepetitionLevel(), levels);
      int[] definitions = decoder.levels(column.getMaxDefinitionLevel(), levels);
      int[] before = new int[rows + 1];
      int row = 0;
      int count = 0;
      for (int level = 0; level < levels; level++) {
        row += repetitions[level] == 0 ? 1 : 0;
        count += definitions[level] == column.getMaxDefinitionLevel() ? 1 : 0;
        before[row] = count;
      }
      if (row != rows) {
        throw new IOException("A page has other rows than its index says");
      }
      return new Repeated(before, (TextVector) values(decoder, loaded, count, null, page.chunk()));
    } catch (IOException | RuntimeException e) {
      throw loader.failure(e);
    }
  }

  private Page pageOf(int firstRow, int rows) throws IOException {
    Page page = pages.holding(firstRow);
    if (page.firstRow() != firstRow || page.endRow() != firstRow + rows) {
      throw new IOException("The pages of the columns end on different rows");
    }
    return page;
  }

  /** The positions give each row's place among the stored values; without them no row is null. */
  private ColumnVector values(
      PageDecoder decoder,
      PageLoader.Loaded page,
      int count,
      int @Nullable [] positions,
      Chunk chunk)
      throws IOException {
    Encoding encoding = page.header().getData_page_header().getEncoding();
    if (encoding == Encoding.RLE_DICTIONARY) {
      int[] stored = decoder.dictionaryIds(count);
      int[] ids =
          positions == null
              ? stored
              : Arrays.stream(positions)
                  .map(at -> at == ColumnVector.NO_VALUE ? at : stored[at])
                  .toArray();
      ColumnVector entries = dictionaryOf(chunk);
      return entries instanceof TextVector text ? text.decode(ids) : entries.take(ids);
    }
    ColumnVector stored =
        switch (encoding) {
          case PLAIN -> plain(decoder, count);
          case DELTA_BINARY_PACKED -> FixedWidthVector.ofLongs(decoder.deltas(count));
          default -> throw new IOException("A page has the encoding " + encoding);
        };
    return positions == null ? stored : stored.take(positions);
  }

  private ColumnVector plain(PageDecoder decoder, int count) {
    return switch (type) {
      case STRING -> decoder.plainTexts(count);
      case BOOLEAN -> new FixedWidthVector(type, decoder.plainBooleans(count), null);
      case BIGINT, DOUBLE -> new FixedWidthVector(type, decoder.plainLongs(count), null);
    };
  }

  private ColumnVector dictionaryOf(Chunk chunk) throws IOException {
    if (dictionary == null || dictionaryOffset != chunk.dictionaryOffset()) {
      PageLoader.Loaded loaded = loader.loadDictionary(chunk);
      dictionary =
          plain(
              new PageDecoder(loaded.content()),
              loaded.header().getDictionary_page_header().getNum_values());
      dictionaryOffset = chunk.dictionaryOffset();
    }
    return dictionary;
  }
}
