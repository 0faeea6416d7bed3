package io.shardline.formats;

/**
 * Finds where one JSON value ends, by its brackets, across any number of buffers. A broken one must
 * not take its neighbours with it, so a string ends with its line, and an object ends where a line
 * begins the next.
 */
final class JsonValueEnd {
  private final int column;
  private long depth;
  private boolean inString;
  private boolean escaped;
  private boolean atLineStart;
  private boolean membersAreIndented;
  private long indent;
  private byte previous;

  /** The column is that of the value's first byte. */
  JsonValueEnd(int column) {
    this.column = column;
  }

  /** The index after the value, or -1 if it goes on. */
  int find(byte[] bytes, int from, int to) {
    for (int index = from; index < to; index++) {
      byte next = bytes[index];
      if (Framer.isLineBreak(next)) {
        if (depth == 0) {
          return index;
        }
        inString = false;
        escaped = false;
        atLineStart = true;
        indent = 0;
      } else if (inString) {
        inString = escaped || next != '"';
        escaped = !escaped && next == '\\';
      } else if (next == ' ' || next == '\t') {
        indent++;
      } else if (endsBefore(next)) {
        return index;
      } else if (closesWith(next)) {
        return index + 1;
      }
    }
    return -1;
  }

  private boolean endsBefore(byte next) {
    if (depth == 0) {
      return next == ',' || next == ']' || (next == '{' && previous != 0);
    }
    return atLineStart
        && next == '{'
        && ((membersAreIndented && indent <= column) || (depth == 1 && previous != ':'));
  }

  private boolean closesWith(byte next) {
    membersAreIndented |= atLineStart && indent > column;
    atLineStart = false;
    inString = next == '"';
    previous = next;
    if (next == '{' || next == '[') {
      depth++;
    }
    return (next == '}' || next == ']') && depth > 0 && --depth == 0;
  }
}
