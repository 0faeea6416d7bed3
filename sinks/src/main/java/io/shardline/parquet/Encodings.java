package io.shardline.parquet;

import static java.util.Objects.requireNonNull;

import io.shardline.layout.Policy;
import io.shardline.row.Column;
import io.shardline.row.ColumnType;
import io.shardline.row.Schema;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.column.values.ValuesWriter;
import org.apache.parquet.column.values.delta.DeltaBinaryPackingValuesWriterForLong;
import org.apache.parquet.column.values.factory.DefaultV1ValuesWriterFactory;
import org.apache.parquet.column.values.factory.ValuesWriterFactory;
import org.jspecify.annotations.Nullable;

/**
 * Page sizes and encodings, chosen so that a look-up reads little: one small page a column, and no
 * large dictionary.
 */
final class Encodings implements ValuesWriterFactory {
  private static final int PAGE_ROWS = 1000;
  private static final int PAGE_BYTES = 128 * 1024;
  private static final int DICTIONARY_BYTES = 8 * 1024;

  private final ValuesWriterFactory usual = new DefaultV1ValuesWriterFactory();
  private @Nullable ParquetProperties properties;

  private Encodings() {}

  static ParquetProperties properties(Schema schema, Policy policy) {
    ParquetProperties.Builder builder =
        ParquetProperties.builder()
            .withValuesWriterFactory(new Encodings())
            .withPageRowCountLimit(PAGE_ROWS)
            .withPageSize(PAGE_BYTES)
            .withMinRowCountForPageSizeCheck(10)
            .withDictionaryPageSize(DICTIONARY_BYTES)
            .withPageWriteChecksumEnabled(true)
            .withSizeStatisticsEnabled(false);
    // Rows in key order have no useful bounds on other text. Parquet misses a dotted name here,
    // which then keeps its bounds.
    for (Column column : schema.columns()) {
      if (column.type() == ColumnType.STRING && !policy.keys().contains(column.name())) {
        builder.withStatisticsEnabled(column.name(), false);
      }
    }
    return builder.build();
  }

  @Override
  public void initialize(ParquetProperties chosen) {
    properties = chosen;
    usual.initialize(chosen);
  }

  @Override
  public ValuesWriter newValuesWriter(ColumnDescriptor column) {
    ParquetProperties chosen = requireNonNull(properties);
    return column.equals(ParquetSchema.TIME) || column.equals(ParquetSchema.ROW_NUMBER)
        ? new DeltaBinaryPackingValuesWriterForLong(
            chosen.getInitialSlabSize(), PAGE_BYTES, chosen.getAllocator())
        : usual.newValuesWriter(column);
  }
}
