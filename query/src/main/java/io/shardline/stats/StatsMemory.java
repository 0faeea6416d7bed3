package io.shardline.stats;

import io.shardline.memory.MemoryBudget;
import io.shardline.memory.MemoryLoan;
import io.shardline.scan.QueryMemory;
import java.util.function.Supplier;

/**
 * What a count borrows of the budget. It cannot spill, so without memory it is refused.
 * Thread-safe.
 */
final class StatsMemory implements AutoCloseable {
  private static final long MAX_BYTES = 1L << 30;

  private final MemoryLoan loan;

  StatsMemory(MemoryBudget budget) {
    this.loan = new MemoryLoan(budget, MAX_BYTES);
  }

  /** The supplier says what needs the bytes, and what to do without them. */
  synchronized void require(long bytes, Supplier<String> refusal) {
    QueryMemory.requireForCount(
        loan, bytes, () -> refusal.get() + " A count has 7/32 of the heap, and at most 1 GiB.");
  }

  @Override
  public synchronized void close() {
    loan.close();
  }
}
