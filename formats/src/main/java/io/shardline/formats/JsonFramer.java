package io.shardline.formats;

import io.shardline.formats.Frame.Kind;
import io.shardline.primitives.Slice;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds the objects of JSON arrays, and objects that follow one another, on however many lines. It
 * does not pass what follows the last one, so that an array which gains elements can be continued.
 */
final class JsonFramer extends Framer {
  private static final int LONGEST_HELD_GAP = 4096;

  private final Predicate<Slice> beginsEnvelope;
  private long indent;
  private boolean inIndent = true;
  private boolean afterReturn;
  private @Nullable JsonValueEnd skipping;

  JsonFramer() {
    this(OtlpRequest::begins);
  }

  /** The lines of a value that begins as an envelope are not taken for records of their own. */
  JsonFramer(Predicate<Slice> beginsEnvelope) {
    this.beginsEnvelope = beginsEnvelope;
  }

  @Override
  public int frame(byte[] buffer, int length, boolean lastBuffer, List<Frame> frames) {
    int done = 0;
    if (skipping != null) {
      int end = skipping.find(buffer, 0, length);
      done = pass(buffer, 0, end < 0 ? length : end);
      skipping = end < 0 ? skipping : null;
    }
    while (done < length) {
      int start = afterSeparators(buffer, done, length);
      if (start == length) {
        return length - done > LONGEST_HELD_GAP ? pass(buffer, done, length) : done;
      }
      pass(buffer, done, start);
      JsonValueEnd value = new JsonValueEnd(indent);
      int end = value.find(buffer, start, length);
      // A value that the input ends in may yet be completed, unless the document's own bracket has
      // closed.
      boolean hasNoEnd =
          length - start > Frame.MAX_BYTES || (lastBuffer && value.endsLikeADocument());
      if (end < 0
          && hasNoEnd
          && !beginsEnvelope.test(
              new Slice(buffer, start, Math.min(length - start, Frame.KEPT_OF_TOO_LONG)))) {
        end = value.nextRecord();
      }
      if ((end < 0 ? length : end) - start > Frame.MAX_BYTES) {
        frames.add(Frame.tooLong(start, line));
        skipping = end < 0 ? value : null;
      } else if (end >= 0) {
        frames.add(new Frame(start, end, line, Kind.LINE_BREAK));
      } else {
        if (lastBuffer) {
          frames.add(new Frame(start, length, line, Kind.END_OF_INPUT));
        }
        return start;
      }
      done = pass(buffer, start, end < 0 ? length : end);
    }
    return done;
  }

  private static int afterSeparators(byte[] buffer, int from, int length) {
    int index = afterByteOrderMark(buffer, from, length);
    while (index < length && isJsonSeparator(buffer[index])) {
      index = afterByteOrderMark(buffer, index + 1, length);
    }
    return index;
  }

  private int pass(byte[] buffer, int from, int to) {
    for (int index = from; index < to; index++) {
      byte next = buffer[index];
      inIndent = isLineBreak(next) || (inIndent && isSpace(next));
      indent = isLineBreak(next) ? 0 : indent + (inIndent ? 1 : 0);
      if (next == '\r' || (next == '\n' && !afterReturn)) {
        line++;
      }
      afterReturn = next == '\r';
    }
    return to;
  }
}
