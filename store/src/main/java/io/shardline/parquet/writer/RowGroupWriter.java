package io.shardline.parquet.writer;

import io.shardline.key.BusinessKey;
import io.shardline.layout.Policy;
import io.shardline.parquet.FileLimits;
import io.shardline.parquet.ParquetSchema;
import io.shardline.primitives.Bytes;
import io.shardline.schema.Schema;
import io.shardline.vector.KeyedBatch;
import io.shardline.vector.LoadedBatch;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.metadata.ColumnPath;

/** Encodes column batches into the compressed pages of one row group, in memory. */
final class RowGroupWriter {
  private final PageCompressor compressor;
  private final long compressedBefore;
  private final ColumnChunkPageWriteStore pages;
  private final ColumnEncoder[] columns;
  private final ColumnEncoder extraNames;
  private final ColumnEncoder extraValues;
  private final List<ColumnEncoder> nullable = new ArrayList<>();
  private final DeltaEncoder times;
  private final DeltaEncoder rowNumbers;
  private final List<BloomFilterBuilder> bloomFilters;
  private final Bytes page = new Bytes(1024);
  private int rows;
  private long bytes;
  private int pageRows;
  private long pageBytes;

  RowGroupWriter(Schema schema, Policy policy, PageCompressor compressor) {
    this.compressor = compressor;
    compressedBefore = compressor.bytesProduced();
    pages =
        new ColumnChunkPageWriteStore(
            compressor,
            ParquetSchema.of(schema),
            HeapByteBufferAllocator.getInstance(),
            FileLimits.BOUND_BYTES,
            /* pageWriteChecksumEnabled= */ true);
    columns =
        schema.columns().stream()
            .map(
                column ->
                    newEncoder(
                        ParquetSchema.descriptor(column), policy.keys().contains(column.name())))
            .toArray(ColumnEncoder[]::new);
    extraNames = newEncoder(ParquetSchema.EXTRA_NAMES, false);
    extraValues = newEncoder(ParquetSchema.EXTRA_VALUES, false);
    times = new DeltaEncoder(ParquetSchema.TIME, pages.getPageWriter(ParquetSchema.TIME));
    rowNumbers =
        new DeltaEncoder(ParquetSchema.ROW_NUMBER, pages.getPageWriter(ParquetSchema.ROW_NUMBER));
    bloomFilters =
        policy.keys().stream()
            .map(key -> new BloomFilterBuilder(schema.column(schema.indexOf(key))))
            .toList();
  }

  boolean isEmpty() {
    return rows == 0;
  }

  boolean isFull() {
    return rows >= FileLimits.ROW_GROUP_ROWS
        || bytes >= FileLimits.ROW_GROUP_BYTES
        || compressor.bytesProduced() - compressedBefore >= FileLimits.ROW_GROUP_COMPRESSED_BYTES;
  }

  /** Adds a key to the bloom filters. */
  void addKey(BusinessKey key) {
    for (int field = 0; field < bloomFilters.size(); field++) {
      bloomFilters.get(field).add(key.fields().get(field));
    }
  }

  /** Appends rows until the current page is full, and returns the first row that is left. */
  int append(KeyedBatch keyed, int from, int to) throws IOException {
    int room = Math.min(FileLimits.PAGE_ROWS - pageRows, FileLimits.ROW_GROUP_ROWS - rows);
    int end = keyed.endAfter(FileLimits.PAGE_BYTES - pageBytes, from, Math.min(to, from + room));
    LoadedBatch batch = keyed.batch();
    times.append(batch.times(), from, end);
    rowNumbers.append(batch.offsets(), from, end);
    for (int column = 0; column < columns.length; column++) {
      columns[column].append(batch.column(column), from, end);
    }
    extraNames.appendRepeated(batch.extra(), batch.extra().names(), from, end);
    extraValues.appendRepeated(batch.extra(), batch.extra().values(), from, end);
    rows += end - from;
    pageRows += end - from;
    bytes += keyed.bytes(from, end);
    pageBytes += keyed.bytes(from, end);
    if (pageRows == FileLimits.PAGE_ROWS || pageBytes >= FileLimits.PAGE_BYTES) {
      endPage();
    }
    return end;
  }

  void writeTo(ParquetFileWriter file) throws IOException {
    if (pageRows > 0) {
      endPage();
    }
    for (ColumnEncoder column : nullable) {
      column.endChunk();
    }
    file.startBlock(rows);
    pages.flushToFileWriter(file);
    bloomFilters.forEach(
        filter ->
            file.addBloomFilterForPath(ColumnPath.get(filter.column().name()), filter.build()));
    file.endBlock();
    pages.close();
  }

  private ColumnEncoder newEncoder(ColumnDescriptor column, boolean isKey) {
    ColumnEncoder encoder = new ColumnEncoder(column, pages.getPageWriter(column), isKey);
    nullable.add(encoder);
    return encoder;
  }

  private void endPage() throws IOException {
    times.endPage(page);
    rowNumbers.endPage(page);
    for (ColumnEncoder column : nullable) {
      column.endPage(pageRows, page);
    }
    pageRows = 0;
    pageBytes = 0;
  }
}
