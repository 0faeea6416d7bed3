package io.shardline.records;

import com.fasterxml.jackson.core.io.NumberOutput;
import io.shardline.primitives.Slice;
import io.shardline.row.RowWriter;
import io.shardline.schema.ColumnType;
import io.shardline.schema.Spelling;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The flat fields of one input record. A parser reuses one instance, and fills it with views of its
 * input.
 *
 * <p>A value is text, or a number or time from a typed source. A typed value means exactly what its
 * JSON text would, and is printed only if a rule needs that text.
 */
public final class RawRecord {
  private String[] names = new String[16];
  private Spelling[] spellings = new Spelling[16];

  /** For text, its array, which saves an object for each field. */
  private Object[] values = new Object[16];

  private int[] starts = new int[16];
  private int[] lengths = new int[16];
  private int size;
  private boolean keptAsSent;

  public void clear() {
    size = 0;
    keptAsSent = false;
  }

  /** Until the record is cleared, its row gets the notes of {@link AsSent}. */
  public void keepAsSent() {
    keptAsSent = true;
  }

  public boolean isKeptAsSent() {
    return keptAsSent;
  }

  public void addNull(String name) {
    add(name, Spelling.NULL, Slice.EMPTY);
  }

  public void add(String name, Spelling spelling, Slice value) {
    add(name, spelling, value.array(), value.offset(), value.length());
  }

  public void add(String name, Spelling spelling, byte[] text, int start, int length) {
    append(name, spelling, text);
    starts[size - 1] = start;
    lengths[size - 1] = length;
  }

  /** Adds a field of another record under this name. Both then share its bytes. */
  public void add(String name, RawRecord source, int field) {
    append(name, source.spellings[field], source.values[field]);
    starts[size - 1] = source.starts[field];
    lengths[size - 1] = source.lengths[field];
  }

  public void addLong(String name, long value) {
    append(name, Spelling.LITERAL, value);
  }

  /** NaN and the infinities are no numbers in JSON, and so are text. */
  public void addDouble(String name, double value) {
    if (Double.isFinite(value)) {
      append(name, Spelling.LITERAL, value);
    } else {
      add(name, Spelling.TEXT, Slice.of(Double.toString(value)));
    }
  }

  public void addTime(String name, Instant value) {
    append(name, Spelling.TEXT, value);
  }

  public int size() {
    return size;
  }

  public String name(int field) {
    return names[field];
  }

  public List<String> names() {
    return List.of(Arrays.copyOf(names, size));
  }

  public Spelling spelling(int field) {
    return spellings[field];
  }

  /** The value as text. */
  public Slice value(int field) {
    Object value = values[field];
    if (value instanceof byte[] text) {
      return new Slice(text, starts[field], lengths[field]);
    }
    return Slice.of(
        value instanceof Double number ? NumberOutput.toString(number, true) : value.toString());
  }

  /**
   * The value as it was added: a {@link Slice}, {@link Long}, {@link Double} or {@link Instant}.
   */
  public Object typedValue(int field) {
    return values[field] instanceof byte[] ? value(field) : values[field];
  }

  /** The value if it was added as a time. */
  @Nullable Instant time(int field) {
    return values[field] instanceof Instant time ? time : null;
  }

  /** Writes the value to a text column, and returns false if it was not added as text. */
  boolean copyText(int field, RowWriter out, int column) {
    if (!(values[field] instanceof byte[] text)) {
      return false;
    }
    out.addText(column, text, starts[field], lengths[field]);
    return true;
  }

  /** What {@link ColumnType#fit} gives for the value's text. */
  @Nullable Object fit(int field, ColumnType type) {
    Object value = values[field];
    boolean hasThatType =
        type == ColumnType.BIGINT
            ? value instanceof Long
            : type == ColumnType.DOUBLE && value instanceof Double;
    return hasThatType ? value : type.fit(value(field), spellings[field]);
  }

  public boolean hasNames(String[] expected) {
    return Arrays.equals(names, 0, size, expected, 0, expected.length);
  }

  private void append(String name, Spelling spelling, Object value) {
    if (size == names.length) {
      grow();
    }
    names[size] = name;
    spellings[size] = spelling;
    values[size++] = value;
  }

  private void grow() {
    names = Arrays.copyOf(names, 2 * size);
    spellings = Arrays.copyOf(spellings, 2 * size);
    values = Arrays.copyOf(values, 2 * size);
    starts = Arrays.copyOf(starts, 2 * size);
    lengths = Arrays.copyOf(lengths, 2 * size);
  }
}
