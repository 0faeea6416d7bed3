package io.shardline.parquet.writer;

import io.shardline.layout.Policy;
import io.shardline.parquet.ParquetSchema;
import io.shardline.primitives.Slice;
import io.shardline.schema.Schema;
import io.shardline.vector.ColumnBatch;
import io.shardline.vector.ColumnVector;
import io.shardline.vector.TextVector;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.parquet.format.SortingColumn;
import org.jspecify.annotations.Nullable;

/**
 * Finds how much of the order "key columns, then time" holds for a file in Parquet's terms:
 * ascending by value, with nulls first.
 *
 * <p>Rows are sorted by the text of their keys, which is not always that order. The number 10 comes
 * before 9, null and empty text are one key, and a value that does not fit its column is null
 * there. So each row is compared with the one before it.
 */
final class SortingColumns {
  private final int[] keys;
  private final @Nullable Object[] lastKey;
  private long lastTime = Long.MIN_VALUE;

  /** How many of the columns, from the first on, the rows so far are sorted by. */
  private int sortedBy;

  SortingColumns(Schema schema, Policy policy) {
    this.keys = policy.keys().stream().mapToInt(schema::indexOf).toArray();
    this.lastKey = new Object[keys.length];
    this.sortedBy = keys.length + 1;
  }

  /** Takes rows of one business key. */
  void add(ColumnBatch batch, int from, int to) {
    for (int row = from; row < to; row++) {
      // Within one key, the columns' values can differ only as null and empty text.
      boolean tied = (row > from && hasSameNulls(batch, row)) || moveToKey(batch, row);
      long time = batch.times().getLong(row);
      if (tied && time < lastTime) {
        sortedBy = Math.min(sortedBy, keys.length);
      }
      lastTime = time;
    }
  }

  private boolean hasSameNulls(ColumnBatch batch, int row) {
    for (int key : keys) {
      if (batch.column(key).isNull(row) != batch.column(key).isNull(row - 1)) {
        return false;
      }
    }
    return true;
  }

  /** Returns whether the row's key columns equal those of the row before it. */
  private boolean moveToKey(ColumnBatch batch, int row) {
    boolean tied = true;
    for (int field = 0; field < Math.min(keys.length, sortedBy); field++) {
      ColumnVector column = batch.column(keys[field]);
      Object value =
          column instanceof TextVector text && !text.isNull(row)
              ? text.get(row).copy()
              : column.toJava(row);
      int order = compare(value, lastKey[field]);
      if (tied && order < 0) {
        sortedBy = field;
      }
      tied &= order == 0;
      lastKey[field] = value;
    }
    return tied;
  }

  /** The columns that all rows are sorted by, across row groups too; null if there are none. */
  @Nullable List<SortingColumn> columns() {
    return sortedBy == 0
        ? null
        : IntStream.concat(
                IntStream.of(keys).map(ParquetSchema::leafOf),
                IntStream.of(ParquetSchema.TIME_LEAF))
            .limit(sortedBy)
            .mapToObj(
                leaf -> new SortingColumn(leaf, /* descending= */ false, /* nulls_first= */ true))
            .toList();
  }

  private static int compare(@Nullable Object left, @Nullable Object right) {
    if (left == null || right == null) {
      return Boolean.compare(left != null, right != null);
    }
    return left instanceof Long number
        ? number.compareTo((Long) right)
        : ((Slice) left).compareTo((Slice) right);
  }
}
