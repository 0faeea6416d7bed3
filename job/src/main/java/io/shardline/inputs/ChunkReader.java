package io.shardline.inputs;

import io.shardline.formats.Dialect;
import io.shardline.formats.Format;
import io.shardline.formats.Frame;
import io.shardline.formats.Framer;
import io.shardline.metadata.Mark;
import io.shardline.row.Text;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads one file as chunks, from a mark on. It passes over what lies before the mark instead of
 * seeking, which keeps the line numbers right and proves that the file is still the one that was
 * planned.
 *
 * <p>A growing file is never at its end: the reader can be asked again later, and holds an
 * unfinished last line back until then.
 */
final class ChunkReader implements Closeable {
  private static final int CHUNK_BYTES = 128 * 1024;

  /**
   * Room for the longest record, a byte order mark and a line break, and a byte to show that there
   * is more.
   */
  private static final int MAX_BUFFER_BYTES = Frame.MAX_BYTES + 6;

  private final InputFile file;

  private final Mark from;
  private final Framer framer;
  private final Fingerprint fingerprint = new Fingerprint();
  private final FileChannel channel;
  private final Content content;
  private final LongRequests longRequests;
  private final @Nullable LastBytes lastBytes;

  private Dialect dialect;
  private byte[] buffer = new byte[CHUNK_BYTES];
  private int filled;
  private int done;
  private boolean ended;
  private long storedBytes;
  private long lastMark;

  ChunkReader(InputFile file, Dialect dialect, Mark from, boolean growing) {
    this.lastMark = from.position();
    this.file = file;
    this.dialect = dialect;
    this.from = from;
    this.framer = dialect.newFramer();
    try {
      this.channel = FileChannel.open(file.path());
      this.content = new Content(channel, file.decoding(), growing);
      this.longRequests = new LongRequests(file, from);
      this.lastBytes = growing ? new LastBytes(channel) : null;
    } catch (IOException e) {
      throw file.failure(e);
    }
  }

  /** The next chunk, which may have no frames, or null at the end. */
  @Nullable Chunk next() {
    try {
      while (longRequests.isOpen() || (!ended && fill())) {
        if (longRequests.isOpen()) {
          return longRequests.next();
        }
        Chunk chunk = frame();
        // A chunk that moves no mark would make an idle follower commit.
        boolean isNews =
            lastBytes == null
                ? chunk.reached().position() >= lastMark
                : chunk.reached().position() > lastMark;
        if (isNews) {
          lastMark = chunk.reached().position();
          return chunk;
        }
      }
    } catch (IOException e) {
      throw file.failure(e);
    }
    if (fingerprint.length() + (ended ? 0 : filled - done) < from.position()) {
      throw file.replaced();
    }
    return null;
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

  /** False if a growing file has nothing new. */
  private boolean fill() throws IOException {
    carryOver();
    int count = content.readNBytes(buffer, filled, buffer.length - filled);
    filled += count;
    if (lastBytes != null && !lastBytes.stillThere()) {
      throw file.replaced();
    }
    return lastBytes == null || count > 0;
  }

  private Chunk frame() throws IOException {
    boolean atEnd = filled < buffer.length;
    ended = atEnd && lastBytes == null;
    List<Frame> frames = new ArrayList<>();
    done = framer.frame(buffer, filled, atEnd, frames);
    if (atEnd && !ended) {
      settleLastLine(frames);
    } else if (ended && content.isCut()) {
      markCut(frames);
    }
    long firstByte = fingerprint.length();
    pass(0, done);
    Mark reached = fingerprint.toMark(from.input());
    if (dialect.unwrapsOtlp() && file.decoding().inOneCommit()) {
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
    Mark end = reached;
    if (ended) {
      pass(done, filled);
      end =
          !frames.isEmpty() && frames.get(frames.size() - 1).isUnterminated()
              ? fingerprint.toMark(from.input())
              : reached;
    }
    long storedBefore = storedBytes;
    storedBytes = channel.position();
    return new Chunk(
        file.source(),
        null,
        atStart,
        new Text(buffer, 0, ended ? filled : done),
        frames,
        storedBytes - storedBefore,
        lastMark,
        reached,
        end);
  }

  /** Whatever stands before the cut may be only the beginning of a record. */
  private void markCut(List<Frame> frames) {
    boolean insideARecord = !frames.isEmpty() && frames.get(frames.size() - 1).isUnterminated();
    Frame last =
        insideARecord
            ? frames.remove(frames.size() - 1)
            : new Frame(filled, filled, framer.line(), Frame.Ending.CUT);
    frames.add(new Frame(last.start(), last.end(), last.line(), Frame.Ending.CUT));
  }

  /** A JSON object shows that it is whole without a line break; a CSV row does not. */
  private void settleLastLine(List<Frame> frames) {
    if (frames.isEmpty() || !frames.get(frames.size() - 1).isUnterminated()) {
      return;
    }
    Frame last = frames.remove(frames.size() - 1);
    if (dialect.layout() == Format.JSONL && !dialect.newParser().rejects(buffer, last)) {
      frames.add(new Frame(last.start(), last.end(), last.line(), Frame.Ending.LINE_BREAK));
      done = filled;
    }
  }

  /** Moves the unfinished record to the front. The buffer doubles while one record fills it. */
  private void carryOver() {
    filled -= done;
    int length = Math.min(MAX_BUFFER_BYTES, Math.max(CHUNK_BYTES, 2 * filled));
    byte[] next = length == buffer.length ? buffer : new byte[length];
    System.arraycopy(buffer, done, next, 0, filled);
    buffer = next;
    done = 0;
  }

  private void pass(int start, int end) {
    long untilMark = from.position() - fingerprint.length();
    if (untilMark <= 0 || untilMark > end - start) {
      fingerprint.add(buffer, start, end);
      return;
    }
    int mark = start + (int) untilMark;
    fingerprint.add(buffer, start, mark);
    if (!fingerprint.matches(from)) {
      throw file.replaced();
    }
    fingerprint.add(buffer, mark, end);
  }
}
