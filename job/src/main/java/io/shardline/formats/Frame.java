package io.shardline.formats;

import io.shardline.row.Text;

/**
 * Where one would-be record lies in a buffer, without its line break.
 *
 * @param line the line of the input on which it starts, from 1
 */
public record Frame(int start, int end, long line, Ending ending) {
  /** The most bytes that a record may have. */
  public static final int MAX_BYTES = 10 << 20;

  /** How the frame came to end. */
  public enum Ending {
    LINE_BREAK,
    /** The input ended first, perhaps because it is still being written. */
    END_OF_INPUT,
    /** The input ended between quotes. */
    OPEN_QUOTE,
    /** A quoted field is malformed, so the frame is cut back to its first line. */
    STRAY_QUOTE,
    /** The frame holds only the first part of a record that is over the limit. */
    TOO_LONG
  }

  public Text textIn(byte[] buffer) {
    return new Text(buffer, start, end - start);
  }

  public boolean isUnterminated() {
    return ending == Ending.END_OF_INPUT || ending == Ending.OPEN_QUOTE;
  }
}
