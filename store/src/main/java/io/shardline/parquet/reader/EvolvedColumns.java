package io.shardline.parquet.reader;

import io.shardline.primitives.Slice;
import io.shardline.schema.FieldNames;
import io.shardline.schema.Schema;
import io.shardline.vector.ColumnVector;
import io.shardline.vector.MapVector;
import io.shardline.vector.TextVector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The columns that a store gained or widened after a file was written. The file may have their
 * values in {@code __extra__}; those that fit are moved out of it here, so that old and new files
 * read alike. A value of the file's own column that the reader's type would change is moved into
 * it.
 */
final class EvolvedColumns {
  /** A column as the file has it, if it does, and as it is read. */
  private record Evolved(@Nullable ColumnVector own, ColumnVector read) {
    boolean hasOwn(int row) {
      return own != null && !own.isNull(row);
    }
  }

  private final Schema schema;
  private final BitSet inExtra;
  private final IntFunction<@Nullable ColumnVector> storedColumns;
  private final Supplier<MapVector> storedExtra;
  private final int rows;

  /** By column, each row's entry of {@code __extra__}. */
  private final Map<Integer, int[]> entries = new HashMap<>();

  private final Map<Integer, Evolved> columns = new HashMap<>();
  private @Nullable MapVector stored;
  private @Nullable MapVector rest;

  /** Only the columns at the given positions share values with {@code __extra__}. */
  EvolvedColumns(
      Schema schema,
      BitSet inExtra,
      IntFunction<@Nullable ColumnVector> storedColumns,
      Supplier<MapVector> storedExtra,
      int rows) {
    this.schema = schema;
    this.inExtra = inExtra;
    this.storedColumns = storedColumns;
    this.storedExtra = storedExtra;
    this.rows = rows;
  }

  ColumnVector column(int position) {
    return evolved(position).read();
  }

  /** The values that no column has taken. */
  MapVector rest() {
    if (rest == null) {
      MapVector all = stored();
      rest = withDisplaced(entries.isEmpty() ? all : without(movedEntries()));
    }
    return rest;
  }

  private Evolved evolved(int position) {
    return columns.computeIfAbsent(position, this::build);
  }

  private MapVector stored() {
    if (stored == null) {
      stored = storedExtra.get();
      if (!inExtra.isEmpty()) {
        findEntries(stored);
      }
    }
    return stored;
  }

  /** A column gets the entry of exactly its name, or else the first that is loosely so. */
  private void findEntries(MapVector extra) {
    Map<Slice, String> decodedNames = new HashMap<>();
    for (int row = 0; row < rows; row++) {
      for (int entry = extra.firstEntry(row); entry < extra.firstEntry(row + 1); entry++) {
        String name = decodedNames.computeIfAbsent(extra.names().get(entry), Slice::toString);
        int position = schema.indexOf(name);
        if (position != FieldNames.ABSENT && inExtra.get(position)) {
          int[] ofColumn = entries.computeIfAbsent(position, unused -> noEntries());
          if (ofColumn[row] == ColumnVector.NO_VALUE
              || schema.column(position).name().equals(name)) {
            ofColumn[row] = entry;
          }
        }
      }
    }
  }

  private Evolved build(int position) {
    TextVector values = inExtra.get(position) ? stored().values() : TextVector.EMPTY;
    TextVector kept =
        values.take(entries.containsKey(position) ? entries.get(position) : noEntries());
    ColumnVector own = storedColumns.apply(position);
    return new Evolved(own, Retyping.of(schema, position, own, kept, rows));
  }

  private BitSet movedEntries() {
    BitSet moved = new BitSet();
    entries.forEach(
        (position, ofColumn) -> {
          Evolved column = evolved(position);
          IntStream.range(0, rows)
              .filter(row -> !column.hasOwn(row) && !column.read().isNull(row))
              .forEach(row -> moved.set(ofColumn[row]));
        });
    return moved;
  }

  private MapVector without(BitSet moved) {
    MapVector all = stored();
    int[] firstEntries = new int[rows + 1];
    int[] kept = new int[all.firstEntry(rows) - moved.cardinality()];
    int count = 0;
    for (int row = 0; row < rows; row++) {
      for (int entry = all.firstEntry(row); entry < all.firstEntry(row + 1); entry++) {
        if (!moved.get(entry)) {
          kept[count++] = entry;
        }
      }
      firstEntries[row + 1] = count;
    }
    return new MapVector(firstEntries, all.names().take(kept), all.values().take(kept));
  }

  /**
   * Adds the values that do not fit the reader's type: a large integer that was committed after its
   * column became DOUBLE, or a wider value than a query was planned for.
   */
  private MapVector withDisplaced(MapVector extra) {
    int[] displacing =
        inExtra.stream()
            .filter(position -> evolved(position).own() != null)
            .filter(position -> IntStream.range(0, rows).anyMatch(row -> displaces(position, row)))
            .toArray();
    if (displacing.length == 0) {
      return extra;
    }
    int[] firstEntries = new int[rows + 1];
    List<Slice> names = new ArrayList<>();
    List<Slice> values = new ArrayList<>();
    for (int row = 0; row < rows; row++) {
      for (int entry = extra.firstEntry(row); entry < extra.firstEntry(row + 1); entry++) {
        names.add(extra.names().get(entry));
        values.add(extra.values().get(entry));
      }
      for (int position : displacing) {
        if (displaces(position, row)) {
          names.add(Slice.of(schema.column(position).name()));
          values.add(Retyping.textAt(Objects.requireNonNull(evolved(position).own()), row));
        }
      }
      firstEntries[row + 1] = names.size();
    }
    return new MapVector(firstEntries, TextVector.of(names), TextVector.of(values));
  }

  private boolean displaces(int position, int row) {
    Evolved column = evolved(position);
    return column.hasOwn(row) && column.read().isNull(row);
  }

  private int[] noEntries() {
    int[] none = new int[rows];
    Arrays.fill(none, ColumnVector.NO_VALUE);
    return none;
  }
}
