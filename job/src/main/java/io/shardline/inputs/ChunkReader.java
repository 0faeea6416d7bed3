package io.shardline.inputs;

import io.shardline.formats.Dialect;
import io.shardline.formats.Format;
import io.shardline.formats.Frame;
import io.shardline.formats.Framer;
import io.shardline.formats.JoiningFramer;
import io.shardline.log.InputOffset;
import io.shardline.primitives.Slice;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads one file as chunks, from an input offset on. It passes over what lies before the input
 * offset instead of seeking, which keeps the line numbers right and proves that the file is still
 * the one that was planned.
 *
 * <p>A growing file is never at its end: the reader can be asked again later, and holds an
 * unfinished last line back until then.
 */
final class ChunkReader implements Closeable {
  private static final int BYTES_AFTER_SHRINKING = 8 * 1024;

  private final InputFile file;

  private final InputOffset from;
  private final Framer framer;
  private final @Nullable JoiningFramer joining;
  private final Fingerprint fingerprint = new Fingerprint();
  private final Content content;
  private final LongRequests longRequests;
  private final @Nullable TruncationDetector truncation;

  private Dialect dialect;
  private byte[] buffer = new byte[Chunk.TARGET_BYTES];
  private int filled;
  private int done;
  private boolean ended;
  private long storedBytes;
  private long lastOffset;
  private boolean shrunk;
  private boolean waitsForLines;
  private boolean truncated;
  private boolean notesRecordEnds;
  private List<Prefix> recordEnds = List.of();

  ChunkReader(InputFile file, Dialect dialect, InputOffset from, boolean growing) {
    this.lastOffset = from.position();
    this.file = file;
    this.dialect = dialect;
    this.from = from;
    this.framer = dialect.newFramer();
    this.joining = framer instanceof JoiningFramer joiner ? joiner : null;
    if (joining != null && growing) {
      joining.expectGrowth();
    }
    try {
      this.content = Content.of(file, file.hole().skipped(), growing);
      this.longRequests = new LongRequests(file, dialect, from);
      this.truncation =
          growing ? new TruncationDetector(content.stored(), file.hole().length()) : null;
    } catch (IOException e) {
      throw file.failure(e);
    }
  }

  /** Turns on {@link #recordEnds}, which costs two checksum updates for each record. */
  ChunkReader withRecordEnds() {
    notesRecordEnds = true;
    return this;
  }

  /** Makes it hold back a last record that may gain lines, until {@link #closeRecord}. */
  ChunkReader waitingForLines() {
    waitsForLines = true;
    return this;
  }

  /** For a reader of which only the file's head is wanted. */
  ChunkReader identifying() {
    longRequests.identify();
    return this;
  }

  /** The next chunk, which may have no frames, or null at the end. */
  @Nullable Chunk next() {
    try {
      while (longRequests.isOpen() || (!ended && !truncated && fill())) {
        if (longRequests.isOpen()) {
          return longRequests.next();
        }
        Chunk chunk = frame();
        // A chunk that moves no input offset would make an idle follower commit.
        boolean isNews =
            truncation == null
                ? chunk.reached().position() >= lastOffset
                : chunk.reached().position() > lastOffset;
        if (isNews) {
          lastOffset = chunk.reached().position();
          return chunk;
        }
      }
    } catch (IOException e) {
      throw file.failure(e);
    }
    // A record that was read before a truncation may be in no file any more, so it is taken first.
    Chunk last = truncated || !waitsForLines ? closeRecord() : null;
    if (last == null
        && (truncated || fingerprint.length() + (ended ? 0 : filled - done) < from.position())) {
      throw file.replaced();
    }
    return last;
  }

  /** Whether it holds back a record that a later line could continue. */
  boolean isWaiting() {
    return joining != null && joining.isWaiting();
  }

  /** Returns the record that is held back, without reading the file. Null if there is none. */
  @Nullable Chunk closeRecord() {
    if (joining == null || !joining.isWaiting()) {
      return null;
    }
    joining.stopWaiting();
    carryOver();
    try {
      Chunk chunk = frame();
      if (chunk.reached().position() <= lastOffset) {
        return null;
      }
      lastOffset = chunk.reached().position();
      return chunk;
    } catch (IOException e) {
      throw file.failure(e);
    }
  }

  /**
   * The prefixes that end with the last chunk's whole records, without their line breaks. Where
   * lines are joined it has one for each, since a copy of the file may end inside a record.
   */
  List<Prefix> recordEnds() {
    return recordEnds;
  }

  /** How far the file has been read, as it is stored. */
  long storedPosition() {
    return content.stored().position();
  }

  /** Frees all memory but that of an unfinished line, until it is asked for more. */
  void shrink() {
    buffer = Arrays.copyOfRange(buffer, done, filled);
    filled = buffer.length;
    done = 0;
    recordEnds = List.of();
    shrunk = true;
  }

  boolean isInsideALine() {
    return done < filled;
  }

  @Override
  public void close() {
    try (longRequests) {
      content.close();
    } catch (IOException e) {
      throw file.failure(e);
    }
  }

  /** False if a growing file has nothing new, or has been truncated. */
  private boolean fill() throws IOException {
    carryOver();
    int count = content.readNBytes(buffer, filled, buffer.length - filled);
    truncated = truncation != null && !truncation.isIntact();
    if (truncated) {
      return false;
    }
    filled += count;
    shrunk &= filled < buffer.length;
    return truncation == null || count > 0;
  }

  private Chunk frame() throws IOException {
    boolean atEnd = filled < buffer.length;
    ended = atEnd && truncation == null;
    List<Frame> frames = new ArrayList<>();
    if (joining != null) {
      joining.afterTaken(
          (int) Math.max(0, Math.min(filled, from.position() - fingerprint.length())));
    }
    done = framer.frame(buffer, filled, atEnd, frames);
    if (atEnd && !ended) {
      settleLastLine(frames);
    } else if (ended && content.isCut()) {
      markCut(frames);
    }
    long firstByte = fingerprint.length();
    pass(notesRecordEnds ? passRecords(frames) : 0, done);
    InputOffset reached = fingerprint.toInputOffset(from.input());
    if (file.decoding().inOneCommit()) {
      longRequests.takeFrom(frames, buffer, firstByte, reached);
    }
    List<Frame> taken =
        frames.subList(
            0,
            (int)
                frames.stream()
                    .takeWhile(
                        frame ->
                            frame.line() <= dialect.headerLine()
                                || firstByte + frame.start() < from.position())
                    .count());
    Dialect atStart = dialect.after(taken, buffer);
    taken.clear();
    dialect = atStart.after(frames, buffer);
    InputOffset end = reached;
    if (ended) {
      pass(done, filled);
      end =
          !frames.isEmpty() && frames.get(frames.size() - 1).isUnterminated()
              ? fingerprint.toInputOffset(from.input())
              : reached;
    }
    long storedBefore = storedBytes;
    storedBytes = storedPosition();
    return new Chunk(
        file.source(),
        null,
        atStart,
        new Slice(buffer, 0, ended ? filled : done),
        frames,
        storedBytes - storedBefore,
        lastOffset,
        reached,
        end);
  }

  /** Whatever stands before the cut may be only the beginning of a record. */
  private void markCut(List<Frame> frames) {
    boolean insideARecord = !frames.isEmpty() && frames.get(frames.size() - 1).isUnterminated();
    Frame last =
        insideARecord
            ? frames.remove(frames.size() - 1)
            : new Frame(filled, filled, framer.line(), Frame.Kind.CUT);
    frames.add(new Frame(last.start(), last.end(), last.line(), Frame.Kind.CUT));
  }

  /** A JSON object shows that it is whole without a line break; a CSV row does not. */
  private void settleLastLine(List<Frame> frames) {
    if (frames.isEmpty() || !frames.get(frames.size() - 1).isUnterminated()) {
      return;
    }
    Frame last = frames.remove(frames.size() - 1);
    if (dialect.layout() == Format.JSONL && !dialect.newParser().rejects(buffer, last)) {
      frames.add(new Frame(last.start(), last.end(), last.line(), Frame.Kind.LINE_BREAK));
      done = filled;
    }
  }

  /** Moves the unfinished record to the front. The buffer doubles while one record fills it. */
  private void carryOver() {
    filled -= done;
    int least = shrunk ? BYTES_AFTER_SHRINKING : Chunk.TARGET_BYTES;
    int length = Math.min(framer.longestBuffer(), Math.max(least, 2 * filled));
    byte[] next = length == buffer.length ? buffer : new byte[length];
    System.arraycopy(buffer, done, next, 0, filled);
    buffer = next;
    done = 0;
  }

  /** Passes the buffer up to the end of its last new record, and returns that index. */
  private int passRecords(List<Frame> frames) {
    long firstByte = fingerprint.length();
    recordEnds = new ArrayList<>(frames.size());
    int passed = 0;
    for (Frame frame : frames) {
      if (!frame.isUnterminated() && firstByte + frame.start() >= from.position()) {
        for (int end = joining == null ? frame.end() : frame.start() + 1;
            end <= frame.end();
            end++) {
          if (end == frame.end() || Framer.isLineBreak(buffer[end])) {
            pass(passed, end);
            passed = end;
            recordEnds.add(fingerprint.toPrefix());
          }
        }
      }
    }
    return passed;
  }

  private void pass(int start, int end) {
    long untilOffset = from.position() - fingerprint.length();
    if (untilOffset <= 0 || untilOffset > end - start) {
      fingerprint.add(buffer, start, end);
      return;
    }
    int boundary = start + (int) untilOffset;
    fingerprint.add(buffer, start, boundary);
    if (!fingerprint.matches(from)) {
      throw file.replaced();
    }
    fingerprint.add(buffer, boundary, end);
  }
}
