package io.shardline.advice;

import io.shardline.deadline.Deadline;
import io.shardline.manifest.DataFile;
import io.shardline.predicate.Condition;
import io.shardline.primitives.Slice;
import io.shardline.scan.FileScan;
import io.shardline.scan.Projection;
import io.shardline.scan.QueryRun;
import io.shardline.scan.QueryRunner;
import io.shardline.scan.Scan;
import io.shardline.scan.Scanner;
import io.shardline.schema.Schema;
import io.shardline.store.Store;
import io.shardline.vector.ColumnBatch;
import java.util.BitSet;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Blocks of rows from all over a store. A file is sorted by key, so a block also shows how often a
 * value repeats.
 */
public final class StoreSample implements RowSample {
  private static final int BLOCK_ROWS = 1000;
  private static final int BLOCK_ROWS_FOR_SHARES = 100;
  private static final int BLOCKS = 200;

  private final QueryRun run;
  private final Schema schema;
  private final long firstCommit;
  private final int blockRows;

  /** Samples the files that have rows of this commit or a later one. */
  public StoreSample(Store store, long firstCommit) {
    this(store, firstCommit, BLOCK_ROWS);
  }

  /** A smaller one, whose blocks are too short to show repeats, but give shares as well. */
  static StoreSample forShares(Store store, long firstCommit) {
    return new StoreSample(store, firstCommit, BLOCK_ROWS_FOR_SHARES);
  }

  private StoreSample(Store store, long firstCommit, int blockRows) {
    this.run = new QueryRunner(store).attempt(store.snapshot(), Deadline.none());
    this.schema = run.definition().schema();
    this.firstCommit = firstCommit;
    this.blockRows = blockRows;
  }

  @Override
  public boolean canBeKey(String field) {
    return schema.find(field).map(column -> column.type().canBeKey()).orElse(true);
  }

  @Override
  public void forEach(Predicate<String> wanted, Consumer<Fields> action) {
    List<DataFile> files = run.plan(new Condition.CommittedFrom(firstCommit)).files();
    Projection projection = new Projection(schema.names().stream().filter(wanted).toList());
    long stride = Math.max(blockRows, DataFile.rowsIn(files) / BLOCKS);
    Scanner scanner =
        new Scanner(run.context(), new Scan(Condition.always(), projection, Scan.NO_LIMIT));
    long firstRow = 0;
    for (DataFile file : files) {
      BitSet chosen = new BitSet();
      long rows = file.contents().rows();
      for (long block = -(firstRow % stride); block < rows; block += stride) {
        chosen.set((int) Math.max(0, block), (int) Math.max(0, Math.min(rows, block + blockRows)));
      }
      firstRow += rows;
      if (!chosen.isEmpty()) {
        show(scanner.open(file, chosen), projection.columnsIn(schema), action);
      }
    }
  }

  private void show(FileScan scan, BitSet columns, Consumer<Fields> action) {
    try (scan) {
      while (scan.hasNext()) {
        FileScan.Selected selected = scan.next();
        selected.rows().stream()
            .forEach(row -> action.accept(field -> show(selected.batch(), row, columns, field)));
      }
    }
  }

  private void show(ColumnBatch batch, int row, BitSet columns, BiConsumer<String, Slice> field) {
    for (int column = columns.nextSetBit(0); column >= 0; column = columns.nextSetBit(column + 1)) {
      Object value = batch.column(column).toJava(row);
      if (value != null) {
        field.accept(schema.column(column).name(), Slice.of(value.toString()));
      }
    }
    batch.extra().toJava(row).forEach((name, value) -> field.accept(name, Slice.of(value)));
  }
}
