package io.shardline.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class MemoryBudgetTest {
  private final MemoryBudget budget = new MemoryBudget(100);

  @Test
  void grantsRequestsUpToItsTotal() {
    assertThat(grantsAtOnce(60)).isTrue();
    assertThat(grantsAtOnce(41)).isFalse();
    assertThat(grantsAtOnce(40)).isTrue();
    budget.release(60);
    assertThat(grantsAtOnce(41)).isTrue();
  }

  @Test
  void aRequestAboveTheTotalWaitsToBeAloneAndIsNotOvertaken() throws Exception {
    budget.acquire(10, () -> false);
    CountDownLatch waits = new CountDownLatch(1);
    CompletableFuture<Void> large =
        CompletableFuture.runAsync(
            () ->
                budget.acquire(
                    500,
                    () -> {
                      waits.countDown();
                      return false;
                    }));
    waits.await();

    assertThat(grantsAtOnce(1)).isFalse();
    budget.release(10);
    large.get();
    assertThat(grantsAtOnce(1)).isFalse();
    budget.release(500);
    assertThat(grantsAtOnce(100)).isTrue();
  }

  @Test
  void sortsShareHalfOfWhatMergesLeaveFree() {
    assertThat(budget.tryBorrow(30)).isTrue();
    assertThat(budget.tryBorrow(21)).isFalse();
    assertThat(grantsAtOnce(60)).isTrue();
    assertThat(budget.tryBorrow(11)).isFalse();
    assertThat(budget.tryBorrow(10)).isTrue();
    assertThat(grantsAtOnce(1)).isFalse();

    budget.giveBack(40);

    assertThat(grantsAtOnce(40)).isTrue();
  }

  @Test
  void aSortWhoseReaderStallsDoesNotBlockEveryMerge() {
    assertThat(budget.tryBorrow(50)).isTrue();

    assertThat(grantsAtOnce(80)).isTrue();
  }

  @Test
  void allCachesTogetherShrinkToWhatIsFree() {
    CachePool pool = new CachePool(100);
    MemoryBudget shared = new MemoryBudget(100, pool::resize);
    List<CachePool.PooledCache<Integer, String>> caches =
        List.of(pool.newCache(String::length), pool.newCache(String::length));
    IntStream.range(0, 20).forEach(key -> caches.get(key % 2).put(key, "ten bytes!"));
    LongSupplier cached =
        () ->
            IntStream.range(0, 20)
                .filter(key -> caches.get(key % 2).getIfPresent(key) != null)
                .count();
    assertThat(cached.getAsLong()).isEqualTo(10);

    shared.acquire(70, () -> false);

    assertThat(cached.getAsLong()).isEqualTo(3);
  }

  @Test
  void aFailedLoadLeavesNothingInACache() {
    CachePool.PooledCache<Integer, String> cache = new CachePool(100).newCache(String::length);

    assertThatExceptionOfType(IllegalStateException.class)
        .isThrownBy(
            () ->
                cache.get(
                    1,
                    key -> {
                      throw new IllegalStateException();
                    }));
    assertThat(cache.has(1)).isFalse();
  }

  @Test
  void anInterruptEndsTheWait() {
    budget.acquire(100, () -> false);
    Thread.currentThread().interrupt();

    assertThatExceptionOfType(CancellationException.class)
        .isThrownBy(() -> budget.acquire(1, () -> false));
    assertThat(Thread.interrupted()).isTrue();
  }

  private boolean grantsAtOnce(long bytes) {
    try {
      budget.acquire(bytes, () -> true);
      return true;
    } catch (CancellationException e) {
      return false;
    }
  }
}
