package io.shardline.failure;

import org.jspecify.annotations.Nullable;

/** A file that the store needs is missing or is not what was written. */
public final class DamagedStoreException extends ShardlineException {
  private static final long serialVersionUID = 1L;

  public DamagedStoreException(String location, String problem) {
    this(location, problem, null);
  }

  public DamagedStoreException(String location, String problem, @Nullable Throwable cause) {
    super("The store is damaged: " + location + " " + problem + ".", cause);
  }
}
