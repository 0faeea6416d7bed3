package io.shardline.inputs;

import static java.util.Objects.requireNonNull;

import io.shardline.metadata.Advance;
import io.shardline.metadata.Mark;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** Matches a followed file against the marks, and opens it where its new content begins. */
final class Examiner {
  /** How long a file that is shorter than a known one like it may be a copy that is being made. */
  private static final Duration TIME_TO_COPY = Duration.ofSeconds(5);

  private final FollowedMarks marks;
  private final Collection<FollowedFile> files;

  /** The files are a live view of all that are followed. */
  Examiner(FollowedMarks marks, Collection<FollowedFile> files) {

    this.marks = marks;
    this.files = files;
  }

  void examine(FollowedFile followed, List<Piece> out, Instant now) {
    boolean first = followed.startExamining(now);
    InputFile file = followed.listed().file();
    KnownFile known = KnownFile.of(file, file.dialect(), !file.isCompressed()).orElse(null);
    if (known == null) {
      followed.recover();
      return;
    }
    followed.recognize(known);
    List<Mark> alike = marks.withHead(known.head());
    TakenPart taken = TakenPart.of(known, alike);
    if (taken.rest() == TakenPart.Rest.NOTHING || taken.rest() == TakenPart.Rest.CUT_LINE) {
      followed.recover();
      if (first) {
        out.add(new Notice(List.of(), 1, 0, List.of()));
      }
      return;
    }
    if (!alike.isEmpty() && mayBeTakenAlready(followed, known, taken.mark(), alike, out, now)) {
      return;
    }
    if (taken.rest() == TakenPart.Rest.MORE_OF_THE_LAST_LINE) {
      out.add(
          Notice.saying(
              "A line of "
                  + file.source()
                  + " was taken as it stood at byte "
                  + taken.mark().position()
                  + ", and now goes on; the file is continued after that line."));
    }
    open(followed, known, taken.mark(), out, now);
  }

  /**
   * A mark proves nothing about a file that ends before it. Such a file may be an earlier state of
   * the marked one, which shows if that is still there, or a copy that has yet to be completed.
   */
  private boolean mayBeTakenAlready(
      FollowedFile followed,
      KnownFile known,
      Mark matched,
      List<Mark> alike,
      List<Piece> out,
      Instant now) {
    long furthest = alike.get(alike.size() - 1).position();
    if (matched.position() == furthest) {
      return false;
    }
    Mark whole = TakenPart.whole(known.file()).toMark(FileMarks.ALWAYS_NEW);
    if (whole.position() < furthest) {
      if (others(followed, known).anyMatch(other -> hasTaken(other, whole, alike))) {
        Mark copy = marks.copy(known.head(), whole);
        marks.put(copy);
        out.add(new Notice(List.of(), 1, 0, List.of(Advance.creating(copy))));
        followed.recover();
        return true;
      }
      if (followed.problemAge(now).compareTo(TIME_TO_COPY) < 0) {
        followed.fail(
            known.file().source()
                + " is shorter than a file that began alike, and waits in case it is a copy that"
                + " is being made.",
            now);
        return true;
      }
    }
    if (matched.position() == 0) {
      out.add(Notice.saying(known.divergenceNote()));
    }
    return false;
  }

  private static boolean hasTaken(FollowedFile other, Mark beginning, List<Mark> alike) {
    KnownFile last = requireNonNull(other.known());
    KnownFile file =
        new KnownFile(other.listed().file(), last.dialect(), last.head(), last.growing());
    try {
      return TakenPart.of(file, List.of(beginning)).mark().equals(beginning)
          && TakenPart.of(file, alike).mark().position() >= beginning.position();
    } catch (UncheckedIOException e) {
      // It has gone, and proves nothing.
      return false;
    }
  }

  private void open(
      FollowedFile followed, KnownFile known, Mark matched, List<Piece> out, Instant now) {
    Mark from = matched.position() > 0 ? matched : marks.copy(known.head(), matched);
    // A mark has one reader, and the file that had it may be this one's original.
    others(followed, known)
        .filter(other -> other.open() != null && other.open().from().input().equals(from.input()))
        .forEach(FollowedFile::forget);
    if (matched.position() == 0) {
      known.titleNote().ifPresent(note -> out.add(Notice.saying(note)));
    }
    followed.read(new OpenFile(known, from, now));
    if (known.growing()) {
      followed.recover();
    }
  }

  private Stream<FollowedFile> others(FollowedFile followed, KnownFile known) {
    return marks.withHead(known.head()).isEmpty()
        ? Stream.empty()
        : files.stream()
            .filter(other -> other != followed)
            .filter(other -> other.known() != null && other.known().head().equals(known.head()));
  }
}
