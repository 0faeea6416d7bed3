package io.shardline.inputs;

import io.shardline.formats.Dialect;
import io.shardline.formats.Frame;
import io.shardline.formats.RecordParser;
import io.shardline.metadata.Advance;
import io.shardline.metadata.Mark;
import io.shardline.row.Text;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Whole records of one input, not yet parsed. Its bytes are on loan, until the next chunk is read.
 *
 * @param partition of a Kafka topic; null for a file
 * @param storedBytes how much of the input, as it is stored, was read for it
 * @param from where the input's mark was before it
 * @param reached the mark after its last line break
 * @param end the mark at the end of the input if its last frame is unterminated, and otherwise
 *     {@code reached}
 */
public record Chunk(
    String source,
    @Nullable Integer partition,
    Dialect dialect,
    Text bytes,
    List<Frame> frames,
    long storedBytes,
    long from,
    Mark reached,
    Mark end)
    implements Piece {

  /** JSON lines that a job has made itself, and that so need no mark. */
  public static Chunk ofJsonLines(String source, Text bytes, List<Frame> frames) {
    Mark none = new Mark(FileMarks.ALWAYS_NEW, 0, 0);
    return new Chunk(
        source, null, Dialect.JSON_LINES, bytes, frames, bytes.length(), 0, none, none);
  }

  /** The marks to commit with its rows. None passes an unterminated last line that is no record. */
  public List<Advance> advances(boolean lastFrameRejected) {
    if (reached.input().equals(FileMarks.ALWAYS_NEW)) {
      return List.of();
    }
    return lastFrameRejected && !end.equals(reached)
        ? List.of(new Advance(from, reached), Advance.creating(FileMarks.cut(end)))
        : List.of(new Advance(from, end));
  }

  public boolean hasOnlyRejects() {
    RecordParser parser = dialect.newParser();
    return frames.stream().allMatch(frame -> parser.rejects(bytes.array(), frame));
  }

  /** The marks that it will leave once it is parsed. */
  List<Mark> marks() {
    boolean cut =
        !end.equals(reached)
            && dialect.newParser().rejects(bytes.array(), frames.get(frames.size() - 1));
    return advances(cut).stream().map(Advance::to).toList();
  }
}
