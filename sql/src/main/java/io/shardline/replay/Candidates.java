package io.shardline.replay;

import io.shardline.deadline.Deadline;
import io.shardline.ingest.IngestResult;
import io.shardline.listing.Amounts;
import io.shardline.log.Snapshot;
import io.shardline.manifest.ShardTotals;
import io.shardline.predicate.Condition;
import io.shardline.primitives.LongRange;
import io.shardline.removal.MatchingRows;
import io.shardline.scan.QueryRunner;
import io.shardline.store.Store;
import java.util.Locale;

/** The rows that a replay would take if it had no condition. */
record Candidates(long rows) {
  /**
   * Counts the rows from a commit on. It opens only files in which compaction has mixed them with
   * older ones.
   */
  static Candidates of(Store source, Snapshot snapshot, long firstCommit) {
    if (firstCommit == 0) {
      return new Candidates(snapshot.total(ShardTotals::rows));
    }
    LongRange commits = new LongRange(firstCommit, Long.MAX_VALUE);
    return new Candidates(
        new MatchingRows(new QueryRunner(source), Condition.always(), commits)
            .count(snapshot, Deadline.none()));
  }

  /** The sentence about those that the finished replay has not taken. */
  String leftOutBy(IngestResult replay) {
    return String.format(
        Locale.ROOT,
        "The condition left out %,d of %s.",
        rows - replay.rows() - replay.rejected(),
        Amounts.count(rows, "row"));
  }
}
