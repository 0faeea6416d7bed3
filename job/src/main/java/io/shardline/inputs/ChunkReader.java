package io.shardline.inputs;

import io.shardline.failure.ConflictException;
import io.shardline.formats.Dialect;
import io.shardline.formats.Frame;
import io.shardline.formats.Framer;
import io.shardline.metadata.Mark;
import io.shardline.row.Text;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads one file as chunks, from a mark on. It passes over what lies before the mark instead of
 * seeking, which keeps the line numbers right and proves that the file is still the one that was
 * planned.
 */
final class ChunkReader implements Closeable {
  private static final int CHUNK_BYTES = 128 * 1024;

  /**
   * Room for the longest record, a byte order mark and a line break, and a byte to show that there
   * is more.
   */
  private static final int MAX_BUFFER_BYTES = Frame.MAX_BYTES + 6;

  private final InputFile file;
  private final Dialect dialect;
  private final Mark from;
  private final Framer framer;
  private final Fingerprint fingerprint = new Fingerprint();
  private final FileChannel channel;
  private final InputStream content;
  private byte[] buffer = new byte[CHUNK_BYTES];
  private int filled;
  private int done;
  private boolean ended;
  private long storedBytes;

  ChunkReader(InputFile file, Dialect dialect, Mark from) {
    this.file = file;
    this.dialect = dialect;
    this.from = from;
    this.framer = dialect.newFramer();
    try {
      this.channel = FileChannel.open(file.path());
      this.content = InputFile.content(channel);
    } catch (IOException e) {
      throw file.failure(e);
    }
  }

  /** The next chunk, which may have no frames, or null at the end. */
  @Nullable Chunk next() {
    try {
      while (!ended) {
        Chunk chunk = read();
        if (chunk.reached().position() >= from.position()) {
          return chunk;
        }
      }
    } catch (IOException e) {
      throw file.failure(e);
    }
    if (fingerprint.length() < from.position()) {
      throw changed();
    }
    return null;
  }

  @Override
  public void close() {
    try {
      content.close();
    } catch (IOException e) {
      throw file.failure(e);
    }
  }

  private Chunk read() throws IOException {
    carryOver();
    filled += content.readNBytes(buffer, filled, buffer.length - filled);
    ended = filled < buffer.length;
    List<Frame> frames = new ArrayList<>();
    done = framer.frame(buffer, filled, ended, frames);
    long firstByte = fingerprint.length();
    frames.removeIf(
        frame ->
            frame.line() <= dialect.headerLine() || firstByte + frame.start() < from.position());

    pass(0, done);
    Mark reached = fingerprint.toMark(from.input());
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
        dialect,
        new Text(buffer, 0, ended ? filled : done),
        frames,
        storedBytes - storedBefore,
        reached,
        end);
  }

  /** Moves the unfinished record to the front. The buffer doubles while one record fills it. */
  private void carryOver() {
    filled -= done;
    int length = Math.min(MAX_BUFFER_BYTES, Math.max(CHUNK_BYTES, 2 * filled));
    byte[] next = length == buffer.length ? buffer : new byte[length];
    System.arraycopy(buffer, done, next, 0, filled);
    buffer = next;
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
      throw changed();
    }
    fingerprint.add(buffer, mark, end);
  }

  private ConflictException changed() {
    return new ConflictException(
        file.source()
            + " was replaced while the run started; nothing was committed, so run it again.");
  }
}
