package io.shardline.cli;

/** What a command's exit status means. */
final class ExitStatus {
  static final int DONE = 0;
  static final int FAILED = 1;
  static final int REFUSED = 2;
  static final int DONE_WITH_REJECTS = 3;

  private ExitStatus() {}
}
