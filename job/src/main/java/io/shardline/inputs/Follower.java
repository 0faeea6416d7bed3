package io.shardline.inputs;

import static java.util.Objects.requireNonNull;

import io.shardline.failure.ConflictException;
import io.shardline.failure.RefusedException;
import io.shardline.flink.QueueSource;
import io.shardline.metadata.Advance;
import io.shardline.metadata.FollowPosition;
import io.shardline.metadata.Mark;
import java.io.UncheckedIOException;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.flink.api.connector.source.SourceOutput;
import org.jspecify.annotations.Nullable;

/**
 * Reads watched files as they appear and grow. Each round lists them, reads those that are open to
 * their ends, and then examines those that are new or have changed. Only content says what a file
 * is, so whenever something is in doubt the file is closed and examined again.
 */
final class Follower implements QueueSource.Reading<Piece, FollowPosition> {
  static final Duration ROUND = Duration.ofMillis(200);

  private static final Duration IDLE_UNTIL_CLOSED = Duration.ofMinutes(1);
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(1);
  private static final int PAUSE_PER_LISTING_TIME = 5;
  private static final int MAX_OPEN_FILES = 256;

  /** A file that grows faster than it is read lets the others have their turn after so many. */
  private static final int CHUNKS_PER_TURN = 512;

  private final WatchedPaths paths;
  private final FollowedMarks marks;
  private final Examiner examiner;
  private final InstantSource clock;
  private final Map<Object, FollowedFile> files = new HashMap<>();
  private final Set<FollowedFile> open = new LinkedHashSet<>();
  private final Deque<FollowedFile> due = new ArrayDeque<>();
  private Instant nextRound = Instant.MIN;
  private int chunksThisTurn;
  private @Nullable String listingProblem;

  Follower(WatchedPaths paths, FollowedMarks marks, InstantSource clock) {
    this.paths = paths;
    this.marks = marks;
    this.examiner = new Examiner(marks, files.values());
    this.clock = clock;
  }

  @Override
  public boolean emitNext(SourceOutput<Piece> output) {
    Instant now = clock.instant();
    FollowedFile file = due.peek();
    if (file == null) {
      if (!now.isBefore(nextRound)) {
        startRound(output, now);
      }
    } else if (!step(file, output, now)) {
      due.remove();
      chunksThisTurn = 0;
    }
    return true;
  }

  @Override
  public Duration pause() {
    Instant now = clock.instant();
    return due.isEmpty() && now.isBefore(nextRound)
        ? Duration.between(now, nextRound)
        : Duration.ZERO;
  }

  @Override
  public FollowPosition position() {
    return marks.position();
  }

  @Override
  public void close() {
    open.forEach(FollowedFile::close);
  }

  private void startRound(SourceOutput<Piece> output, Instant now) {
    open.removeIf(file -> file.open() == null);
    due.addAll(open);
    try {
      Set<Object> present = new HashSet<>();
      for (WatchedPaths.Entry entry : paths.list()) {
        present.add(entry.key());
        FollowedFile file = files.computeIfAbsent(entry.key(), key -> new FollowedFile(entry));
        file.problemToTell(now).ifPresent(problem -> output.collect(Notice.saying(problem)));
        if (file.needsExamining(entry, now)) {
          due.add(file);
        }
      }
      files
          .values()
          .removeIf(file -> file.open() == null && !present.contains(file.listed().key()));
    } catch (UncheckedIOException e) {
      // A file that goes while a folder is listed fails the listing too, and is not worth a word.
      if (!(e.getCause() instanceof NoSuchFileException)
          && !Objects.equals(e.getMessage(), listingProblem)) {
        listingProblem = requireNonNull(e.getMessage());
        output.collect(Notice.saying(listingProblem + " No new file is found while that lasts."));
      }
    }
    Duration rest = Duration.between(now, clock.instant()).multipliedBy(PAUSE_PER_LISTING_TIME);
    nextRound = now.plus(Collections.min(List.of(LONGEST_PAUSE, ROUND.plus(rest))));
  }

  /** Says whether the file's turn goes on. */
  private boolean step(FollowedFile file, SourceOutput<Piece> output, Instant now) {
    // Nothing is emitted inside the try, where a failure of the job would pass for the file's.
    List<Piece> pieces = new ArrayList<>();
    boolean goesOn = false;
    try {
      OpenFile reading = file.open();
      goesOn = reading == null ? examine(file, pieces, now) : read(file, reading, pieces, now);
    } catch (ConflictException e) {
      file.forget();
    } catch (RefusedException | UncheckedIOException e) {
      file.fail(e.getMessage() + " It is passed over until that changes.", now);
    }
    pieces.forEach(output::collect);
    return goesOn;
  }

  private boolean examine(FollowedFile file, List<Piece> pieces, Instant now) {
    if (open.size() >= MAX_OPEN_FILES) {
      closeIdlest();
    }
    examiner.examine(file, pieces, now);
    if (!file.listed().isStillAtItsPath()) {
      // What was examined may have been its successor.
      file.forget();
    }
    if (file.open() == null) {
      return false;
    }
    open.add(file);
    return true;
  }

  private boolean read(FollowedFile file, OpenFile reading, List<Piece> pieces, Instant now) {
    Chunk chunk = reading.next(now);
    if (chunk == null) {
      if (!reading.known().growing()) {
        file.recover();
        file.close();
      } else if (now.isAfter(reading.lastProgress().plus(IDLE_UNTIL_CLOSED))) {
        if (reading.isInsideALine()) {
          pieces.add(
              Notice.saying(
                  reading.known().file().source()
                      + " ends in an unfinished line, which waits for its line break."));
        }
        file.close();
      }
      return false;
    }
    Mark from = reading.from();
    if (from.position() > 0 && chunk.from() == from.position()) {
      Mark copy = marks.copy(reading.known().head(), from);
      marks.put(copy);
      pieces.add(Notice.ofAdvances(List.of(Advance.creating(copy))));
    }
    chunk.marks().forEach(marks::put);
    pieces.add(chunk);
    if (++chunksThisTurn < CHUNKS_PER_TURN) {
      return true;
    }
    nextRound = now;
    return false;
  }

  private void closeIdlest() {
    open.removeIf(file -> file.open() == null);
    if (open.size() >= MAX_OPEN_FILES) {
      Collections.min(
              open, Comparator.comparing(file -> requireNonNull(file.open()).lastProgress()))
          .close();
    }
  }
}
