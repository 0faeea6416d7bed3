package io.shardline.scan;

import io.shardline.memory.ProcessMemory;
import io.shardline.memory.SharedThreads;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Phaser;
import java.util.concurrent.ThreadPoolExecutor;

/**
 * The threads that help all scans of a process. Scans wait for the storage, so they stay out of the
 * JVM's common pool.
 */
final class ScanThreads {
  /** Each thread may hold a few copies of the largest record. */
  private static final long MEMORY_A_THREAD = 32L << 20;

  /** With the one that drives the scan. */
  static final int COUNT =
      (int)
          Math.min(
              Runtime.getRuntime().availableProcessors(),
              1 + ProcessMemory.BUDGET.total() / MEMORY_A_THREAD);

  private static final ThreadPoolExecutor HELPERS =
      SharedThreads.atMost(Math.max(1, COUNT - 1), "shardline-scan");

  private ScanThreads() {}

  /**
   * Runs the work, which must not throw, on the caller's thread and on those of the others that
   * become free in time. Returns when all have ended.
   */
  static void share(int threads, Runnable work) {
    Phaser running = new Phaser(1);
    List<Runnable> offers = new ArrayList<>();
    for (int helper = 1; helper < threads; helper++) {
      offers.add(
          () -> {
            // Negative once the caller has stopped waiting.
            if (running.register() >= 0) {
              try {
                work.run();
              } finally {
                running.arriveAndDeregister();
              }
            }
          });
    }
    try {
      offers.forEach(HELPERS::execute);
      work.run();
    } finally {
      offers.forEach(HELPERS::remove);
      running.awaitAdvance(running.arriveAndDeregister());
    }
  }
}
