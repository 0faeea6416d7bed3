package io.shardline.inputs;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a follower remembers of one file, under whatever name it has. */
final class FollowedFile {
  /** A problem that is younger than this is probably a file being written. */
  private static final Duration PATIENCE = Duration.ofSeconds(3);

  private WatchedPaths.Entry listed;
  private WatchedPaths.@Nullable Entry examined;
  private @Nullable KnownFile known;
  private @Nullable OpenFile open;
  private @Nullable String problem;
  private Instant problemSince = Instant.MIN;
  private Instant examinedAt = Instant.MIN;
  private boolean problemTold;

  FollowedFile(WatchedPaths.Entry listed) {
    this.listed = listed;
  }

  WatchedPaths.Entry listed() {
    return listed;
  }

  /** Takes the newest listing, and says whether the file has to be matched against the marks. */
  boolean needsExamining(WatchedPaths.Entry newest, Instant now) {
    boolean resting = newest.isUnchangedSince(listed);
    listed = newest;
    if (open != null) {
      return false;
    }
    boolean changed = examined == null || !newest.isUnchangedSince(examined);
    // Examining may read the whole file, so one that failed is not tried at each of its writes.
    return problem == null ? changed : (changed && resting) || now.isAfter(retryAt());
  }

  /** Says whether this is the first time. */
  boolean startExamining(Instant now) {
    boolean first = examinedAt.equals(Instant.MIN);
    examined = listed;
    examinedAt = now;
    return first;
  }

  @Nullable KnownFile known() {
    return known;
  }

  void recognize(KnownFile file) {
    known = file;
  }

  @Nullable OpenFile open() {
    return open;
  }

  void read(OpenFile file) {
    open = file;
  }

  /** Closes it until it changes, or until the next round if it was not read to its end. */
  void close() {
    if (open != null) {
      if (!open.isDrained()) {
        examined = null;
      } else if (open.known().growing()) {
        examined = listed;
      }
      open.close();
      open = null;
    }
  }

  /** Closes it, and has it examined again even if it does not change. */
  void forget() {
    close();
    examined = null;
  }

  void fail(String sentence, Instant now) {
    close();
    examined = listed;
    if (!sentence.equals(problem)) {
      problem = sentence;
      problemSince = now;
      problemTold = false;
    }
  }

  void recover() {
    problem = null;
  }

  Duration problemAge(Instant now) {
    return problem == null ? Duration.ZERO : Duration.between(problemSince, now);
  }

  /** The problem, once, when it has lasted. */
  Optional<String> problemToTell(Instant now) {
    if (problemTold || problemAge(now).compareTo(PATIENCE) < 0) {
      return Optional.empty();
    }
    problemTold = true;
    return Optional.ofNullable(problem);
  }

  /** The pauses double, so a file that stays broken costs little. */
  private Instant retryAt() {
    return examinedAt.plus(PATIENCE).plus(Duration.between(problemSince, examinedAt));
  }
}
