package io.shardline.parquet;

import java.io.IOException;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.PageWriter;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.column.values.ValuesWriter;
import org.apache.parquet.column.values.delta.DeltaBinaryPackingValuesWriterForLong;

/**
 * Makes the pages of a number column that is never null, and whose neighbouring values lie close
 * together.
 */
final class DeltaEncoder {
  private static final int PAGE_BYTES = 8 * 1024;

  private final ColumnDescriptor column;
  private final PageWriter pages;
  private final ValuesWriter deltas =
      new DeltaBinaryPackingValuesWriterForLong(
          PAGE_BYTES, PAGE_BYTES, HeapByteBufferAllocator.getInstance());
  private final long[] values;
  private int size;

  DeltaEncoder(ColumnDescriptor column, PageWriter pages, int pageRows) {
    this.column = column;
    this.pages = pages;
    this.values = new long[pageRows];
  }

  void add(long value) {
    values[size++] = value;
  }

  void endPage() throws IOException {
    Statistics<?> statistics = Statistics.createStats(column.getPrimitiveType());
    for (int index = 0; index < size; index++) {
      deltas.writeLong(values[index]);
      statistics.updateStats(values[index]);
    }
    pages.writePage(
        deltas.getBytes(),
        size,
        size,
        statistics,
        Encoding.RLE,
        Encoding.RLE,
        deltas.getEncoding());
    deltas.reset();
    size = 0;
  }
}
