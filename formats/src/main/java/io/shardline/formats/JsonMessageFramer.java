package io.shardline.formats;

import io.shardline.primitives.Bytes;
import io.shardline.primitives.Slice;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Finds the records of a message: JSON values that follow one another, or the elements of an array.
 * Not thread-safe.
 */
public final class JsonMessageFramer {
  private final JsonLineParser parser = new JsonLineParser();

  /**
   * A message in which nothing is a record is one frame, so that it is kept whole as one reject. An
   * empty array has none.
   */
  public List<Frame> frame(byte[] message, long offset) {
    Frame whole = Frame.ofMessage(message, offset);
    int start = whole.start();
    int end = withoutTrailingSpace(message, start, message.length);
    if (start == end || isOneObjectAtMost(message, start, end)) {
      return List.of(whole);
    }
    List<Frame> frames = new ArrayList<>();
    values(message, start, end, offset, frames::add);
    if (frames.isEmpty()) {
      return message[end - 1] == ']' ? frames : List.of(whole);
    }
    boolean splits =
        (frames.size() > 1 || frames.get(0).end() < end)
            && frames.stream().anyMatch(frame -> !parser.rejects(message, frame));
    return splits ? frames : List.of(whole);
  }

  /** Passes on each value, and each line of other text, in memory that does not grow with them. */
  public static void frameEach(Slice body, long offset, Consumer<Frame> out) {
    int end = body.offset() + body.length();
    int start = Framer.afterByteOrderMark(body.array(), body.offset(), end);
    values(body.array(), start, withoutTrailingSpace(body.array(), start, end), offset, out);
  }

  private static int withoutTrailingSpace(byte[] message, int start, int after) {
    int end = after;
    while (end > start && Framer.isSpace(message[end - 1])) {
      end--;
    }
    return end;
  }

  /** A quick test for the usual message: one line on which each inner brace follows a colon. */
  private static boolean isOneObjectAtMost(byte[] message, int start, int end) {
    if (message[start] != '{' || message[end - 1] != '}') {
      return false;
    }
    for (int index = start + 1; index < end; index++) {
      while (index + Long.BYTES < end) {
        long word = Bytes.longAt(message, index);
        long found = Words.bytesEqualTo(word, '{') | Words.bytesBelow(word, '\r' + 1);
        index += Words.firstOf(found);
        if (found != 0) {
          break;
        }
      }
      if (Framer.isLineBreak(message[index])
          || (message[index] == '{'
              && message[index - (message[index - 1] == ' ' ? 2 : 1)] != ':')) {
        return false;
      }
    }
    return true;
  }

  private static void values(byte[] message, int start, int end, long offset, Consumer<Frame> out) {
    boolean inArray = false;
    boolean inIndent = true;
    int indent = 0;
    int index = start;
    while (index < end) {
      byte next = message[index];
      inIndent = Framer.isLineBreak(next) || (inIndent && Framer.isSpace(next));
      indent = Framer.isLineBreak(next) ? 0 : indent + (inIndent ? 1 : 0);
      int after = index + 1;
      if (inArray ? next == ']' : opensArray(message, index, end)) {
        inArray = !inArray;
      } else if (!Framer.isSpace(next) && next != ',') {
        // Text takes its whole line, because an object in the middle of it is no record.
        after =
            inArray || next == '{'
                ? endOfValue(message, index, end, indent)
                : endOfLine(message, index, end);
        out.accept(Frame.ofRecord(index, withoutTrailingSpace(message, index, after), offset));
      }
      index = Framer.afterByteOrderMark(message, after, end);
    }
  }

  /** Tells an array from a line of text such as {@code [INFO] started}. */
  private static boolean opensArray(byte[] message, int index, int end) {
    if (message[index] != '[') {
      return false;
    }
    int first = index + 1;
    while (first < end && Framer.isSpace(message[first])) {
      first++;
    }
    return message[end - 1] == ']' || (first < end && message[first] == '{');
  }

  private static int endOfValue(byte[] message, int start, int end, int indent) {
    JsonValueEnd value = new JsonValueEnd(indent);
    int found = value.find(message, start, end);
    int after = found == JsonValueEnd.NOT_FOUND ? value.nextRecord() : found;
    return after > start ? after : end;
  }

  private static int endOfLine(byte[] message, int start, int end) {
    int index = start;
    while (index < end && !Framer.isLineBreak(message[index])) {
      index++;
    }
    return index;
  }
}
