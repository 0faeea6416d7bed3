package io.shardline.keys;

import static java.util.Objects.requireNonNull;

import io.shardline.failure.RefusedException;
import io.shardline.filter.BatchFilter;
import io.shardline.key.BusinessKey;
import io.shardline.layout.Policy;
import io.shardline.lookup.ReadOptions;
import io.shardline.manifest.DataFile;
import io.shardline.memory.MemoryBudget;
import io.shardline.memory.ProcessMemory;
import io.shardline.option.Caller;
import io.shardline.option.Option;
import io.shardline.option.OptionType;
import io.shardline.option.OptionValues;
import io.shardline.plan.KeyPasses;
import io.shardline.plan.ScanPlan;
import io.shardline.predicate.Condition;
import io.shardline.primitives.Lists;
import io.shardline.primitives.Micros;
import io.shardline.primitives.Slice;
import io.shardline.result.KeyOrder;
import io.shardline.result.KeySummary;
import io.shardline.result.Keys;
import io.shardline.scan.Outcome;
import io.shardline.scan.QueryRun;
import io.shardline.sort.TopN;
import io.shardline.spans.SpanMapping;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Ranks the business keys that have a matching row. A first scan reads only what the ranking needs,
 * one group after another, so that only one group's keys are in memory. The rest is then looked up
 * for the few keys that are shown.
 *
 * @param times the rows that count at all
 */
public record KeysQuery(Condition query, Condition times, KeyOrder order, long limit) {
  public static final long DEFAULT_LIMIT = 20;

  private static final int MAX_LIMIT = 10_000;

  /** Smaller groups are read together, to keep all cores busy and a remote storage's rounds few. */
  private static final long ROWS_A_PASS = 1_000_000;

  public static final Option<KeyOrder> SORT =
      Option.of(
              "sort",
              "last|duration|rows|errors",
              OptionType.of(
                  KeyOrder.class,
                  "last, duration, rows or errors",
                  text -> KeyOrder.valueOf(text.toUpperCase(Locale.ROOT))),
              "What to rank the keys by.")
          .withDefault("last");
  public static final Option<Long> LIMIT =
      ReadOptions.LIMIT.describedAs("How many keys.").withDefault(Long.toString(DEFAULT_LIMIT));
  public static final List<Option<?>> OPTIONS =
      List.of(ReadOptions.SINCE, ReadOptions.UNTIL, SORT, LIMIT);

  public KeysQuery {
    if (limit > MAX_LIMIT) {
      throw new RefusedException("The limit is at most 10,000 keys.");
    }
  }

  public static KeysQuery of(Condition query, OptionValues options) {
    return new KeysQuery(query, ReadOptions.times(options), options.get(SORT), options.get(LIMIT));
  }

  /** The keys, and the plan of the first scan. */
  public record Result(Keys keys, Outcome outcome) {}

  public Result run(QueryRun run, Caller caller) {
    return run(run, caller, ProcessMemory.BUDGET, ROWS_A_PASS);
  }

  Result run(QueryRun run, Caller caller, MemoryBudget budget, long rowsAPass) {
    Policy policy = run.definition().policy();
    if (!policy.isOn()) {
      throw new RefusedException(
          "The store has no business key to list; set one with "
              + caller.command("policy")
              + ", which then also applies to this listing of older rows.");
    }
    KeyRuns runs = new KeyRuns(policy.keys().stream().map(run::field).toList());
    Condition rows = Condition.and(List.of(times, runs.impliedBy(query)));
    ScanPlan plan = run.plan(rows);
    SpanMapping spans = new SpanMapping(run, plan.files());
    BatchFilter matches = BatchFilter.of(query, run.context().schema(), run.deadline());

    PageTotals forRanking =
        new PageTotals(
            runs,
            matches,
            spans,
            order == KeyOrder.LAST || order == KeyOrder.DURATION,
            order == KeyOrder.ERRORS);
    TopN<KeyTotals> top = new TopN<>(limit, KeyTotals.ranking(order));
    for (List<DataFile> files : KeyPasses.over(plan.files(), run.definition(), rowsAPass)) {
      sumUp(
          run,
          files,
          rows,
          forRanking,
          budget,
          totals -> {
            if (totals.matches() > 0) {
              top.add(totals, KeyTotals::copy);
            }
          });
    }

    List<BusinessKey> keys = top.sorted().stream().map(KeyTotals::key).toList();
    Map<BusinessKey, KeyTotals> whole = new HashMap<>();
    if (!keys.isEmpty()) {
      Condition ofKeys = Condition.and(List.of(times, runs.conditionOn(keys)));
      Set<BusinessKey> wanted = Set.copyOf(keys);
      sumUp(
          run,
          run.plan(ofKeys).files(),
          ofKeys,
          new PageTotals(runs, matches, spans, true, true),
          budget,
          totals -> {
            if (wanted.contains(totals.key())) {
              whole.put(totals.key().copy(), totals.copy());
            }
          });
    }
    Map<BusinessKey, Roots.Span> roots = new Roots(run, times, runs, spans).of(keys);
    return new Result(
        new Keys(
            keys.stream()
                .map(key -> summaryOf(requireNonNull(whole.get(key)), roots.get(key)))
                .toList(),
            top.offered()),
        run.outcome(plan, keys.size()));
  }

  private void sumUp(
      QueryRun run,
      List<DataFile> files,
      Condition rows,
      PageTotals pages,
      MemoryBudget budget,
      Consumer<KeyTotals> out) {
    try (KeyTable table = new KeyTable(pages.runs().fields().size(), budget, run.deadline())) {
      run.scan(
          files,
          rows,
          Lists.concat(pages.fields(), query.fields().distinct().map(run::field).toList()),
          (file, batch, selected) -> table.addAll(pages.of(batch, selected)));
      table.drain(out);
    }
  }

  private static KeySummary summaryOf(KeyTotals totals, Roots.@Nullable Span root) {
    return new KeySummary(
        totals.key().fields().stream().map(Slice::toString).toList(),
        totals.rows(),
        totals.matches(),
        totals.errors(),
        Micros.toInstant(totals.first()),
        Micros.toInstant(totals.last()),
        BigDecimal.valueOf(totals.last() - totals.first(), 3),
        root == null ? null : root.service(),
        root == null ? null : root.name());
  }
}
