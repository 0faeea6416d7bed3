package io.shardline.formats;

import io.shardline.formats.Frame.Kind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds records that end with a line break: lines, and the rows of CSV. */
final class LineFramer extends Framer {
  private static final int NOT_FOUND = -1;
  private static final byte[] NO_BYTES = {};

  private final boolean quoting;
  private final boolean keepsReturns;
  private final char delimiter;

  private boolean skippingLongLine;
  private byte[] bytes = NO_BYTES;
  private int limit;
  private boolean atEnd;

  LineFramer(Format format, char delimiter) {
    this.quoting = format == Format.CSV;
    this.keepsReturns = format == Format.CRI;
    this.delimiter = delimiter;
  }

  @Override
  public int frame(byte[] buffer, int length, boolean lastBuffer, List<Frame> frames) {
    return frame(buffer, 0, length, lastBuffer, frames);
  }

  /** Goes on at an index of the buffer, and returns the index up to which it is consumed. */
  int frame(byte[] buffer, int from, int length, boolean lastBuffer, List<Frame> frames) {
    bytes = buffer;
    limit = length;
    atEnd = lastBuffer;
    int done = skippingLongLine ? skipLongLine(from) : from;
    while (done < limit && !skippingLongLine) {
      int lineStart = afterByteOrderMark(bytes, done, limit);
      int start = afterHole(lineStart);
      Frame frame = quoting ? quotedFrame(start) : lineFrame(start, Kind.LINE_BREAK);
      if ((frame == null ? limit : frame.end()) - start
          > Frame.MAX_BYTES + (frame == null ? 1 : 0)) {
        frames.add(tooLong(start));
        done = skipLongLine(start);
        continue;
      }
      if (frame == null) {
        // A hole and the line after it need not fit into one buffer together.
        done = start > lineStart && limit - lineStart > Frame.MAX_BYTES ? start : done;
        break;
      }
      if (!isBlank(frame.textIn(bytes))) {
        frames.add(frame);
      }
      if (frame.isUnterminated()) {
        break;
      }
      done = passLines(start, frame.end());
    }
    // Otherwise the framer of an idle file would keep its last buffer alive.
    bytes = NO_BYTES;
    return done;
  }

  /**
   * Steps over NUL bytes before a line, which a truncation or a crash leaves. The last one stays
   * unless text follows, so those at the end of a file are held back like an unfinished line: a
   * writer that allocates ahead will overwrite them.
   */
  private int afterHole(int from) {
    int index = from;
    while (index < limit && bytes[index] == 0) {
      index++;
    }
    return index > from && (index == limit || isLineBreak(bytes[index])) ? index - 1 : index;
  }

  /** Null if more bytes are needed. */
  private @Nullable Frame lineFrame(int start, Kind kind) {
    int end = lineBreak(start);
    if (end != NOT_FOUND) {
      return new Frame(start, end, line, kind);
    }
    return atEnd
        ? new Frame(
            start, limit, line, kind == Kind.LINE_BREAK ? Kind.END_OF_INPUT : Kind.OPEN_QUOTE)
        : null;
  }

  /** A quoted line break does not end a record. A quote opens only at the start of a field. */
  private @Nullable Frame quotedFrame(int start) {
    int index = start;
    while (index < limit && !isLineBreak(bytes[index])) {
      if (bytes[index] == '"' && (index == start || bytes[index - 1] == delimiter)) {
        index = closingQuote(index + 1);
        if (index == NOT_FOUND) {
          return atEnd ? new Frame(start, limit, line, Kind.OPEN_QUOTE) : null;
        }
        if (index + 1 < limit && bytes[index + 1] != delimiter && !isLineBreak(bytes[index + 1])) {
          return lineFrame(start, Kind.STRAY_QUOTE);
        }
      }
      index++;
    }
    Frame rest = lineFrame(index, Kind.LINE_BREAK);
    return rest == null ? null : new Frame(start, rest.end(), line, rest.kind());
  }

  private int closingQuote(int from) {
    int index = from;
    while (index < limit) {
      if (bytes[index] != '"') {
        index++;
      } else if (index + 1 < limit && bytes[index + 1] == '"') {
        index += 2;
      } else {
        return index;
      }
    }
    return NOT_FOUND;
  }

  private int lineBreak(int from) {
    int index = returnOrFeed(from);
    while (keepsReturns && index != NOT_FOUND && ContainerLog.isInPayload(bytes, index, limit)) {
      boolean isSettled = atEnd || limit - index > ContainerLog.BYTES_OF_A_YEAR;
      index = isSettled ? returnOrFeed(index + 1) : NOT_FOUND;
    }
    return index;
  }

  /**
   * The next CR or LF, eight bytes at a time. A CR at the very end does not count while an LF may
   * follow it.
   */
  private int returnOrFeed(int from) {
    int index = Words.indexBelow(bytes, from, limit, '\r' + 1);
    while (index < limit && !isLineBreak(bytes[index])) {
      index = Words.indexBelow(bytes, index + 1, limit, '\r' + 1);
    }
    return index == limit || (index == limit - 1 && bytes[index] == '\r' && !atEnd)
        ? NOT_FOUND
        : index;
  }

  private Frame tooLong(int start) {
    int end = lineBreak(start);
    boolean lineIsShort = end != NOT_FOUND && end - start <= Frame.MAX_BYTES;
    return lineIsShort ? new Frame(start, end, line, Kind.STRAY_QUOTE) : Frame.tooLong(start, line);
  }

  private int skipLongLine(int from) {
    int end = lineBreak(from);
    skippingLongLine = end == NOT_FOUND;
    if (skippingLongLine) {
      return limit > 0 && bytes[limit - 1] == '\r' ? limit - 1 : limit;
    }
    return passLines(end, end);
  }

  /** Counts the lines of a record, and steps over the line break at its end. */
  private int passLines(int start, int end) {
    int next = quoting ? start : end;
    while (next <= end) {
      int lineEnd = lineBreak(next);
      next =
          bytes[lineEnd] == '\r' && lineEnd + 1 < limit && bytes[lineEnd + 1] == '\n'
              ? lineEnd + 2
              : lineEnd + 1;
      line++;
    }
    return next;
  }
}
