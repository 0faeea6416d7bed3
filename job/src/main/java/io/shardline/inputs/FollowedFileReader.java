package io.shardline.inputs;

import io.shardline.commit.OffsetUpdate;
import io.shardline.log.InputOffset;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a followed file. It is valid for as long as the file is only appended to. */
final class FollowedFileReader {
  /** How long the last record of an input that has stopped growing waits for more lines. */
  static final Duration WAIT_FOR_NEXT_LINE = Duration.ofSeconds(3);

  private final IdentifiedFile known;
  private final InputOffset from;
  private final ChunkReader reader;

  /** The bytes that existed before the file was seen to grow. They get no trail. */
  private final long backlog;

  private InputOffset reached;
  private @Nullable Trail trail;
  private boolean headChecked;
  private Instant lastProgress;
  private Instant lastGrowth;

  /**
   * Opens the file at an input offset.
   *
   * @param seenGrowing whether what follows the offset is known to have been appended to a live log
   */
  FollowedFileReader(IdentifiedFile known, InputOffset from, boolean seenGrowing, Instant now) {
    this.known = known;
    this.from = from;
    this.backlog = seenGrowing ? 0 : known.file().size();
    this.reader = known.open(from).withRecordEnds().waitingForLines();
    this.reached = from;
    // When resuming, the reader verifies the checksum of all earlier bytes, head included.
    this.headChecked = from.position() > 0;
    this.lastProgress = now;
    this.lastGrowth = now;
  }

  IdentifiedFile known() {
    return known;
  }

  /** The input offset at which it was opened. */
  InputOffset from() {
    return from;
  }

  /** The input offset after its last chunk. */
  InputOffset reached() {
    return reached;
  }

  Instant lastProgress() {
    return lastProgress;
  }

  /** Whether the file ends in an unfinished line, which has been held back. */
  boolean isInsideALine() {
    return reader.isInsideALine();
  }

  /**
   * The next chunk, or null if there is none for now.
   *
   * @throws ConflictException if the content is no longer what was examined or read
   */
  @Nullable Chunk next(Instant now) {
    if (trail == null && known.growing() && reader.storedPosition() >= backlog) {
      trail = new Trail(from.input(), Prefix.of(reached));
    }
    long readBefore = reader.storedPosition();
    Chunk chunk = reader.next();
    lastGrowth = reader.storedPosition() > readBefore ? now : lastGrowth;
    return chunk == null && !now.isBefore(lastGrowth.plus(WAIT_FOR_NEXT_LINE))
        ? closeRecord(now)
        : noted(chunk, now);
  }

  /** Whether it holds back a record that a later line could continue. */
  boolean isWaiting() {
    return reader.isWaiting();
  }

  /** Returns the record that is held back, without reading the file. Null if there is none. */
  @Nullable Chunk closeRecord(Instant now) {
    return noted(reader.closeRecord(), now);
  }

  private @Nullable Chunk noted(@Nullable Chunk chunk, Instant now) {
    if (chunk != null) {
      if (!headChecked && !chunk.frames().isEmpty()) {
        if (!FileOffsets.headOf(chunk).equals(known.head())) {
          throw known.file().replaced();
        }
        headChecked = true;
      }
      reached = chunk.reached();
      lastProgress = now;
    }
    return chunk;
  }

  /** The prefixes that end with the records of the last chunk. */
  List<Prefix> recordEnds() {
    return reader.recordEnds();
  }

  /** The trail updates to commit with the last chunk. */
  List<OffsetUpdate> extendTrail(FileOffsets offsets) {
    return trail == null ? List.of() : trail.extend(reader.recordEnds(), offsets);
  }

  void shrink() {
    reader.shrink();
  }

  void close() {
    reader.close();
  }
}
