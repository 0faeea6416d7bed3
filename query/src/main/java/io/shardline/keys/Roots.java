package io.shardline.keys;

import io.shardline.key.BusinessKey;
import io.shardline.parquet.reader.PageBatch;
import io.shardline.predicate.Condition;
import io.shardline.primitives.Lists;
import io.shardline.primitives.Slice;
import io.shardline.scan.QueryRun;
import io.shardline.sort.Rank;
import io.shardline.sort.TopN;
import io.shardline.spans.SpanMapping;
import io.shardline.spans.Spans;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Finds the root of some keys: the earliest span whose parent is not there. A key may have millions
 * of spans, so it takes the earliest few, and reads the rows again to see which of their parents
 * exist. Nearly always the first is the root.
 */
final class Roots {
  private static final int FIRST_CANDIDATES = 8;
  private static final int MOST_CANDIDATES = 100_000;

  /** Spans that start together are in the order of their shards and offsets. */
  record Span(
      Rank rank, @Nullable String parent, @Nullable String service, @Nullable String name) {}

  private final QueryRun run;
  private final Condition times;
  private final KeyRuns runs;
  private final SpanMapping mapping;

  Roots(QueryRun run, Condition times, KeyRuns runs, SpanMapping mapping) {
    this.run = run;
    this.times = times;
    this.runs = runs;
    this.mapping = mapping;
  }

  /** A key without spans, or whose spans' parents form only cycles, has none. */
  Map<BusinessKey, Span> of(Collection<BusinessKey> keys) {
    Map<BusinessKey, Span> roots = new HashMap<>();
    Map<BusinessKey, Candidates> open = new HashMap<>();
    keys.forEach(key -> open.put(key, new Candidates(null, FIRST_CANDIDATES)));
    while (mapping.hasSpans() && !open.isEmpty()) {
      scan(open, Candidates::offer);
      Map<BusinessKey, Candidates> unsure = new HashMap<>(open);
      unsure.values().removeIf(candidates -> !candidates.noteParents());
      scan(unsure, Candidates::strikeParent);
      open.forEach((key, candidates) -> candidates.root().ifPresent(root -> roots.put(key, root)));
      open.entrySet()
          .removeIf(
              entry ->
                  roots.containsKey(entry.getKey()) || entry.getValue().earliest.last() == null);
      int most = Math.max(FIRST_CANDIDATES, MOST_CANDIDATES / Math.max(1, open.size()));
      open.replaceAll((key, tried) -> new Candidates(tried.earliest.last(), most));
    }
    return roots;
  }

  private interface Step {
    void take(Candidates candidates, PageBatch batch, Spans spans, int row);
  }

  private void scan(Map<BusinessKey, Candidates> keys, Step step) {
    if (keys.isEmpty()) {
      return;
    }
    Condition condition = Condition.and(List.of(times, runs.conditionOn(keys.keySet())));
    run.scan(
        run.plan(condition).files(),
        condition,
        Lists.concat(runs.fields(), mapping.allFields()),
        (file, batch, selected) -> {
          Spans spans = mapping.of(batch, selected);
          runs.forEach(
              batch,
              selected,
              (key, rows, from, to) -> {
                Candidates candidates = keys.get(key);
                for (int index = from; candidates != null && index < to; index++) {
                  step.take(candidates, batch, spans, rows[index]);
                }
              });
        });
  }

  /** The earliest spans of one key that come after those already tried. */
  private static final class Candidates {
    final TopN<Span> earliest;
    private final @Nullable Span tried;
    private final Set<String> missingParents = ConcurrentHashMap.newKeySet();

    Candidates(@Nullable Span tried, int count) {
      this.tried = tried;
      this.earliest = new TopN<>(count, Comparator.comparing(Span::rank));
    }

    synchronized void offer(PageBatch batch, Spans spans, int row) {
      long start = spans.extents().start(row);
      Span last = earliest.last();
      if ((last != null && start > last.rank().first()) || spans.id(row) == null) {
        return;
      }
      Rank rank = new Rank(start, batch.file().partition().shard(), batch.offsets().getLong(row));
      if (tried == null || rank.compareTo(tried.rank()) > 0) {
        earliest.add(
            new Span(
                rank,
                Objects.toString(spans.parent(row), null),
                Objects.toString(spans.service(row), null),
                Objects.toString(spans.name(row), null)));
      }
    }

    /**
     * Notes the parents of the spans before the first that has none, and returns whether there are
     * any to look for.
     */
    boolean noteParents() {
      earliest.sorted().stream()
          .map(Span::parent)
          .takeWhile(Objects::nonNull)
          .forEach(missingParents::add);
      return !missingParents.isEmpty();
    }

    void strikeParent(PageBatch unused, Spans spans, int row) {
      Slice id = spans.id(row);
      if (id != null) {
        missingParents.remove(id.toString());
      }
    }

    Optional<Span> root() {
      return earliest.sorted().stream()
          .filter(span -> span.parent() == null || missingParents.contains(span.parent()))
          .findFirst();
    }
  }
}
