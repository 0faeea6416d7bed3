package io.shardline.metadata;

import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** A writer's last commit, and when it was made. */
public record WriterMark(WriterStamp last, long heardAt) {
  static final Duration EXPIRY = Duration.ofDays(7);

  boolean hasExpired(long now) {
    return now - heardAt > TimeUnit.MICROSECONDS.convert(EXPIRY);
  }
}
