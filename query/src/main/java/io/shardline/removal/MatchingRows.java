package io.shardline.removal;

import io.shardline.deadline.Deadline;
import io.shardline.field.Selections;
import io.shardline.log.Snapshot;
import io.shardline.maintenance.RowSelection;
import io.shardline.manifest.DataFile;
import io.shardline.plan.Planner;
import io.shardline.predicate.Condition;
import io.shardline.primitives.LongRange;
import io.shardline.scan.ParallelScan;
import io.shardline.scan.QueryRunner;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;

/**
 * The rows that meet a condition, among those of some commits. They are found by the planner and
 * the scan of any query.
 */
public record MatchingRows(QueryRunner queries, Condition condition, LongRange commits)
    implements RowSelection {

  @Override
  public List<DataFile> candidates(Snapshot snapshot) {
    Condition fromFirst =
        Condition.and(List.of(condition, new Condition.CommittedFrom(commits.min())));
    return Planner.plan(snapshot, fromFirst, queries.store()::files).files().stream()
        .filter(file -> file.commits().overlaps(commits))
        .toList();
  }

  @Override
  public boolean takesAllOf(DataFile file) {
    return isAlways(condition) && hasOnlyThoseCommits(file);
  }

  @Override
  public List<BitSet> positionsIn(List<DataFile> files, Snapshot snapshot) {
    Positions positions = new Positions(files.size());
    scan(files, snapshot, Deadline.none(), positions);
    return positions.byFile();
  }

  /** Opens only the files whose entries do not show that all their rows match. */
  public long count(Snapshot snapshot, Deadline deadline) {
    LongAdder count = new LongAdder();
    List<DataFile> mixed = new ArrayList<>();
    for (DataFile file : candidates(snapshot)) {
      if (takesAllOf(file)) {
        count.add(file.contents().rows());
      } else {
        mixed.add(file);
      }
    }
    scan(mixed, snapshot, deadline, (file, batch, rows) -> count.add(rows.cardinality()));
    return count.sum();
  }

  private void scan(
      List<DataFile> files, Snapshot snapshot, Deadline deadline, ParallelScan.Visitor visitor) {
    queries
        .attempt(snapshot, deadline)
        .scan(
            files,
            condition,
            List.of(),
            (file, batch, rows) -> {
              if (!hasOnlyThoseCommits(batch.file())) {
                Selections.keep(rows, row -> commits.contains(batch.commit(row)));
              }
              visitor.visit(file, batch, rows);
            });
  }

  private boolean hasOnlyThoseCommits(DataFile file) {
    return commits.span(file.commits()).equals(commits);
  }

  private static boolean isAlways(Condition condition) {
    return condition instanceof Condition.And and
        && and.parts().stream().allMatch(MatchingRows::isAlways);
  }
}
