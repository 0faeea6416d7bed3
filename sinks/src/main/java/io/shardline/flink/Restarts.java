package io.shardline.flink;

import io.shardline.failure.ConflictException;
import io.shardline.failure.RefusedException;
import io.shardline.store.StorageClock;
import java.util.function.Supplier;
import org.apache.flink.runtime.execution.SuppressRestartsException;

/**
 * Keeps Flink from restarting a job after a conflict or refusal, which would only recur. A fenced
 * job that restarted would also fence its successor. Clock skew is exempt, because it may pass.
 */
public final class Restarts {
  private Restarts() {}

  /** A refusal that ends the job. */
  public static SuppressRestartsException refusal(String message) {
    return new SuppressRestartsException(new RefusedException(message));
  }

  public static <T> T callOrSuppress(Supplier<T> action) {
    try {
      return action.get();
    } catch (ConflictException | RefusedException e) {
      throw StorageClock.isSkew(e) ? e : new SuppressRestartsException(e);
    }
  }

  public static void runOrSuppress(Runnable action) {
    callOrSuppress(
        () -> {
          action.run();
          return true;
        });
  }
}
