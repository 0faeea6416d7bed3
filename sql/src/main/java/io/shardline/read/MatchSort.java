package io.shardline.read;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Sorts matches in bounded memory, and keeps only the first up to a limit. Those of one rank keep
 * their order.
 */
final class MatchSort implements AutoCloseable {
  static final long BUDGET = Math.min(256L << 20, Runtime.getRuntime().maxMemory() / 8);

  private static final Comparator<RankedMatch> BY_RANK = Comparator.comparing(RankedMatch::rank);
  private static final int BYTES_PER_FIELD = 100;

  private record Head(RankedMatch match, int run) {}

  private final long limit;
  private final long budget;
  private final List<RankedMatch> held = new ArrayList<>();
  private final List<SpilledRun> spilled = new ArrayList<>();
  private long heldBytes;
  private @Nullable Rank cutOff;

  MatchSort(long limit, long budget) {
    this.limit = limit;
    this.budget = budget;
  }

  /** False if enough earlier matches are known, so that this one need not be read. */
  boolean wants(Rank rank) {
    return limit > 0 && (cutOff == null || rank.compareTo(cutOff) < 0);
  }

  void add(RankedMatch match) {
    held.add(match);
    heldBytes += sizeOf(match);
    if (heldBytes > budget) {
      sortAndCut();
      spilled.add(new SpilledRun(held));
      held.clear();
      heldBytes = 0;
    } else if (held.size() / 2 > limit) {
      sortAndCut();
      heldBytes = held.stream().mapToLong(MatchSort::sizeOf).sum();
    }
  }

  /** The matches in order, once. */
  Iterator<RankedMatch> sorted() {
    sortAndCut();
    return spilled.isEmpty() ? held.iterator() : merged();
  }

  void clear() {
    spilled.forEach(SpilledRun::close);
    spilled.clear();
    held.clear();
    heldBytes = 0;
    cutOff = null;
  }

  @Override
  public void close() {
    clear();
  }

  private Iterator<RankedMatch> merged() {
    List<Iterator<RankedMatch>> runs = new ArrayList<>(spilled);
    runs.add(held.iterator());
    Queue<Head> heads =
        new PriorityQueue<>(Comparator.comparing(Head::match, BY_RANK).thenComparingInt(Head::run));
    IntConsumer refill =
        run -> {
          if (runs.get(run).hasNext()) {
            heads.add(new Head(runs.get(run).next(), run));
          }
        };
    IntStream.range(0, runs.size()).forEach(refill);
    return new Iterator<>() {
      private long left = limit;

      @Override
      public boolean hasNext() {
        return left > 0 && !heads.isEmpty();
      }

      @Override
      public RankedMatch next() {
        Head head = heads.remove();
        refill.accept(head.run());
        left--;
        return head.match();
      }
    };
  }

  private void sortAndCut() {
    held.sort(BY_RANK);
    if (held.size() > limit) {
      held.subList((int) limit, held.size()).clear();
      cutOff = held.get(held.size() - 1).rank();
    }
  }

  private static long sizeOf(RankedMatch ranked) {
    return BYTES_PER_FIELD + sizeOf(ranked.match().columns()) + sizeOf(ranked.match().extra());
  }

  private static long sizeOf(Map<String, ?> fields) {
    long size = 0;
    for (Object value : fields.values()) {
      size += BYTES_PER_FIELD + (value instanceof String text ? 2L * text.length() : 0);
    }
    return size;
  }
}
