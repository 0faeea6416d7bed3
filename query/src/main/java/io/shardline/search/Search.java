package io.shardline.search;

import io.shardline.deadline.Deadline;
import io.shardline.log.Snapshot;
import io.shardline.lookup.ChosenFields;
import io.shardline.lookup.ReadOptions;
import io.shardline.manifest.DataFile;
import io.shardline.option.Option;
import io.shardline.option.OptionType;
import io.shardline.option.OptionValues;
import io.shardline.plan.ScanPlan;
import io.shardline.predicate.Condition;
import io.shardline.scan.Outcome;
import io.shardline.scan.QueryRun;
import io.shardline.scan.QueryRunner;
import io.shardline.scan.Scan;
import io.shardline.scan.Scanner;
import io.shardline.sort.FirstRows;
import io.shardline.sort.Match;
import io.shardline.sort.Order;
import io.shardline.sort.Rank;
import io.shardline.sort.RankedMatch;
import io.shardline.sort.SortedScan;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One page of the matching rows, by time.
 *
 * @param after the cursor that the page before gave
 */
public record Search(Scan scan, boolean oldestFirst, @Nullable String after) {
  public static final long DEFAULT_LIMIT = 100;

  public static final Option<Long> LIMIT =
      ReadOptions.LIMIT.describedAs("How many records.").withDefault(Long.toString(DEFAULT_LIMIT));
  public static final Option<Boolean> OLDEST_FIRST =
      Option.of("oldest-first", "", OptionType.BOOLEAN, "Begin with the oldest record.");
  public static final Option<String> AFTER =
      Option.of("after", "CURSOR", OptionType.TEXT, "Go on where the same search stopped.");
  public static final List<Option<?>> OPTIONS =
      List.of(ReadOptions.SINCE, ReadOptions.UNTIL, LIMIT, OLDEST_FIRST, ReadOptions.FIELDS, AFTER);

  /**
   * How a search went.
   *
   * @param outcome its plan has only the files that were opened
   * @param next the cursor for the next page, if there are more rows
   */
  public record Result(Outcome outcome, @Nullable String next) {}

  private record Loaded(QueryRun run, ScanPlan opened, SortedScan rows) {}

  public static Search of(Condition query, ChosenFields fields, OptionValues options) {
    return new Search(
        new Scan(
            Condition.and(List.of(ReadOptions.times(options), query)),
            fields.projection(),
            options.get(LIMIT)),
        Boolean.TRUE.equals(options.given(OLDEST_FIRST)),
        options.given(AFTER));
  }

  public Result run(
      QueryRunner queries, Snapshot snapshot, Deadline deadline, Consumer<Match> out) {
    Loaded loaded = queries.run(snapshot, deadline, this::load);
    try (SortedScan sorted = loaded.rows()) {
      long rows = 0;
      Rank last = null;
      RankedMatch next = sorted.next();
      for (; next != null && rows < scan.limit(); next = sorted.next(), rows++) {
        out.accept(next.match());
        last = next.rank();
      }
      return new Result(
          loaded.run().outcome(loaded.opened(), rows),
          next == null || last == null
              ? null
              : SearchCursor.of(last, order()).toText(order(), snapshot.definition().storeId()));
    }
  }

  private Loaded load(QueryRun run) {
    Scan unread =
        after == null
            ? scan
            : scan.and(
                SearchCursor.parse(after, order(), run.definition().storeId()).later(order()));
    Scan wanted = unread.withOneMoreRow();
    ScanPlan plan = run.plan(wanted.condition());
    List<DataFile> files = order().sort(plan.files());
    if (wanted.limit() > FirstRows.MAX_ROWS) {
      SortedScan rows = SortedScan.loaded(new Scanner(run.context(), wanted), files, order());
      return new Loaded(run, plan.withFiles(rows.opened()), rows);
    }
    FirstRows first = new FirstRows(order(), wanted.limit());
    List<DataFile> opened = run.scan(files, wanted.condition(), List.of(), first);
    Scanner ofFirst =
        new Scanner(
            run.context(),
            new Scan(Condition.always(), scan.projection(), wanted.limit()),
            first.filter());
    return new Loaded(
        run, plan.withFiles(opened), SortedScan.loaded(ofFirst, first.files(), order()));
  }

  private Order order() {
    return oldestFirst ? Order.OLDEST_FIRST : Order.NEWEST_FIRST;
  }
}
