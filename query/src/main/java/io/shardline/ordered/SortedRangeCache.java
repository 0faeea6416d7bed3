package io.shardline.ordered;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The ranges that wait in temporary files for later pulls. Those that were used longest ago go
 * first. A general cache would not do: they are found by range, and one that was sorted ahead has
 * to stay although it has never been used. Thread-safe.
 */
final class SortedRangeCache {
  /** Each has at least one open file. */
  private static final int MOST = 256;

  private static final Duration MOST_IDLE = Duration.ofMinutes(5);

  private record Use(long bytes, long nanoTime) {}

  private final long mostBytes;

  /** In the order of their last use. */
  private final Map<SortedRange, Use> kept = new LinkedHashMap<>();

  private long bytes;
  private boolean sweepIsDue;

  SortedRangeCache(long mostBytes) {
    this.mostBytes = mostBytes;
  }

  /** The one with this offset that reaches furthest. It may be closed at any time. */
  synchronized @Nullable SortedRange find(SortedRange.Source source, long offset) {
    SortedRange found =
        kept.keySet().stream()
            .filter(range -> range.has(source, offset))
            .max(Comparator.comparingLong(range -> range.offsets().max()))
            .orElse(null);
    if (found != null) {
      put(found, remove(found));
    }
    return found;
  }

  /** Takes over the range, even if it fails. */
  void add(SortedRange range) {
    try {
      put(range, range.moveToDisk());
    } catch (RuntimeException | Error e) {
      range.close();
      throw e;
    }
    evict().forEach(SortedRange::close);
  }

  void discard(SortedRange range) {
    remove(range);
    range.close();
  }

  private synchronized void put(SortedRange range, long size) {
    kept.put(range, new Use(size, System.nanoTime()));
    bytes += size;
  }

  /** Returns its size. */
  private synchronized long remove(SortedRange range) {
    Use last = kept.remove(range);
    long size = last == null ? 0 : last.bytes();
    bytes -= size;
    return size;
  }

  /** The caller closes them outside the lock, since that waits for their readers. */
  private synchronized List<SortedRange> evict() {
    List<SortedRange> evicted = new ArrayList<>();
    while (!kept.isEmpty()) {
      Map.Entry<SortedRange, Use> oldest = kept.entrySet().iterator().next();
      // The newest stays whatever its size, or it would be sorted again and again.
      boolean crowded = kept.size() > MOST || (bytes > mostBytes && kept.size() > 1);
      if (!crowded && System.nanoTime() - oldest.getValue().nanoTime() < MOST_IDLE.toNanos()) {
        break;
      }
      evicted.add(oldest.getKey());
      remove(oldest.getKey());
    }
    if (!kept.isEmpty() && !sweepIsDue) {
      sweepIsDue = true;
      CompletableFuture.delayedExecutor(1, TimeUnit.MINUTES).execute(this::sweep);
    }
    return evicted;
  }

  private void sweep() {
    synchronized (this) {
      sweepIsDue = false;
    }
    evict().forEach(SortedRange::close);
  }
}
