package io.shardline.parquet.reader;

import io.shardline.manifest.DataFile;
import io.shardline.parquet.ParquetSchema;
import io.shardline.schema.ColumnType;
import io.shardline.vector.ColumnBatch;
import io.shardline.vector.ColumnVector;
import io.shardline.vector.FixedWidthVector;
import io.shardline.vector.MapVector;
import java.util.Arrays;
import org.apache.parquet.column.ColumnDescriptor;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one page of a file. Each column is fetched and decoded when it is first asked for, so
 * the file's reader must still be open then. Not thread-safe.
 */
public final class PageBatch implements ColumnBatch {
  private final DataFileReader file;
  private final int firstRow;
  private final int rows;
  private final @Nullable ColumnVector[] columns;
  private @Nullable FixedWidthVector times;
  private @Nullable FixedWidthVector offsets;
  private @Nullable EvolvedColumns evolvedColumns;

  PageBatch(DataFileReader file, int firstRow, int rows) {
    this.file = file;
    this.firstRow = firstRow;
    this.rows = rows;
    this.columns = new ColumnVector[file.schema().size()];
  }

  public DataFile file() {
    return file.file();
  }

  /** The position in the file of the batch's row 0. */
  public int firstRow() {
    return firstRow;
  }

  @Override
  public int rows() {
    return rows;
  }

  @Override
  public FixedWidthVector times() {
    if (times == null) {
      times = readLongs(ParquetSchema.TIME);
    }
    return times;
  }

  @Override
  public FixedWidthVector offsets() {
    if (offsets == null) {
      FixedWidthVector numbers = readLongs(ParquetSchema.ROW_NUMBER);
      long base = file().offsetBase();
      long[] values = new long[rows];
      Arrays.setAll(values, row -> base + numbers.getLong(row));
      offsets = FixedWidthVector.ofLongs(values);
    }
    return offsets;
  }

  /** The commit that brought a row. */
  public long commit(int row) {
    return file.commitIndex().at(offsets().getLong(row)).commit();
  }

  @Override
  public ColumnVector column(int position) {
    ColumnVector column = columns[position];
    if (column == null) {
      column =
          file.hasAsTyped(position)
              ? file.reader(position).read(firstRow, rows)
              : evolvedColumns().column(position);
      columns[position] = column;
    }
    return column;
  }

  @Override
  public MapVector extra() {
    return evolvedColumns().rest();
  }

  private FixedWidthVector readLongs(ColumnDescriptor column) {
    return (FixedWidthVector) file.reader(column, ColumnType.BIGINT).read(firstRow, rows);
  }

  private EvolvedColumns evolvedColumns() {
    if (evolvedColumns == null) {
      evolvedColumns =
          new EvolvedColumns(
              file.schema(),
              file.evolvedColumnsInExtra(),
              this::storedColumn,
              this::storedExtra,
              rows);
    }
    return evolvedColumns;
  }

  private @Nullable ColumnVector storedColumn(int position) {
    return file.hasColumn(position) ? file.reader(position).read(firstRow, rows) : null;
  }

  private MapVector storedExtra() {
    if (file().contents().extraFields().isEmpty()) {
      return MapVector.EMPTY;
    }
    ColumnReader.Repeated names =
        file.reader(ParquetSchema.EXTRA_NAMES, ColumnType.STRING).readRepeated(firstRow, rows);
    ColumnReader.Repeated values =
        file.reader(ParquetSchema.EXTRA_VALUES, ColumnType.STRING).readRepeated(firstRow, rows);
    return new MapVector(names.valuesBefore(), names.values(), values.values());
  }
}
