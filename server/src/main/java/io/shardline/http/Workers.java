package io.shardline.http;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.commons.lang3.concurrent.BasicThreadFactory;

/**
 * The threads that run routes. Uploads have their own, so that they never queue behind queries. The
 * queues are bounded by the {@link Capacity} that their requests hold.
 */
record Workers(ExecutorService handlers, ExecutorService uploads) implements AutoCloseable {
  private static final int HANDLERS = 64;

  static Workers start() {
    return new Workers(
        pool("http-handler-%d", HANDLERS),
        pool("http-upload-%d", Math.max(4, Runtime.getRuntime().availableProcessors())));
  }

  private static ExecutorService pool(String name, int threads) {
    return Executors.newFixedThreadPool(
        threads, BasicThreadFactory.builder().namingPattern(name).build());
  }

  @Override
  public void close() {
    handlers.shutdown();
    uploads.shutdown();
  }
}
