package io.shardline.failure;

/** Another writer changed what a commit was based on. The commit has not been made. */
public final class ConflictException extends ShardlineException {
  private static final long serialVersionUID = 1L;

  public ConflictException(String message) {
    super(message, null);
  }
}
