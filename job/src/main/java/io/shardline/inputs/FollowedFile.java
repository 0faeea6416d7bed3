package io.shardline.inputs;

import static java.util.Objects.requireNonNull;

import io.shardline.formats.Decoding;
import io.shardline.formats.Format;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The follower's state for one file, across renames. A file is either being read, waiting because
 * it may be an unfinished copy, failed, or idle until it changes.
 */
final class FollowedFile implements Originals.Original {
  /** Puts a rotated file before its successor. */
  static final Comparator<FollowedFile> OLDEST_FIRST =
      Comparator.comparing(file -> file.listed.modified());

  /** A failure that passes within this time was probably just a half-written file. */
  private static final Duration PROBLEM_REPORT_DELAY = Duration.ofSeconds(3);

  /** A file that has not changed for this long is not a copy in progress. */
  private static final Duration QUIET_PERIOD = Duration.ofSeconds(2);

  /** A file that keeps changing for this long is treated as a log of its own. */
  private static final Duration MAX_WAIT_FOR_COPY = Duration.ofSeconds(5);

  private final Decoding decoding;
  private final FileHandle handle;
  private ListedFile listed;
  private boolean present = true;
  private Instant changedAt;

  /** The file's listing entry when it was last examined or read to its end. */
  private @Nullable ListedFile seen;

  private Instant examinedAt = Instant.MIN;
  private Hole hole = Hole.NONE;
  private @Nullable IdentifiedFile known;
  private @Nullable FollowedFileReader reading;
  private List<String> header = List.of();
  private boolean rewritten;
  private @Nullable Instant waitingSince;
  private @Nullable String problem;
  private Instant problemSince = Instant.MIN;
  private boolean problemReported;
  private boolean counted;
  private boolean recognizedCopy;

  FollowedFile(ListedFile listed, Decoding decoding, Instant now) {
    this.listed = listed;
    this.decoding = decoding;
    this.handle = new FileHandle(listed.path(), listed.key());
    this.changedAt = now;
  }

  /** Updates the file from the newest listing. */
  void update(ListedFile newest, Instant now) {
    if (!newest.isUnchangedSince(listed)) {
      changedAt = now;
      if (!handle.isOpen() && newest.size() <= listed.size() && !holdsARecord()) {
        // Not an append, and without an open descriptor the inode may even have been reused.
        restart();
      }
    }
    listed = newest;
    present = true;
    handle.movedTo(newest.path());
  }

  /** Notes that the newest listing lacks it. An open descriptor can still read it. */
  void markMissing() {
    present = false;
  }

  boolean isPresent() {
    return present;
  }

  boolean isReachable() {
    return present || handle.isOpen();
  }

  boolean isGone() {
    return !isReachable() && !holdsARecord();
  }

  /** Whether it should be read or examined in this round. */
  boolean isDue(Instant now) {
    if (reading != null) {
      return handle.isOpen() || hasChanged() || holdsARecord();
    } else if (waitingSince != null) {
      // Examining it each time that its size doubles costs no more than reading it twice.
      boolean doubled = seen == null || listed.size() > 2 * seen.size();
      return doubled || isQuiet(now) || !now.isBefore(retryAt(waitingSince, MAX_WAIT_FOR_COPY));
    } else if (problem != null) {
      // Examining may read the whole file, so a failed one is not retried at every write.
      return (hasChanged() && changedAt.isBefore(now))
          || now.isAfter(retryAt(problemSince, PROBLEM_REPORT_DELAY));
    }
    return hasChanged();
  }

  /** Reads the file's format and head again. Empty if it has no complete record yet. */
  Optional<IdentifiedFile> identify(FileOffsets offsets, Instant now) {
    seen = listed;
    examinedAt = now;
    InputFile file = listed.file().with(decoding).with(hole).through(handle).measured();
    hole = file.hole();
    known =
        IdentifiedFile.of(file, !file.isCompressed())
            .map(found -> found.asIn(offsets))
            .orElse(null);
    if (known != null) {
      header = known.dialect().layout() == Format.CSV ? known.dialect().header() : List.of();
    }
    return Optional.ofNullable(known);
  }

  /** The CSV header that it had when it last had a record; empty for other formats. */
  List<String> header() {
    return header;
  }

  /** The file as it was identified, to be opened by its present path. */
  @Override
  public IdentifiedFile known() {
    IdentifiedFile last = requireNonNull(known);
    InputFile file = listed.file().with(decoding).with(last.file().hole());
    return new IdentifiedFile(file, last.dialect(), last.head(), last.growing());
  }

  /** Returns true the first time, unless the file has been read, so that it is counted once. */
  boolean countAsSkipped() {
    boolean first = !counted;
    counted = true;
    return first;
  }

  /** Whether its content has replaced one that this follower was reading. */
  boolean wasRewritten() {
    return rewritten;
  }

  @Nullable FollowedFileReader reading() {
    return reading;
  }

  void read(FollowedFileReader file) {
    reading = file;
    waitingSince = null;
    counted = true;
    if (file.known().growing()) {
      problem = null;
    }
  }

  /** Notes that the reader has come to the end of what was listed. */
  void caughtUp() {
    seen = listed;
  }

  /** Notes that this follower, not an earlier one, found it to be a copy of ingested content. */
  void recognizeAsCopy() {
    recognizedCopy = true;
  }

  boolean isRecognizedCopy() {
    return recognizedCopy;
  }

  boolean isQuiet(Instant now) {
    return !now.isBefore(changedAt.plus(QUIET_PERIOD));
  }

  /** Whether to stop waiting for evidence that it is a copy. */
  boolean hasWaitedEnough(Instant now) {
    return isQuiet(now)
        || (waitingSince != null && !now.isBefore(waitingSince.plus(MAX_WAIT_FOR_COPY)));
  }

  /** Defers it until it stops changing. Its descriptor stays open, so a deletion loses nothing. */
  void defer(Instant now) {
    waitingSince = waitingSince == null ? now : waitingSince;
    problem = null;
  }

  /** Closes it, and ignores it until it changes. */
  void markIdle() {
    stopReading();
    waitingSince = null;
    problem = null;
    release();
  }

  /** Makes it due in the next round even if it does not change. */
  void retry() {
    seen = null;
  }

  /** Closes its reader, and schedules it to be examined again. */
  void dropReader() {
    stopReading();
    retry();
  }

  /** Like {@link #dropReader}, for when the content that was read has been replaced. */
  void restart() {
    rewritten |= reading != null;
    dropReader();
  }

  void fail(String sentence, Instant now) {
    stopReading();
    release();
    seen = listed;
    waitingSince = null;
    if (!sentence.equals(problem)) {
      problem = sentence;
      problemSince = now;
      problemReported = false;
    }
  }

  boolean isHeld() {
    return handle.isOpen();
  }

  /** Closes its descriptor. The reader of an uncompressed file keeps its position. */
  void release() {
    if (reading != null && reading.known().growing()) {
      reading.shrink();
    } else if (reading != null) {
      dropReader();
    }
    try {
      handle.close();
    } catch (IOException e) {
      // It was only read, so nothing is lost.
    }
  }

  void close() {
    stopReading();
    release();
  }

  /** The message about a failure, returned once, after the failure has persisted for a while. */
  Optional<String> problemToReport(Instant now) {
    if (problem == null
        || problemReported
        || now.isBefore(problemSince.plus(PROBLEM_REPORT_DELAY))) {
      return Optional.empty();
    }
    problemReported = true;
    return Optional.of(problem + " It is passed over until that changes.");
  }

  /** The warning for a file that has disappeared, if some of it may not have been ingested. */
  Optional<String> lossToReport() {
    boolean unread = problem != null ? !problemReported : waitingSince != null || hasChanged();
    return unread && listed.size() > 0
        ? Optional.of(
            listed.path()
                + " went before it could be read to its end; the rest is taken only if a copy is"
                + " found.")
        : Optional.empty();
  }

  /**
   * Whether its reader holds a record back. The file may no longer have it, so the reader must
   * stay.
   */
  private boolean holdsARecord() {
    return reading != null && reading.isWaiting();
  }

  private boolean hasChanged() {
    return seen == null || !listed.isUnchangedSince(seen);
  }

  private void stopReading() {
    if (reading != null) {
      reading.close();
      reading = null;
    }
  }

  /** Backs off exponentially, so that a file which stays as it is costs little. */
  private Instant retryAt(Instant since, Duration firstPause) {
    return examinedAt.plus(firstPause).plus(Duration.between(since, examinedAt));
  }
}
