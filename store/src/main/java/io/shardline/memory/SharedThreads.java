package io.shardline.memory;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * Pools for the whole process, which may outlive the Flink job that first uses them. Their threads
 * do not inherit that job's class loader, which Flink closes, and end when they are idle.
 */
public final class SharedThreads {
  private static final int IDLE_SECONDS = 5;

  private SharedThreads() {}

  /** Further tasks wait for one of these threads. */
  public static ThreadPoolExecutor atMost(int threads, String name) {
    return pool(threads, threads, new LinkedBlockingQueue<>(), name);
  }

  /** Starts a thread only when none is idle. The caller limits its tasks. */
  public static ThreadPoolExecutor onDemand(String name) {
    return pool(0, Integer.MAX_VALUE, new SynchronousQueue<>(), name);
  }

  private static ThreadPoolExecutor pool(
      int core, int most, BlockingQueue<Runnable> queue, String name) {
    ThreadFactory threads =
        task -> {
          Thread thread = new Thread(task, name);
          thread.setDaemon(true);
          thread.setContextClassLoader(SharedThreads.class.getClassLoader());
          return thread;
        };
    ThreadPoolExecutor pool =
        new ThreadPoolExecutor(core, most, IDLE_SECONDS, TimeUnit.SECONDS, queue, threads);
    pool.allowCoreThreadTimeOut(true);
    return pool;
  }
}
