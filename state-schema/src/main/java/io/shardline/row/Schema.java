package io.shardline.row;

import io.shardline.failure.RefusedException;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The typed columns of a store. The first is {@code __source__}, and later ones are only ever
 * added.
 */
public final class Schema implements Serializable {
  public static final int SOURCE = 0;
  public static final Schema INITIAL =
      new Schema(List.of(new Column(2, FieldNames.SOURCE, ColumnType.STRING, false)));

  private static final long serialVersionUID = 1L;

  private final List<Column> columns;
  private final NameIndex index;

  public Schema(List<Column> columns) {
    this.columns = List.copyOf(columns);
    this.index = new NameIndex(names());
  }

  public List<Column> columns() {
    return columns;
  }

  public int size() {
    return columns.size();
  }

  public boolean hasInferredColumns() {
    return columns.stream().anyMatch(Column::inferred);
  }

  /** The schema as it was when it had this many columns. */
  public Schema first(int count) {
    return count == size() ? this : new Schema(columns.subList(0, count));
  }

  public Column column(int position) {
    return columns.get(position);
  }

  /** The records' own fields first, and then their source. */
  public List<Column> inDisplayOrder() {
    return Stream.concat(columns.stream().skip(1), Stream.of(column(SOURCE))).toList();
  }

  public List<String> names() {
    return columns.stream().map(Column::name).toList();
  }

  /** The column that a field of this name takes, or {@link FieldNames#ABSENT}. */
  public int indexOf(String field) {
    return index.only(field);
  }

  /** Whether a column has exactly this name. */
  public boolean has(String name) {
    return find(name).filter(column -> column.name().equals(name)).isPresent();
  }

  public Optional<Column> find(String field) {
    int position = indexOf(field);
    return position == FieldNames.ABSENT ? Optional.empty() : Optional.of(column(position));
  }

  /** Those of the columns that this schema lacks. One that it has with another type is refused. */
  public List<Column> lacking(List<Column> wanted) {
    return plus(wanted).columns.stream().skip(size()).toList();
  }

  public Schema plus(List<Column> more) {
    Map<Integer, Column> byId = new LinkedHashMap<>();
    columns.forEach(column -> byId.put(column.id(), column));
    for (Column column : more) {
      Column present =
          column.name().equals(FieldNames.SOURCE)
              ? column(SOURCE)
              : byId.putIfAbsent(column.id(), column);
      if (present != null && !present.name().equals(column.name())) {
        throw new RefusedException(
            "The columns "
                + present.name()
                + " and "
                + column.name()
                + " would share a Parquet field id; rename one of the fields.");
      }
      if (present != null && present.type() != column.type()) {
        throw new RefusedException(
            "The column "
                + present.name()
                + " is "
                + present.type()
                + " and cannot become "
                + column.type()
                + "; a column keeps its type.");
      }
    }
    return new Schema(List.copyOf(byId.values()));
  }

  @Override
  public boolean equals(@Nullable Object object) {
    return object instanceof Schema other && columns.equals(other.columns);
  }

  @Override
  public int hashCode() {
    return columns.hashCode();
  }

  @Override
  public String toString() {
    return columns.toString();
  }
}
