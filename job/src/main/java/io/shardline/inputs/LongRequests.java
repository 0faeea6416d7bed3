package io.shardline.inputs;

import static java.util.Objects.requireNonNull;

import io.shardline.formats.Dialect;
import io.shardline.formats.Envelope;
import io.shardline.formats.Envelopes;
import io.shardline.formats.Frame;
import io.shardline.formats.TypedRecordCodec;
import io.shardline.log.InputOffset;
import io.shardline.primitives.Bytes;
import io.shardline.primitives.Slice;
import io.shardline.records.RawRecord;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Reads the OTLP requests and other envelopes of a file that are too long to be a frame. The size
 * limit applies to each of their records, so they are streamed from the file again, into chunks of
 * typed records.
 */
final class LongRequests implements Closeable {

  private record Open(
      Envelope request, Frame frame, Slice beginning, InputOffset inputOffset, long bytesTaken) {}

  private final InputFile file;
  private final Envelopes envelopes;
  private final InputOffset from;
  private final Rereading ahead = new Rereading();
  private final Rereading behind = new Rereading();
  private final RawRecord record = new RawRecord();
  private final TypedRecordCodec codec = new TypedRecordCodec();
  private @Nullable Open open;
  private boolean identifying;

  /** The records that end before the input offset have been taken. */
  LongRequests(InputFile file, Dialect dialect, InputOffset from) {
    this.file = file;
    this.envelopes = new Envelopes(dialect);
    this.from = from;
  }

  /** Makes it emit records as JSON, because a file's head is the hash of that text. */
  void identify() {
    identifying = true;
  }

  boolean isOpen() {
    return open != null;
  }

  /**
   * Removes an over-long request from a buffer's frames, and opens it. A buffer has at most one.
   *
   * @param firstByte where the buffer is in the file's content
   * @param inputOffset the file's input offset after the buffer
   */
  void takeFrom(List<Frame> frames, byte[] buffer, long firstByte, InputOffset inputOffset)
      throws IOException {
    for (int index = 0; index < frames.size() && open == null; index++) {
      Frame frame = frames.get(index);
      if (frame.kind() != Frame.Kind.TOO_LONG || !envelopes.mayBegin(frame.textIn(buffer))) {
        continue;
      }
      long start = firstByte + frame.start();
      Optional<Envelope> envelope =
          envelopes.open(frame.textIn(buffer), () -> ahead.from(start), () -> behind.from(start));
      if (envelope.isPresent()) {
        open =
            new Open(
                envelope.get(),
                frames.remove(index),
                frame.textIn(buffer).copy(),
                inputOffset.position() < from.position() ? from : inputOffset,
                from.position() - start);
      }
    }
  }

  /** The next records of the open request. Anything else in it becomes one reject. */
  Chunk next() throws IOException {
    Open reading = requireNonNull(open);
    Bytes bytes = new Bytes(2 * Chunk.TARGET_BYTES);
    List<Frame> frames = new ArrayList<>();
    while (open != null && bytes.size() < Chunk.TARGET_BYTES) {
      Envelope.Entry next =
          identifying ? reading.request().nextToIdentify() : reading.request().next();
      int start = bytes.size();
      if (reading.request().bytesRead() <= reading.bytesTaken()) {
        open = next == null ? null : open;
      } else if (next != null) {
        Frame.Kind kind = encode(next, bytes);
        frames.add(new Frame(start, bytes.size(), reading.frame().line(), kind));
      } else {
        open = null;
        if (reading.request().problem().isPresent()) {
          bytes.add(reading.beginning());
          frames.add(
              new Frame(start, bytes.size(), reading.frame().line(), Frame.Kind.PART_OF_A_REQUEST));
        }
      }
    }
    return new Chunk(
        file.source(),
        null,
        envelopes.ofEntries(),
        bytes.view(),
        frames,
        0,
        reading.inputOffset().position(),
        reading.inputOffset(),
        reading.inputOffset());
  }

  private Frame.Kind encode(Envelope.Entry entry, Bytes out) throws IOException {
    return !identifying && entry.fill(record)
        ? codec.encode(record, out)
        : Frame.addMessage(entry.toJson(), out);
  }

  @Override
  public void close() throws IOException {
    ahead.close();
    behind.close();
  }

  /** A second reader of the file. It can rewind into the last block, which a parser reads ahead. */
  private final class Rereading extends InputStream {
    private @Nullable BufferedInputStream in;
    private long position;
    private long lastBlock;

    InputStream from(long start) throws IOException {
      if (in == null || start < lastBlock) {
        close();
        in = new BufferedInputStream(file.content());
        position = 0;
      } else if (start < position) {
        in.reset();
        position = lastBlock;
      }
      in.skipNBytes(start - position);

      position = start;
      lastBlock = start;
      return this;
    }

    @Override
    public int read() {
      throw new UnsupportedOperationException("A parser reads blocks");
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
      requireNonNull(in).mark(length);
      lastBlock = position;
      int count = in.read(target, offset, length);
      position += Math.max(0, count);
      return count;
    }

    @Override
    public void close() throws IOException {
      if (in != null) {
        in.close();
      }
    }
  }
}
