package io.shardline.scan;

import io.shardline.failure.RefusedException;
import io.shardline.memory.MemoryBusyException;
import io.shardline.memory.MemoryLoan;
import java.util.function.Supplier;

/** Refuses a query that cannot spill when the budget does not lend it enough. */
public final class QueryMemory {
  private QueryMemory() {}

  /** The supplier gives the message for a count that would not fit even if it ran alone. */
  public static void requireForCount(MemoryLoan loan, long bytes, Supplier<String> tooLarge) {
    if (!loan.cover(bytes)) {
      throw loan.couldCoverAlone(bytes) ? busy("count") : new RefusedException(tooLarge.get());
    }
  }

  /** The refusal of what would fit if others held no memory, and so is worth trying again. */
  public static RefusedException busy(String what) {
    return new RefusedException(
        "Other queries or merges hold the memory that this " + what + " needs; try again.",
        new MemoryBusyException());
  }
}
