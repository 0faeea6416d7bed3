package io.shardline.parquet;

import io.shardline.layout.Policy;
import io.shardline.row.BusinessKey;
import io.shardline.row.Column;
import io.shardline.row.ColumnType;
import io.shardline.row.Row;
import io.shardline.row.Schema;
import io.shardline.row.Text;
import java.io.IOException;
import java.util.List;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.column.ColumnWriter;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.metadata.ColumnPath;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;

/** Encodes binary rows into the compressed pages of one row group, in memory. */
final class RowGroupWriter {
  private static final int MAX_ROWS = 250_000;
  private static final long MAX_ROW_BYTES = 128L << 20;

  private final ColumnChunkPageWriteStore pages;
  private final ColumnWriteStore store;
  private final ColumnType[] types;
  private final ColumnWriter[] columns;
  private final ColumnWriter time;
  private final ColumnWriter rowNumber;
  private final ColumnWriter extraNames;
  private final ColumnWriter extraValues;
  private final List<KeyHashes> keyHashes;
  private int rows;
  private long rowBytes;

  RowGroupWriter(
      Schema schema, Policy policy, ParquetProperties properties, PageCompressor compressor) {
    MessageType message = ParquetSchema.of(schema);
    pages =
        new ColumnChunkPageWriteStore(
            compressor,
            message,
            properties.getAllocator(),
            properties.getColumnIndexTruncateLength(),
            properties.getPageWriteChecksumEnabled());
    store = properties.newColumnWriteStore(message, pages);
    types = schema.columns().stream().map(Column::type).toArray(ColumnType[]::new);
    columns =
        schema.columns().stream()
            .map(ParquetSchema::descriptor)
            .map(store::getColumnWriter)
            .toArray(ColumnWriter[]::new);
    time = store.getColumnWriter(ParquetSchema.TIME);
    rowNumber = store.getColumnWriter(ParquetSchema.ROW_NUMBER);
    extraNames = store.getColumnWriter(ParquetSchema.EXTRA_NAMES);
    extraValues = store.getColumnWriter(ParquetSchema.EXTRA_VALUES);
    keyHashes =
        policy.keys().stream()
            .map(key -> new KeyHashes(schema.column(schema.indexOf(key))))
            .toList();
  }

  boolean isEmpty() {
    return rows == 0;
  }

  boolean isFull() {
    return rows >= MAX_ROWS || rowBytes >= MAX_ROW_BYTES;
  }

  void addKey(BusinessKey key) {
    for (int field = 0; field < keyHashes.size(); field++) {
      keyHashes.get(field).add(key.fields().get(field));
    }
  }

  void add(Row row, long number) {
    time.write(row.time(), 0, 0);
    rowNumber.write(number, 0, 0);
    for (int index = 0; index < columns.length; index++) {
      ColumnWriter column = columns[index];
      if (row.isNull(index)) {
        column.writeNull(0, 0);
        continue;
      }
      switch (types[index]) {
        case STRING -> column.write(binary(row.getText(index)), 0, 1);
        case BIGINT -> column.write(row.getLong(index), 0, 1);
        case DOUBLE -> column.write(row.getDouble(index), 0, 1);
        case BOOLEAN -> column.write(row.getBoolean(index), 0, 1);
      }
    }
    addExtras(row);
    store.endRecord();
    rows++;
    rowBytes += row.length();
  }

  void writeTo(ParquetFileWriter file) throws IOException {
    file.startBlock(rows);
    store.flush();
    pages.flushToFileWriter(file);
    keyHashes.forEach(
        hashes ->
            file.addBloomFilterForPath(ColumnPath.get(hashes.column().name()), hashes.toFilter()));
    file.endBlock();
    store.close();
    pages.close();
  }

  private void addExtras(Row row) {
    if (row.extraCount() == 0) {
      extraNames.writeNull(0, 0);
      extraValues.writeNull(0, 0);
    }
    int present = ParquetSchema.EXTRA_NAMES.getMaxDefinitionLevel();
    for (int index = 0; index < row.extraCount(); index++) {
      int repetition = index == 0 ? 0 : 1;
      extraNames.write(binary(row.extraName(index)), repetition, present);
      extraValues.write(binary(row.extraValue(index)), repetition, present);
    }
  }

  private static Binary binary(Text text) {
    return Binary.fromConstantByteArray(text.array(), text.offset(), text.length());
  }
}
