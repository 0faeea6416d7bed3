package io.shardline.inputs;

import static java.util.Objects.requireNonNull;

import io.shardline.checkpoint.FollowPosition;
import io.shardline.failure.ConflictException;
import io.shardline.failure.RefusedException;
import io.shardline.flink.QueueSource;
import io.shardline.log.InputOffset;
import java.io.UncheckedIOException;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.lang3.ObjectUtils;
import org.apache.flink.api.connector.source.SourceOutput;

/**
 * Tails the watched files. Each round lists them, reads the open ones to their ends, and then
 * examines those that are new or have changed. Files are identified only by content, so after any
 * unexpected change a file is examined again.
 */
final class Follower implements QueueSource.Reading<Piece, FollowPosition> {
  static final Duration ROUND = Duration.ofMillis(200);

  private static final Duration IDLE_UNTIL_RELEASED = Duration.ofMinutes(1);
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(1);
  private static final int PAUSE_PER_LISTING_TIME = 5;
  private static final int MAX_HELD_FILES = 256;

  /** Limits a turn, so that a file which grows faster than it is read cannot starve the others. */
  private static final int CHUNKS_PER_TURN = 512;

  private final WatchedPaths paths;
  private final FollowPosition position;
  private final FollowProgress progress;
  private final FileMatcher matcher;
  private final InstantSource clock;
  private final Map<Object, FollowedFile> files = new LinkedHashMap<>();

  /** The files with an open descriptor, least recently read first. */
  private final Set<FollowedFile> held = new LinkedHashSet<>();

  private final Deque<FollowedFile> due = new ArrayDeque<>();
  private Instant nextRound = Instant.MIN;
  private int chunksThisTurn;
  private Set<String> listingProblems = Set.of();

  /** Resumes from the stored input offsets, except those of the ignored inputs. */
  Follower(
      WatchedPaths paths,
      Collection<InputOffset> stored,
      List<String> ignored,
      InstantSource clock) {
    FileOffsets offsets = new FileOffsets(stored);
    offsets.ignore(Set.copyOf(ignored));
    this.paths = paths;
    this.position = new FollowPosition(ignored);
    this.progress = new FollowProgress(offsets);
    this.matcher = new FileMatcher(progress);
    this.clock = clock;
  }

  @Override
  public boolean emitNext(SourceOutput<Piece> output) {
    Instant now = clock.instant();
    // Buffer the output, or a chained operator's exception would be caught as the file's failure.
    List<Piece> pieces = new ArrayList<>();
    FollowedFile file = due.peek();
    if (file == null) {
      if (!now.isBefore(nextRound)) {
        startRound(pieces, now);
      }
    } else if (!step(file, pieces, now)) {
      due.remove();
      chunksThisTurn = 0;
    }
    pieces.forEach(output::collect);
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
    return position;
  }

  @Override
  public void close() {
    files.values().forEach(FollowedFile::close);
  }

  private void startRound(List<Piece> out, Instant now) {
    update(paths.list(), out, now);
    List<FollowedFile> toExamine = new ArrayList<>();
    for (FollowedFile file : files.values()) {
      file.problemToReport(now).ifPresent(problem -> out.add(SourceNotice.saying(problem)));
      if (file.isDue(now)) {
        (file.reading() != null ? due : toExamine).add(file);
      }
    }
    toExamine.sort(FollowedFile.OLDEST_FIRST);
    due.addAll(toExamine);
    Duration rest = Duration.between(now, clock.instant()).multipliedBy(PAUSE_PER_LISTING_TIME);
    nextRound = now.plus(ObjectUtils.min(LONGEST_PAUSE, ROUND.plus(rest)));
  }

  private void update(WatchedPaths.Contents listing, List<Piece> out, Instant now) {
    listing.problems().stream()
        .filter(problem -> !listingProblems.contains(problem))
        .forEach(problem -> out.add(SourceNotice.saying(problem)));
    listingProblems = listing.problems();
    files.values().forEach(FollowedFile::markMissing);
    for (ListedFile listed : listing.files()) {
      files
          .computeIfAbsent(listed.key(), key -> new FollowedFile(listed, paths.decoding(), now))
          .update(listed, now);
    }
    for (FollowedFile file : files.values()) {
      if (file.isGone()) {
        Optional<String> loss = file.lossToReport();
        loss.ifPresent(sentence -> out.add(SourceNotice.saying(sentence)));
        file.close();
        progress.removeGone(file, loss.isEmpty(), out);
      }
    }
    files.values().removeIf(FollowedFile::isGone);
  }

  /** Reads a chunk of the file or examines it, and returns whether its turn continues. */
  private boolean step(FollowedFile file, List<Piece> out, Instant now) {
    try {
      FollowedFileReader reading = file.reading();
      if (reading != null) {
        return read(file, reading, out, now);
      }
      matcher.examine(file, out, now);
      return file.reading() != null;
    } catch (ConflictException e) {
      file.restart();
    } catch (RefusedException | UncheckedIOException e) {
      if (e.getCause() instanceof NoSuchFileException) {
        // It was renamed or deleted after it was listed, and the next listing shows which.
        file.retry();
      } else {
        file.fail(requireNonNull(e.getMessage()), now);
      }
    } finally {
      limitDescriptors(file);
    }
    return false;
  }

  private boolean read(
      FollowedFile file, FollowedFileReader reading, List<Piece> out, Instant now) {
    InputOffset before = reading.reached();
    Chunk chunk = file.isReachable() ? reading.next(now) : reading.closeRecord(now);
    if (chunk == null) {
      if (file.isReachable()) {
        reachedEnd(file, reading, out, now);
      }
      return false;
    }
    progress.emit(file, reading, before, chunk, out);
    held.remove(file);
    if (++chunksThisTurn < CHUNKS_PER_TURN) {
      return true;
    }
    if (reading.known().growing()) {
      // Its descriptor may be closed before the next round, and it must be due even then.
      file.retry();
    }
    nextRound = now;
    return false;
  }

  private static void reachedEnd(
      FollowedFile file, FollowedFileReader reading, List<Piece> out, Instant now) {
    if (!reading.known().growing()) {
      file.markIdle();
      return;
    }
    file.caughtUp();
    if (now.isAfter(reading.lastProgress().plus(IDLE_UNTIL_RELEASED))) {
      if (reading.isInsideALine()) {
        out.add(
            SourceNotice.saying(
                reading.known().file().source()
                    + " ends in an unfinished line, which waits for its line break."));
      }
      file.release();
    }
  }

  private void limitDescriptors(FollowedFile justUsed) {
    if (!justUsed.isHeld()) {
      held.remove(justUsed);
    } else if (held.add(justUsed) && held.size() > MAX_HELD_FILES) {
      // A deleted file cannot be reopened, so its descriptor is the last to be closed.
      FollowedFile idlest =
          held.stream()
              .filter(file -> file != justUsed && file.isPresent())
              .findFirst()
              .orElse(held.iterator().next());
      idlest.release();
      held.remove(idlest);
    }
  }
}
