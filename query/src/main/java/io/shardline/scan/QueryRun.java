package io.shardline.scan;

import io.shardline.deadline.Deadline;
import io.shardline.definition.Definition;
import io.shardline.field.Field;
import io.shardline.log.Snapshot;
import io.shardline.manifest.DataFile;
import io.shardline.parquet.reader.DataFiles;
import io.shardline.plan.Planner;
import io.shardline.plan.ScanPlan;
import io.shardline.predicate.Condition;
import io.shardline.store.Store;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;

/** One attempt of a query, whose scans all see the same snapshot. */
public final class QueryRun {
  private final Store store;
  private final Snapshot snapshot;
  private final Scanner.Context context;
  private final LongAdder bytesRead;

  QueryRun(
      Store store, Snapshot snapshot, DataFiles files, Deadline deadline, LongAdder bytesRead) {
    this.store = store;
    this.snapshot = snapshot;
    this.context =
        new Scanner.Context(files, snapshot.definition().schema(), deadline, bytesRead::add);
    this.bytesRead = bytesRead;
  }

  public Store store() {
    return store;
  }

  public Snapshot snapshot() {
    return snapshot;
  }

  public Definition definition() {
    return snapshot.definition();
  }

  public Scanner.Context context() {
    return context;
  }

  public Deadline deadline() {
    return context.deadline();
  }

  /** All live files of the snapshot. */
  public List<DataFile> allFiles() {
    return plan(Condition.always()).files();
  }

  public Field field(String name) {
    return new Field(name, context.schema());
  }

  public ScanPlan plan(Condition condition) {
    return Planner.plan(snapshot, condition, store::files);
  }

  /**
   * Hands over the matching rows of some files, and returns those that it opened. The fields are
   * those that the visitor will read.
   */
  public List<DataFile> scan(
      List<DataFile> files, Condition condition, List<Field> fields, ParallelScan.Visitor visitor) {
    return ParallelScan.run(
        new Scanner(context, new Scan(condition, Projection.of(fields), Scan.NO_LIMIT)),
        files,
        visitor);
  }

  /** What the query has cost so far, if it opened the files of this plan and found so many rows. */
  public Outcome outcome(ScanPlan plan, long rows) {
    return new Outcome(plan, bytesRead.sum(), rows);
  }
}
