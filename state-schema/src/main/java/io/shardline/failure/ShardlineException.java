package io.shardline.failure;

import org.jspecify.annotations.Nullable;

/** What all of Shardline's own failures are. */
public abstract class ShardlineException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  ShardlineException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
