package io.shardline.parquet.reader;

import static java.util.Objects.requireNonNull;

import io.shardline.primitives.Slice;
import io.shardline.schema.ColumnType;
import io.shardline.schema.Numbers;
import io.shardline.schema.Schema;
import io.shardline.vector.ColumnVector;
import io.shardline.vector.FixedWidthVector;
import io.shardline.vector.TextVector;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives a page's values the type that their column has in the reader's schema. */
final class Retyping {
  private Retyping() {}

  /**
   * Each row's own value, or else the one that it kept in {@code __extra__}; null where that does
   * not fit.
   *
   * @param own the file's column, of another type; null if the file lacks it
   */
  static ColumnVector of(
      Schema schema, int position, @Nullable ColumnVector own, TextVector kept, int rows) {
    ColumnType type = schema.column(position).type();
    if (type == ColumnType.STRING) {
      return own == null ? kept : texts(own, kept, rows);
    }
    long[] values = new long[rows];
    boolean[] nulls = new boolean[rows];
    for (int row = 0; row < rows; row++) {
      if (type == ColumnType.DOUBLE
          && own instanceof FixedWidthVector integers
          && integers.type() == ColumnType.BIGINT
          && !integers.isNull(row)
          && Numbers.isExactAsDouble(integers.getLong(row))) {
        values[row] = Double.doubleToRawLongBits((double) integers.getLong(row));
      } else {
        Slice text = textAt(own, kept, row);
        Object value = text == null ? null : schema.fitKept(position, text);
        nulls[row] = value == null;
        values[row] = value == null ? 0 : FixedWidthVector.bitsOf(value);
      }
    }
    return new FixedWidthVector(type, values, nulls);
  }

  /** The text of a value that is not null. */
  static Slice textAt(ColumnVector vector, int row) {
    if (vector instanceof TextVector texts) {
      return texts.get(row);
    }
    return Slice.of(Numbers.textOf(requireNonNull(vector.toJava(row))));
  }

  private static @Nullable Slice textAt(@Nullable ColumnVector own, TextVector kept, int row) {
    if (own != null && !own.isNull(row)) {
      return textAt(own, row);
    }
    return kept.isNull(row) ? null : kept.get(row);
  }

  private static TextVector texts(ColumnVector own, TextVector kept, int rows) {
    List<@Nullable Slice> texts = new ArrayList<>(rows);
    for (int row = 0; row < rows; row++) {
      texts.add(textAt(own, kept, row));
    }
    return TextVector.of(texts);
  }
}
