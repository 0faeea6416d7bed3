package io.shardline.inputs;

import static io.shardline.inputs.FileOffsets.NO_OFFSET;

import io.shardline.commit.OffsetUpdate;
import io.shardline.formats.Dialect;
import io.shardline.formats.Frame;
import io.shardline.log.InputOffset;
import io.shardline.primitives.Slice;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Whole records of one input, not yet parsed. Its buffer is reused for the next chunk.
 *
 * @param messages the Kafka messages or the requests that it came from; null for a file
 * @param storedBytes how much of the input, as it is stored, was read for it
 * @param from the position of the input offset before it
 * @param reached the input offset after its last line break
 * @param end the input offset at the end of the input if its last frame is unterminated, and
 *     otherwise {@code reached}
 */
public record Chunk(
    String source,
    @Nullable Messages messages,
    Dialect dialect,
    Slice bytes,
    List<Frame> frames,
    long storedBytes,
    long from,
    InputOffset reached,
    InputOffset end)
    implements Piece {

  /** The size at which a chunk is full. It is larger if one record is. */
  public static final int TARGET_BYTES = 128 * 1024;

  /** Records of a Flink stream, JSON or typed. They have no input offset. */
  public static Chunk ofStream(String source, Slice bytes, List<Frame> frames) {

    return new Chunk(
        source, null, Dialect.JSON_LINES, bytes, frames, bytes.length(), 0, NO_OFFSET, NO_OFFSET);
  }

  /** The Kafka partition that it came from; null for any other input. */
  public @Nullable Integer partition() {
    return messages == null ? null : messages.partition();
  }

  /** What the message of the frame with this index gives its records. */
  public MessageMetadata metadataOf(int frame) {
    return messages == null ? MessageMetadata.NONE : messages.metadata().get(frame);
  }

  /** The input offsets to commit with its rows. They stop before a rejected, unterminated line. */
  public List<OffsetUpdate> offsetUpdates(boolean lastFrameRejected) {
    if (reached.input().equals(FileOffsets.ALWAYS_NEW)) {
      return List.of();
    }
    return lastFrameRejected && !end.equals(reached)
        ? List.of(new OffsetUpdate(from, reached), OffsetUpdate.creating(FileOffsets.cut(end)))
        : List.of(new OffsetUpdate(from, end));
  }

  public boolean hasOnlyRejects() {
    AtomicBoolean found = new AtomicBoolean();
    new Sampler(
            new Sampling(Integer.MAX_VALUE, Long.MAX_VALUE, (record, origin) -> found.set(true)))
        .add(this);
    return !found.get();
  }

  /** The input offsets that will be committed once it is parsed. */
  List<InputOffset> inputOffsets() {
    boolean cut =
        !end.equals(reached)
            && dialect.newParser().rejects(bytes.array(), frames.get(frames.size() - 1));
    return offsetUpdates(cut).stream().map(OffsetUpdate::to).toList();
  }
}
