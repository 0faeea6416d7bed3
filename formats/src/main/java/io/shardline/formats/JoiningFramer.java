package io.shardline.formats;

import io.shardline.formats.Frame.Kind;
import io.shardline.primitives.Slice;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds records of several lines. The bytes of one that may go on are not consumed, so an input
 * offset never passes a record that waits for its next line.
 */
public final class JoiningFramer extends Framer {
  /** A line that starts farther from the record's start, after blank ones, cannot belong to it. */
  private static final int FARTHEST_LINE = Frame.MAX_BYTES + 8;

  private final LineFramer lines;
  private final RecordBounds bounds;
  private @Nullable Frame open;

  /** The last line of a record that was too long, while the rest of that is passed over. */
  private @Nullable Slice skipped;

  /** How many of the unconsumed bytes have been split into lines. */
  private int scanned;

  private int takenBytes;
  private boolean growing;
  private boolean closing;

  JoiningFramer(Format layout, RecordBounds bounds) {
    this.lines = new LineFramer(layout, '\0');
    this.bounds = bounds;
  }

  /** From now on, the end of the input ends neither a record nor a line. */
  public void expectGrowth() {
    growing = true;
  }

  /**
   * Says that the next buffer begins with so many bytes that are already ingested. Later lines are
   * not joined to those, even if they continue the last record.
   */
  public void afterTaken(int bytes) {
    takenBytes = bytes;
  }

  /** Makes the next buffer's last whole line the end of its record. */
  public void stopWaiting() {
    closing = true;
  }

  /** Whether it has a record that a later line could continue. */
  public boolean isWaiting() {
    return open != null || skipped != null;
  }

  /** A buffer may hold NUL padding, the open record and the next line, each as long as a record. */
  @Override
  public int longestBuffer() {
    return 3 * super.longestBuffer() + 16;
  }

  @Override
  public int frame(byte[] buffer, int length, boolean lastBuffer, List<Frame> frames) {
    List<Frame> found = new ArrayList<>();
    scanned = lines.frame(buffer, scanned, length, lastBuffer, found);
    int before = frames.size();
    for (Frame next : found) {
      if (!growing || !next.isUnterminated()) {
        add(buffer, next, frames);
        scanned = skipped != null && next.isUnterminated() ? length : scanned;
      }
    }
    if (closing
        || (lastBuffer && !growing)
        || (open != null && scanned - open.start() > FARTHEST_LINE)) {
      close(frames);
    }
    closing = false;
    Frame last = frames.size() > before ? frames.get(frames.size() - 1) : null;
    Frame held = last != null && last.isUnterminated() ? last : open;
    int done = held == null ? scanned : Math.min(scanned, startOfLine(buffer, held.start()));
    line = held == null ? lines.line() : held.line();
    scanned -= done;
    if (open != null) {
      open = new Frame(open.start() - done, open.end() - done, open.line(), open.kind());
    }
    return done;
  }

  private void add(byte[] buffer, Frame next, List<Frame> frames) {
    Slice text = next.textIn(buffer);
    if (next.start() < takenBytes || next.kind() == Kind.TOO_LONG) {
      close(frames);
      frames.add(next);
      return;
    } else if (skipped != null
        && bounds.continues(skipped, text)
        && bounds.isOneStream(skipped, text)) {
      skipped = text.copy();
      return;
    }
    Frame record = open;
    boolean continues =
        record != null
            && next.start() - record.start() <= FARTHEST_LINE
            && bounds.continues(record.textIn(buffer), text);
    if (record != null && continues && next.end() - record.start() <= Frame.MAX_BYTES) {
      record = new Frame(record.start(), next.end(), record.line(), next.kind());
    } else if (record != null && continues && bounds.isOneStream(record.textIn(buffer), text)) {
      // With two streams it is cut instead, since a reject would hide the other one's records.
      frames.add(Frame.tooLong(record.start(), record.line()));
      open = null;
      skipped = text.copy();
      return;
    } else {
      close(frames);
      record = next;
    }
    open = record;
    if (bounds.isComplete(record.textIn(buffer))) {
      close(frames);
    }
  }

  private void close(List<Frame> frames) {
    if (open != null) {
      frames.add(open);
    }
    open = null;
    skipped = null;
  }

  /** Before any byte order mark or hole, so that an input offset there is not inside a line. */
  private static int startOfLine(byte[] buffer, int textStart) {
    int start = textStart;
    while (start > 0 && !isLineBreak(buffer[start - 1])) {
      start--;
    }
    return textStart - start > Frame.MAX_BYTES ? textStart : start;
  }
}
