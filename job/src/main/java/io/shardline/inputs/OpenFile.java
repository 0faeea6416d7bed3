package io.shardline.inputs;

import io.shardline.metadata.Mark;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A followed file that is being read, by a handle that outlasts its renaming and deletion. */
final class OpenFile {
  private final KnownFile known;
  private final Mark from;
  private final ChunkReader reader;
  private boolean headChecked;
  private boolean drained;
  private Instant lastProgress;

  OpenFile(KnownFile known, Mark from, Instant now) {
    this.known = known;
    this.from = from;
    this.reader = known.open(from);
    // From any later place, the reader checks all that lies before it.
    this.headChecked = from.position() > 0;
    this.lastProgress = now;
  }

  KnownFile known() {
    return known;
  }

  Mark from() {
    return from;
  }

  Instant lastProgress() {
    return lastProgress;
  }

  boolean isDrained() {
    return drained;
  }

  /** Whether it ends in a line that has been held back. */
  boolean isInsideALine() {
    return reader.isInsideALine();
  }

  /**
   * The next chunk, or null if there is none for now.
   *
   * @throws ConflictException if the content is no longer what was examined or read
   */
  @Nullable Chunk next(Instant now) {
    Chunk chunk = reader.next();
    drained = chunk == null;
    if (chunk != null) {
      if (!headChecked && !chunk.frames().isEmpty()) {
        if (!FileMarks.headOf(chunk).equals(known.head())) {
          throw known.file().replaced();
        }
        headChecked = true;
      }
      lastProgress = now;
    }
    return chunk;
  }

  void close() {
    reader.close();
  }
}
