package io.shardline.read;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/**
 * Sorts matches by time in bounded memory, and keeps only the earliest up to a limit. Equal times
 * keep their order.
 */
final class TimeOrder implements AutoCloseable {
  private static final Comparator<Match> BY_TIME = Comparator.comparingLong(Match::time);
  private static final int BYTES_PER_FIELD = 100;

  private record Head(Match match, int run) {}

  private final long limit;
  private final long budget;
  private final List<Match> held = new ArrayList<>();
  private final List<SpilledRun> spilled = new ArrayList<>();
  private long heldBytes;
  private long cutOff = Long.MAX_VALUE;

  TimeOrder(long limit, long budget) {
    this.limit = limit;
    this.budget = budget;
  }

  /** False if enough earlier matches are known, so that this one need not be read. */
  boolean wants(long time) {
    return time < cutOff && limit > 0;
  }

  void add(Match match) {
    held.add(match);
    heldBytes += sizeOf(match);
    if (heldBytes > budget) {
      sortAndCut();
      spilled.add(new SpilledRun(held));
      held.clear();
      heldBytes = 0;
    } else if (held.size() / 2 > limit) {
      sortAndCut();
      heldBytes = held.stream().mapToLong(TimeOrder::sizeOf).sum();
    }
  }

  /** Hands the matches over, and says how many they were. */
  long drain(Consumer<Match> out) {
    sortAndCut();
    List<Iterator<Match>> runs = new ArrayList<>(spilled);
    runs.add(held.iterator());
    Queue<Head> heads =
        new PriorityQueue<>(Comparator.comparing(Head::match, BY_TIME).thenComparingInt(Head::run));
    IntConsumer refill =
        run -> {
          if (runs.get(run).hasNext()) {
            heads.add(new Head(runs.get(run).next(), run));
          }
        };
    IntStream.range(0, runs.size()).forEach(refill);
    long count = 0;
    for (; count < limit && !heads.isEmpty(); count++) {
      Head head = heads.remove();
      out.accept(head.match());
      refill.accept(head.run());
    }
    return count;
  }

  @Override
  public void close() {
    spilled.forEach(SpilledRun::close);
  }

  private void sortAndCut() {
    held.sort(BY_TIME);
    if (held.size() > limit) {
      held.subList((int) limit, held.size()).clear();
      cutOff = held.get(held.size() - 1).time();
    }
  }

  private static long sizeOf(Match match) {
    return BYTES_PER_FIELD + sizeOf(match.columns()) + sizeOf(match.extra());
  }

  private static long sizeOf(Map<String, ?> fields) {
    long size = 0;
    for (Object value : fields.values()) {
      size += BYTES_PER_FIELD + (value instanceof String text ? 2L * text.length() : 0);
    }
    return size;
  }
}
