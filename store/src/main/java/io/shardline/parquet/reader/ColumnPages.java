package io.shardline.parquet.reader;

import static java.util.Objects.requireNonNull;

import io.shardline.parquet.ParquetSchema;
import io.shardline.primitives.Bytes;
import io.shardline.primitives.LongRange;
import io.shardline.primitives.Slice;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.parquet.column.values.bloomfilter.BlockSplitBloomFilter;
import org.apache.parquet.column.values.bloomfilter.BloomFilter;
import org.apache.parquet.format.BoundaryOrder;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/**
 * The offset index, column index and bloom filters of one column, across all row groups of a file.
 * Thread-safe.
 */
final class ColumnPages {
  /**
   * A column's part of a row group. A dictionary, if there is one, lies before its first data page.
   */
  record Chunk(long dictionaryOffset, int dictionaryLength, @Nullable BloomFilter bloomFilter) {
    boolean mayHaveAny(Set<?> values) {
      for (Object value : values) {
        if (bloomFilter == null) {
          return true;
        }
        // Parquet's filter keeps scratch space in fields.
        synchronized (bloomFilter) {
          if (bloomFilter.findHash(ParquetSchema.bloomHash(bloomFilter, value))) {
            return true;
          }
        }
      }
      return false;
    }
  }

  /**
   * The least and the greatest value of a page, in Parquet's plain encoding; long text is cut
   * outwards.
   */
  record Bounds(Slice min, Slice max) {}

  /**
   * A data page, with the rows from {@code firstRow} up to {@code endRow}.
   *
   * @param bounds null if the file does not say
   */
  record Page(
      Chunk chunk,
      long offset,
      int length,
      int firstRow,
      int endRow,
      boolean onlyNulls,
      @Nullable Bounds bounds) {}

  /** The pages of a chunk, and whether their bounds ascend, as those of a key column mostly do. */
  private record ChunkPages(Chunk chunk, List<Page> pages, boolean ascending) {}

  /** So many values are held against a bloom filter before any page's bounds are looked at. */
  private static final int FEW_VALUES = 16;

  private final List<Page> pages = new ArrayList<>();
  private final List<ChunkPages> chunks = new ArrayList<>();
  private final int[] firstRows;

  ColumnPages(FileIndex index, List<RowGroup> rowGroups, int position) throws IOException {
    int firstRow = 0;
    for (RowGroup group : rowGroups) {
      int endRow = Math.toIntExact(firstRow + group.getNum_rows());
      addPages(index, group.getColumns().get(position), firstRow, endRow);
      firstRow = endRow;
    }
    firstRows = pages.stream().mapToInt(Page::firstRow).toArray();
  }

  Page holding(int row) {
    return pages.get(indexOf(row));
  }

  /** The bytes of a page and of the wanted ones that follow it directly, up to about a limit. */
  int lengthOfAdjacent(Page first, BitSet wanted, int limit) {
    int length = first.length();
    for (int next = indexOf(first.firstRow()) + 1; length < limit && next < pages.size(); next++) {
      Page page = pages.get(next);
      if (page.offset() != first.offset() + length
          || page.length() > limit
          || !hasAny(wanted, page)) {
        break;
      }
      length += page.length();
    }
    return length;
  }

  /** Reports the offset and length of each page that has a wanted row, and of its dictionary. */
  void forEachExtent(BitSet wanted, BiConsumer<Long, Integer> extents) {
    long dictionary = -1;
    for (int row = wanted.nextSetBit(0); row >= 0; row = wanted.nextSetBit(holding(row).endRow())) {
      Page page = holding(row);
      if (page.chunk().dictionaryLength() > 0 && page.chunk().dictionaryOffset() != dictionary) {
        dictionary = page.chunk().dictionaryOffset();
        extents.accept(dictionary, page.chunk().dictionaryLength());
      }
      extents.accept(page.offset(), page.length());
    }
  }

  /**
   * The rows of the pages that may hold any of the values.
   *
   * @param decode gives the value of a bound
   */
  <T extends Comparable<T>> BitSet rowsHoldingAny(
      NavigableSet<T> values, Function<Slice, T> decode) {
    BitSet rows = new BitSet();
    for (ChunkPages part : chunks) {
      if (values.size() <= FEW_VALUES && !part.chunk().mayHaveAny(values)) {
        continue;
      }
      List<Page> candidates =
          part.ascending()
              ? between(values.first(), values.last(), part.pages(), decode)
              : part.pages();
      for (Page page : candidates) {
        if (!page.onlyNulls() && part.chunk().mayHaveAny(within(page.bounds(), values, decode))) {
          rows.set(page.firstRow(), page.endRow());
        }
      }
    }
    return rows;
  }

  private static <T> Set<T> within(
      @Nullable Bounds bounds, NavigableSet<T> values, Function<Slice, T> decode) {
    return bounds == null
        ? values
        : values.subSet(decode.apply(bounds.min()), true, decode.apply(bounds.max()), true);
  }

  /** Those of some ascending pages whose bounds overlap a range. */
  private static <T extends Comparable<T>> List<Page> between(
      T least, T greatest, List<Page> ascending, Function<Slice, T> decode) {
    int first = firstWhere(ascending, bounds -> decode.apply(bounds.max()).compareTo(least) >= 0);
    int end = firstWhere(ascending, bounds -> decode.apply(bounds.min()).compareTo(greatest) > 0);
    return ascending.subList(first, Math.max(first, end));
  }

  private static int firstWhere(List<Page> ascending, Predicate<Bounds> test) {
    int low = 0;
    for (int high = ascending.size(); low < high; ) {
      int middle = (low + high) >>> 1;
      if (test.test(requireNonNull(ascending.get(middle).bounds()))) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }

  /** The rows of the pages that have values and pass the test. */
  BitSet rowsOf(Predicate<Page> test) {
    BitSet rows = new BitSet();
    for (Page page : pages) {
      if (!page.onlyNulls() && test.test(page)) {
        rows.set(page.firstRow(), page.endRow());
      }
    }
    return rows;
  }

  /**
   * Of a column of 64-bit integers. Empty if all are null, or if a page does not state its bounds.
   */
  Optional<LongRange> integerRange() {
    LongRange range = null;
    for (Page page : pages) {
      Bounds bounds = page.bounds();
      if (bounds == null) {
        return Optional.empty();
      }
      if (!page.onlyNulls()) {
        LongRange own = new LongRange(longOf(bounds.min()), longOf(bounds.max()));
        range = range == null ? own : range.span(own);
      }
    }
    return Optional.ofNullable(range);
  }

  static long longOf(Slice plain) {
    return Bytes.longAt(plain.array(), plain.offset());
  }

  private static boolean hasAny(BitSet rows, Page page) {
    int next = rows.nextSetBit(page.firstRow());
    return next >= 0 && next < page.endRow();
  }

  private int indexOf(int row) {
    int found = Arrays.binarySearch(firstRows, row);
    return found >= 0 ? found : -found - 2;
  }

  private void addPages(FileIndex index, ColumnChunk column, int firstRow, int endRow)
      throws IOException {
    ColumnMetaData metadata = column.getMeta_data();
    List<PageLocation> locations =
        Util.readOffsetIndex(index.at(column.getOffset_index_offset())).getPage_locations();
    ColumnIndex bounds =
        column.isSetColumn_index_offset()
            ? Util.readColumnIndex(index.at(column.getColumn_index_offset()))
            : null;
    long dictionaryOffset =
        metadata.isSetDictionary_page_offset()
            ? metadata.getDictionary_page_offset()
            : locations.get(0).getOffset();
    Chunk chunk =
        new Chunk(
            dictionaryOffset,
            Math.toIntExact(locations.get(0).getOffset() - dictionaryOffset),
            bloomFilter(index, metadata));
    for (int i = 0; i < locations.size(); i++) {
      PageLocation location = locations.get(i);
      pages.add(
          new Page(
              chunk,
              location.getOffset(),
              location.getCompressed_page_size(),
              firstRow + (int) location.getFirst_row_index(),
              i + 1 < locations.size()
                  ? firstRow + (int) locations.get(i + 1).getFirst_row_index()
                  : endRow,
              bounds != null && bounds.getNull_pages().get(i),
              bounds == null
                  ? null
                  : new Bounds(
                      Slice.of(bounds.getMin_values().get(i)),
                      Slice.of(bounds.getMax_values().get(i)))));
    }
    chunks.add(
        new ChunkPages(
            chunk,
            List.copyOf(pages.subList(pages.size() - locations.size(), pages.size())),
            bounds != null
                && bounds.getBoundary_order() == BoundaryOrder.ASCENDING
                && !bounds.getNull_pages().contains(true)));
  }

  private static @Nullable BloomFilter bloomFilter(FileIndex index, ColumnMetaData metadata)
      throws IOException {
    if (!metadata.isSetBloom_filter_offset()) {
      return null;
    }
    InputStream in = index.at(metadata.getBloom_filter_offset());
    return new BlockSplitBloomFilter(in.readNBytes(Util.readBloomFilterHeader(in).getNumBytes()));
  }
}
