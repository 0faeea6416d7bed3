package io.shardline.ingest;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * While it is open, Ctrl-C and SIGTERM interrupt this thread and let it clean up, instead of ending
 * the JVM under it.
 */
final class StopSignal {
  private static final Duration TIME_TO_CLEAN_UP = Duration.ofSeconds(10);

  private final CountDownLatch closed = new CountDownLatch(1);
  private final Thread worker = Thread.currentThread();
  private final Thread hook = new Thread(this::stop, "shardline-stop");

  StopSignal() {
    Runtime.getRuntime().addShutdownHook(hook);
  }

  void close() {
    closed.countDown();
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException e) {
      // The JVM is ending, and the hook with it.
    }
  }

  private void stop() {
    worker.interrupt();
    try {
      closed.await(TIME_TO_CLEAN_UP.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
