package io.shardline.access;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.time.Duration;
import java.util.HexFormat;
import java.util.function.LongSupplier;

/**
 * Limits how fast a client can try secrets.
 *
 * <p>A client that has used up its guesses is refused even if it is right, or it could go on
 * guessing. That would let one misconfigured sender lock out all others behind its proxy, so
 * guesses are counted for each target, and a wrong secret that is repeated, which teaches nothing,
 * slows down only itself.
 */
final class Throttle {
  static final int BURST = 10;
  static final Duration INTERVAL = Duration.ofSeconds(6);
  static final int MOST_ENTRIES = 10_000;

  /** One machine usually has a whole /64. */
  private static final int IPV6_NETWORK_BYTES = 8;

  /** A client, and what it tries to prove. */
  record Target(String network, String name) {
    static Target of(InetAddress client, String name) {
      byte[] address = client.getAddress();
      int length = client instanceof Inet6Address ? IPV6_NETWORK_BYTES : address.length;
      return new Target(HexFormat.of().formatHex(address, 0, length), name);
    }
  }

  private record Guess(Target target, String fingerprint) {}

  private final LongSupplier nanoTime;

  // Leaky buckets: each value is the nano time at which its bucket is empty again.
  private final Cache<Target, Long> targets = bounded();
  private final Cache<Guess, Long> wrongGuesses = bounded();

  Throttle(LongSupplier nanoTime) {
    this.nanoTime = nanoTime;
  }

  /** Refuses a client that has no guess left. */
  synchronized void check(Target target) {
    check(targets, target);
  }

  /**
   * Counts a secret that was tried. To check and to count is one step, so that requests in parallel
   * get no more guesses.
   */
  synchronized void count(Target target, String secret, boolean right) {
    Guess guess = new Guess(target, Secrets.fingerprint(secret));
    check(targets, target);
    if (!right) {
      if (wrongGuesses.getIfPresent(guess) == null) {
        charge(targets, target);
      }
      check(wrongGuesses, guess);
      charge(wrongGuesses, guess);
    }
  }

  /** Counts a signature. It differs for each request, so a repeated secret cannot be recognised. */
  synchronized void count(Target target, boolean right) {
    check(targets, target);
    if (!right) {
      charge(targets, target);
    }
  }

  long entries() {
    return targets.estimatedSize() + wrongGuesses.estimatedSize();
  }

  private <K> void check(Cache<K, Long> debts, K key) {
    Duration wait = debt(debts, key).minus(INTERVAL.multipliedBy(BURST - 1));
    if (wait.compareTo(Duration.ZERO) > 0) {
      throw Refusals.tooManyGuesses(wait);
    }
  }

  private <K> void charge(Cache<K, Long> debts, K key) {
    debts.put(key, nanoTime.getAsLong() + debt(debts, key).plus(INTERVAL).toNanos());
  }

  private <K> Duration debt(Cache<K, Long> debts, K key) {
    Long paidOff = debts.getIfPresent(key);
    return Duration.ofNanos(paidOff == null ? 0 : Math.max(0, paidOff - nanoTime.getAsLong()));
  }

  private static <K> Cache<K, Long> bounded() {
    return Caffeine.newBuilder()
        .maximumSize(MOST_ENTRIES)
        .expireAfterAccess(Duration.ofHours(1))
        .executor(Runnable::run)
        .build();
  }
}
