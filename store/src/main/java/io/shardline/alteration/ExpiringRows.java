package io.shardline.alteration;

import io.shardline.lifecycle.Expiry;
import io.shardline.log.Snapshot;
import io.shardline.manifest.DataFile;
import io.shardline.parquet.reader.DataFileReader;
import io.shardline.parquet.reader.DataFiles;
import io.shardline.primitives.Micros;
import io.shardline.schema.Schema;
import io.shardline.store.Store;
import java.time.Duration;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;

/** Counts the rows that an expiry would remove now, without removing them. */
public final class ExpiringRows {
  private ExpiringRows() {}

  /** Under the store's own time to live. */
  public static long count(Store store) {
    Duration timeToLive = store.snapshot().definition().settings().timeToLive();
    return timeToLive == null ? 0 : count(store, timeToLive);
  }

  /** Opens only the files that have rows on both sides of the cut-off. */
  static long count(Store store, Duration timeToLive) {
    long cutOff = store.nowIfWritable() - Micros.of(timeToLive);
    return store.query(snapshot -> count(store, snapshot, cutOff));
  }

  private static long count(Store store, Snapshot snapshot, long cutOff) {
    Expiry expiry = Expiry.of(store.files(snapshot), cutOff, 0);
    DataFiles files = new DataFiles(store.storage());
    Schema schema = snapshot.definition().schema();
    return DataFile.rowsIn(expiry.expired())
        + expiry.straddling().stream()
            .mapToLong(file -> rowsBefore(cutOff, files, file, schema))
            .sum();
  }

  /** A file has only some of the offsets within its bounds, so each row's is read. */
  private static long rowsBefore(long cutOff, DataFiles files, DataFile file, Schema schema) {
    try (DataFileReader rows = files.open(file, schema, bytes -> {})) {
      long firstKept = rows.commitIndex().firstOffsetSince(cutOff);
      LongAdder count = new LongAdder();
      rows.forEachBatch(
          batch ->
              count.add(
                  IntStream.range(0, batch.rows())
                      .filter(row -> batch.offsets().getLong(row) < firstKept)
                      .count()));
      return count.sum();
    }
  }
}
