package io.shardline.inputs;

import io.shardline.flink.WireType;
import io.shardline.formats.Dialect;
import io.shardline.formats.Frame;
import io.shardline.metadata.Mark;
import io.shardline.row.Text;
import java.util.List;
import org.apache.flink.api.common.typeinfo.TypeInformation;

/**
 * Whole records of one input, not yet parsed. Its bytes are on loan, until the next chunk is read.
 *
 * @param storedBytes how much of the file, as it is stored, was read for it
 * @param reached the mark after its last line break
 * @param end the mark at the end of the input if its last frame is unterminated, and otherwise
 *     {@code reached}
 */
public record Chunk(
    String source,
    Dialect dialect,
    Text bytes,
    List<Frame> frames,
    long storedBytes,
    Mark reached,
    Mark end) {
  public static final TypeInformation<Chunk> TYPE = new WireType<>(Chunk.class, ChunkWire::new);

  /** The marks to commit with its rows. None passes an unterminated last line that is no record. */
  public List<Mark> marks(boolean lastFrameRejected) {
    if (reached.input().equals(FileMarks.ALWAYS_NEW)) {
      return List.of();
    }
    return lastFrameRejected && !end.equals(reached)
        ? List.of(reached, FileMarks.cut(end))
        : List.of(end);
  }
}
