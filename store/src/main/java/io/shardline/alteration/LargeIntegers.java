package io.shardline.alteration;

import io.shardline.definition.Event;
import io.shardline.failure.RefusedException;
import io.shardline.log.Snapshot;
import io.shardline.manifest.DataFile;
import io.shardline.parquet.reader.DataFileReader;
import io.shardline.parquet.reader.DataFiles;
import io.shardline.parquet.reader.PageBatch;
import io.shardline.schema.Column;
import io.shardline.schema.ColumnType;
import io.shardline.schema.Numbers;
import io.shardline.schema.Schema;
import io.shardline.schema.Widening;
import io.shardline.store.Store;
import io.shardline.vector.FixedWidthVector;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Refuses to make a column DOUBLE while it has an integer past 2^53. It remembers the files that it
 * has cleared, so that a check before each attempt to commit reads only the newest.
 */
final class LargeIntegers {
  private record Cleared(String column, String path) {}

  private final Store store;
  private final Set<Cleared> cleared = new HashSet<>();

  LargeIntegers(Store store) {
    this.store = store;
  }

  void check(List<Event> events) {
    for (Event event : events) {
      if (event instanceof Event.ColumnWidened widened
          && widened.widening().to() == ColumnType.DOUBLE) {
        store.query(snapshot -> check(snapshot, widened.widening()));
      }
    }
  }

  private Snapshot check(Snapshot snapshot, Widening widening) {
    Schema schema = snapshot.definition().schema();
    int position = schema.indexOf(widening.column());
    // If another process has just widened it, this attempt to commit will lose anyway.
    if (schema.column(position).type() == ColumnType.BIGINT) {
      DataFiles files = DataFiles.uncached(store.storage());
      for (DataFile file : store.files(snapshot)) {
        Cleared entry = new Cleared(widening.column(), file.path());
        if (!cleared.contains(entry)) {
          try (DataFileReader reader = files.open(file, schema, bytes -> {})) {
            check(reader, schema.column(position), position);
          }
          cleared.add(entry);
        }
      }
    }
    return snapshot;
  }

  /** The page indexes clear most files; a file from before the column has none for it. */
  private static void check(DataFileReader file, Column column, int position) {
    BitSet suspects =
        !file.hasColumn(position) && file.file().contents().extraFields().mayHave(column.name())
            ? file.search().all()
            : file.search()
                .mayHoldBetween(
                    column,
                    page ->
                        !Numbers.isExactAsDouble(page.min())
                            || !Numbers.isExactAsDouble(page.max()));
    file.forEachBatch(suspects, batch -> check(batch, column, position));
  }

  private static void check(PageBatch batch, Column column, int position) {
    FixedWidthVector values = (FixedWidthVector) batch.column(position);
    for (int row = 0; row < batch.rows(); row++) {
      if (!values.isNull(row) && !Numbers.isExactAsDouble(values.getLong(row))) {
        throw new RefusedException(
            "The column %s holds %s, and past 2^53 a DOUBLE would change it; make it a STRING."
                .formatted(column.name(), values.getLong(row)));
      }
    }
  }
}
