package io.shardline.autosplit;

import io.shardline.layout.Settings;
import io.shardline.primitives.Micros;

/**
 * One shard's input rate, averaged over tumbling windows to smooth out bursts. Times are in
 * microseconds.
 *
 * @param bytesPerSecond the rate in the last complete window
 * @param overloadedFor how long the rate has been over capacity without a break
 */
public record ShardLoad(
    long windowStart,
    long windowBytes,
    long lastWrite,
    long bytesPerSecond,
    long overloadedFor,
    double windowRequests,
    long requestsPerSecond) {
  private static final long SECOND = 1_000_000;
  private static final long LONGEST_WINDOW = 10 * SECOND;
  private static final int WINDOWS_BEFORE_A_SPLIT = 10;
  private static final int WINDOWS_OF_SILENCE = 2;

  /** Without the request rate, which a checkpoint does not keep. */
  public ShardLoad(
      long windowStart, long windowBytes, long lastWrite, long bytesPerSecond, long overloadedFor) {
    this(windowStart, windowBytes, lastWrite, bytesPerSecond, overloadedFor, 0, 0);
  }

  public static ShardLoad idle(long now) {
    return new ShardLoad(now, 0, now, 0, 0);
  }

  public ShardLoad plus(long inputBytes, double moreRequests, long now, Settings settings) {
    if (isSilent(now, settings)) {
      return new ShardLoad(now, inputBytes, now, 0, 0, moreRequests, 0);
    }
    long elapsed = now - windowStart;
    long bytes = windowBytes + inputBytes;
    double requests = windowRequests + moreRequests;
    if (elapsed < window(settings)) {
      return new ShardLoad(
          windowStart, bytes, now, bytesPerSecond, overloadedFor, requests, requestsPerSecond);
    }
    long byteRate = (long) ((double) bytes * SECOND / elapsed);
    long requestRate = (long) (requests * SECOND / elapsed);
    long over = settings.isOverCapacity(byteRate, requestRate) ? overloadedFor + elapsed : 0;
    return new ShardLoad(now, 0, now, byteRate, over, 0, requestRate);
  }

  /** Resumes after a restore. The job's downtime neither adds to an overload nor ends it. */
  public ShardLoad resumedAt(long now) {
    return new ShardLoad(now, 0, now, bytesPerSecond, overloadedFor);
  }

  /** Whether writes have paused for long enough to end an overload. */
  public boolean isSilent(long now, Settings settings) {
    return now - lastWrite > WINDOWS_OF_SILENCE * window(settings);
  }

  private static long window(Settings settings) {
    long share = Micros.of(settings.splitAfter()) / WINDOWS_BEFORE_A_SPLIT;
    return Math.max(SECOND, Math.min(LONGEST_WINDOW, share));
  }
}
