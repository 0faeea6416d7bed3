package io.shardline.inputs;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.shardline.formats.Format;
import io.shardline.formats.Framer;
import io.shardline.metadata.Mark;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/**
 * The longest beginning of a file that some mark describes.
 *
 * @param mark with position 0 if there is none
 */
record TakenPart(Mark mark, Rest rest) {
  private static final int BUFFER_BYTES = 1 << 16;

  /** What follows that beginning. */
  enum Rest {
    NOTHING,
    /** Just a last line that was rejected as unfinished, and still is. */
    CUT_LINE,
    NEW_LINES,
    /** The last line had no line break when it was taken, and now goes on. */
    MORE_OF_THE_LAST_LINE
  }

  /** Compares the file with the marks, shortest first, in one pass. */
  static TakenPart of(KnownFile known, List<Mark> marks) {
    InputFile file = known.file();
    TakenPart longest = new TakenPart(new Mark(FileMarks.ALWAYS_NEW, 0, 0), Rest.NEW_LINES);
    if (marks.isEmpty()) {
      return longest;
    }
    try (BufferedInputStream in = new BufferedInputStream(file.content(), BUFFER_BYTES)) {
      Fingerprint fingerprint = new Fingerprint();
      int lastByte = '\n';
      for (Mark mark : marks) {
        lastByte = advance(in, fingerprint, mark.position(), lastByte);
        if (!fingerprint.matches(mark)) {
          continue;
        }
        Rest rest = restOf(in, lastByte, known.dialect().layout() == Format.JSON);
        if (!FileMarks.isCut(mark)) {
          longest = new TakenPart(mark, rest);
        } else if (rest == Rest.NOTHING) {
          longest = new TakenPart(mark, Rest.CUT_LINE);
        }
      }
      return longest;
    } catch (IOException e) {
      throw file.failure(e);
    }
  }

  /** The fingerprint of the whole content. */
  static Fingerprint whole(InputFile file) {
    try (InputStream in = file.content()) {
      Fingerprint fingerprint = new Fingerprint();
      advance(in, fingerprint, Long.MAX_VALUE, '\n');
      return fingerprint;
    } catch (IOException e) {
      throw file.failure(e);
    }
  }

  /** Reads up to the position or the end, and returns the last byte before it. */
  private static int advance(InputStream in, Fingerprint fingerprint, long position, int lastByte)
      throws IOException {
    byte[] buffer = new byte[(int) Math.min(BUFFER_BYTES, position - fingerprint.length())];
    int last = lastByte;
    while (fingerprint.length() < position) {
      int count =
          in.readNBytes(buffer, 0, (int) Math.min(buffer.length, position - fingerprint.length()));
      if (count == 0) {
        break;
      }
      fingerprint.add(buffer, 0, count);
      last = buffer[count - 1];
    }
    return last;
  }

  private static Rest restOf(BufferedInputStream in, int lastByte, boolean isDocument)
      throws IOException {
    in.mark(BUFFER_BYTES);
    byte[] next = in.readNBytes(BUFFER_BYTES);
    in.reset();
    if (next.length < BUFFER_BYTES
        && new String(next, ISO_8859_1)
            .chars()
            .allMatch(isDocument ? Framer::isJsonSeparator : Character::isWhitespace)) {
      return Rest.NOTHING;
    }
    return isDocument || Framer.isLineBreak(lastByte) || Framer.isLineBreak(next[0])
        ? Rest.NEW_LINES
        : Rest.MORE_OF_THE_LAST_LINE;
  }
}
