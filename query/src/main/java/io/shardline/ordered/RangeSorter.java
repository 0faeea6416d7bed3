package io.shardline.ordered;

import io.shardline.deadline.Deadline;
import io.shardline.log.Snapshot;
import io.shardline.primitives.LongRange;
import io.shardline.scan.QueryRun;
import io.shardline.scan.QueryRunner;
import io.shardline.store.Store;

/**
 * Finds or sorts the range that a pull needs. The files of a window are in key order, so any large
 * part of its offsets costs a pass over all of it. A first pull there sorts only its own rows. Once
 * a reader goes on, long ranges are sorted ahead of it and kept. Thread-safe.
 */
final class RangeSorter {
  static final RangeSorter OF_PROCESS =
      new RangeSorter(PullLimits.ofThisMachine(), ReadAhead.onOwnThreads());

  private final PullLimits limits;
  private final SortedRangeCache kept;
  private final ReadAhead readAhead;

  RangeSorter(PullLimits limits, ReadAhead readAhead) {
    this.limits = limits;
    this.kept = new SortedRangeCache(limits.keptBytes());
    this.readAhead = readAhead;
  }

  void fill(PullPage page, int shard, QueryRunner runner, QueryRun run) {
    SortedRange.Source source = SortedRange.Source.of(runner.store(), run.snapshot(), shard);
    long start = page.nextOffset();
    while (!page.isFull()) {
      long offset = page.nextOffset();
      SortedRange range = kept.find(source, offset);
      if (range == null) {
        SortedRange before = kept.find(source, offset - 1);
        if (offset == start && before != null && before.isInLargeWindow()) {
          sortAhead(source, offset, runner, run.snapshot());
        }
        readAhead.await(source, offset);
        range = kept.find(source, offset);
      }
      if (range == null) {
        sortNow(page, source, runner, run);
      } else {
        fillFrom(range, page);
        LongRange offsets = range.offsets();
        if (range.isInLargeWindow() && start > offsets.min()) {
          sortAhead(source, offsets.max() + 1, runner, run.snapshot());
        }
      }
    }
  }

  private void fillFrom(SortedRange range, PullPage page) {
    try {
      range.fill(page);
    } catch (RuntimeException e) {
      // An interrupt, for one, closes its file for all readers.
      kept.discard(range);
      throw e;
    }
  }

  private void sortNow(PullPage page, SortedRange.Source source, QueryRunner runner, QueryRun run) {
    int rowsWanted = page.rowsLeft();
    RangePlan plan =
        RangePlan.forPull(
            runner.store(), run.snapshot(), source.shard(), page.nextOffset(), rowsWanted, limits);
    SortedRange range = new SortedRange(source, plan, run);
    boolean keep = false;
    try {
      range.fill(page);
      // In a large window it is also the sign that a later pull continues this one.
      keep = plan.inLargeWindow() || plan.rowsOfFiles() > rowsWanted - page.rowsLeft();
    } finally {
      if (keep) {
        kept.add(range);
      } else {
        range.close();
      }
    }
  }

  private void sortAhead(
      SortedRange.Source source, long from, QueryRunner runner, Snapshot snapshot) {
    int shard = source.shard();
    if (from >= snapshot.totalsOf(shard).nextOffset()
        || !readAhead.wouldStart(source, from)
        || kept.find(source, from) != null) {
      return;
    }
    Store store = runner.store();
    readAhead.start(
        source,
        RangePlan.ahead(store, snapshot, shard, from, limits).offsets(),
        () ->
            kept.add(
                runner.run(
                    snapshot,
                    Deadline.none(),
                    run ->
                        new SortedRange(
                            SortedRange.Source.of(store, run.snapshot(), shard),
                            RangePlan.ahead(store, run.snapshot(), shard, from, limits),
                            run))));
  }
}
