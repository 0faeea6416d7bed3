package io.shardline.lookup;

import io.shardline.deadline.Deadline;
import io.shardline.log.Snapshot;
import io.shardline.plan.ScanPlan;
import io.shardline.predicate.Condition;
import io.shardline.scan.Outcome;
import io.shardline.scan.QueryRun;
import io.shardline.scan.QueryRunner;
import io.shardline.scan.Scan;
import io.shardline.scan.Scanner;
import io.shardline.sort.Match;
import io.shardline.sort.Order;
import io.shardline.sort.RankedMatch;
import io.shardline.sort.SortedScan;
import io.shardline.store.Store;
import java.util.function.Consumer;

/**
 * Answers a condition with its rows in time order. Keep one for as long as you query: it caches
 * indexes. Thread-safe.
 */
public final class Lookup {
  private record Loaded(QueryRun run, ScanPlan plan, SortedScan rows) {}

  private final QueryRunner queries;

  public Lookup(Store store) {
    this(new QueryRunner(store));
  }

  public Lookup(QueryRunner queries) {
    this.queries = queries;
  }

  /** Passes on the earliest matches in the store's last commit. */
  public Outcome find(Condition condition, long limit, Consumer<Match> out) {
    return find(
        queries.store().snapshot(), Scan.of(condition).withLimit(limit), Deadline.none(), out);
  }

  /** If maintenance deletes a file of the snapshot meanwhile, the answer is that of a later one. */
  public Outcome find(Snapshot snapshot, Scan scan, Deadline deadline, Consumer<Match> out) {
    Loaded loaded = queries.run(snapshot, deadline, run -> load(run, scan));
    try (SortedScan sorted = loaded.rows()) {
      long rows = 0;
      for (RankedMatch next = sorted.next(); next != null; next = sorted.next(), rows++) {
        out.accept(next.match());
      }
      return loaded.run().outcome(loaded.plan(), rows);
    }
  }

  private static Loaded load(QueryRun run, Scan scan) {
    ScanPlan plan = run.plan(scan.condition());
    Scanner scanner = new Scanner(run.context(), scan);
    return new Loaded(run, plan, SortedScan.loaded(scanner, scanner.filesToScan(plan), Order.TIME));
  }
}
