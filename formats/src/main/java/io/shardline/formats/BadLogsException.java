package io.shardline.formats;

/** A request of log groups that cannot be stored. The message is a clause that says why. */
public final class BadLogsException extends Exception {
  private static final long serialVersionUID = 1L;

  /** The kinds of fault that SLS and TLS have error codes for. */
  public enum Fault {
    MALFORMED,
    ENCODING,
    KEY,
    TIME,
    TOO_LARGE
  }

  private final Fault fault;

  BadLogsException(Fault fault, String reason) {
    super(reason, null, false, false);
    this.fault = fault;
  }

  public Fault fault() {
    return fault;
  }
}
