package io.shardline.http;

import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Bytes that requests share. When they run out, those who have waited longest for their clients are
 * evicted, so slow clients cannot starve quick ones. Nobody waits for room. Thread-safe.
 */
final class ByteBudget {
  private record Wait(long since, Runnable evict) {}

  private final long capacity;
  private final Duration patience;
  private final String refusal;

  /** The oldest is first. */
  private final Map<Claim, Wait> waiting = new LinkedHashMap<>();

  private long taken;

  /**
   * @param patience how long a claim may wait for its client before it can be evicted
   * @param refusal the message for those who find no room
   */
  ByteBudget(long capacity, Duration patience, String refusal) {
    this.capacity = capacity;
    this.patience = patience;
    this.refusal = refusal;
  }

  Claim claim() {
    return new Claim();
  }

  /** One holder's bytes. Once it is closed or evicted, it holds none and gets none. */
  final class Claim implements AutoCloseable {
    private long bytes;
    private boolean closed;

    /** Throws a retryable {@link HttpFailure} if there is no room. */
    void take(long more) {
      if (!tryTake(more)) {
        throw HttpFailure.unavailable(refusal);
      }
    }

    boolean tryTake(long more) {
      List<Runnable> evictions = new ArrayList<>();
      synchronized (ByteBudget.this) {
        if (closed) {
          return false;
        }
        Map<Claim, Wait> victims = victimsFor(more);
        if (taken - victims.keySet().stream().mapToLong(victim -> victim.bytes).sum() + more
            > capacity) {
          return false;
        }
        victims.forEach(
            (victim, wait) -> {
              victim.close();
              evictions.add(wait.evict());
            });
        bytes += more;
        taken += more;
      }
      evictions.forEach(Runnable::run);
      return true;
    }

    private Map<Claim, Wait> victimsFor(long more) {
      Map<Claim, Wait> victims = new LinkedHashMap<>();
      long lacking = taken + more - capacity;
      for (Map.Entry<Claim, Wait> entry : waiting.entrySet()) {
        Claim other = entry.getKey();
        if (lacking <= 0 || System.nanoTime() - entry.getValue().since() < patience.toNanos()) {
          break;
        }
        if (other != this && other.bytes > 0) {
          victims.put(other, entry.getValue());
          lacking -= other.bytes;
        }
      }
      return victims;
    }

    void giveBack(long fewer) {
      synchronized (ByteBudget.this) {
        if (!closed) {
          bytes -= fewer;
          taken -= fewer;
        }
      }
    }

    /**
     * From now on the claim may be evicted. The action runs on another's thread, and must not
     * block.
     */
    void startWaiting(Runnable evict) {
      synchronized (ByteBudget.this) {
        if (!closed) {
          waiting.putIfAbsent(this, new Wait(System.nanoTime(), evict));
        }
      }
    }

    void stopWaiting() {
      synchronized (ByteBudget.this) {
        waiting.remove(this);
      }
    }

    @Override
    public void close() {
      synchronized (ByteBudget.this) {
        giveBack(bytes);
        stopWaiting();
        closed = true;
      }
    }
  }
}
