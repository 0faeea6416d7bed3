package io.shardline.cli;

/** For the commands that we suggest. */
final class Shell {
  private Shell() {}

  /** The text as one word that a POSIX shell takes literally. */
  static String quote(String text) {
    return text.matches("[\\w./,@:-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
  }
}
