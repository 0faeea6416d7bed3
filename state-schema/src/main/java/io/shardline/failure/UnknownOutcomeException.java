package io.shardline.failure;

/** A commit may or may not have been made, so none of its files may be deleted. */
public final class UnknownOutcomeException extends ShardlineException {
  private static final long serialVersionUID = 1L;

  public UnknownOutcomeException(String location, Throwable cause) {
    super(
        cause.getMessage()
            + " The commit may or may not have been made; if "
            + location
            + " exists, it was.",
        cause);
  }
}
