package io.shardline.find;

import io.shardline.failure.RefusedException;
import io.shardline.log.Snapshot;
import io.shardline.manifest.DataFile;
import io.shardline.option.Option;
import io.shardline.option.OptionType;
import io.shardline.option.OptionValues;
import io.shardline.predicate.Condition;
import io.shardline.primitives.LongRange;
import io.shardline.primitives.Micros;
import io.shardline.time.TimeOrAge;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** From one time up to, but without, another. */
public record TimeRange(Instant since, Instant until) {
  /** Such a number would be read as seconds since 1970, and so leave out nothing. */
  private static final Pattern SMALL_NUMBER = Pattern.compile("[1-9]\\d{0,6}");

  private static final OptionType<String> TYPED =
      new OptionType<>(String.class, TimeRange::checked);
  static final Option<String> TYPED_SINCE = Option.of("since", "T", TYPED, "From this time on.");
  static final Option<String> TYPED_UNTIL = Option.of("until", "T", TYPED, "Before this time.");

  /** About as many rows as can be counted while someone waits. */
  private static final long USUAL_ROWS = 10_000_000;

  /** The times of some files, at least one. */
  static TimeRange of(List<DataFile> files) {
    LongRange times =
        files.stream().map(file -> file.contents().times()).reduce(LongRange::span).orElseThrow();
    return new TimeRange(Micros.toInstant(times.min()), Micros.toInstant(times.max() + 1));
  }

  /**
   * The range that the options ask for, with both ends fixed. A missing end is taken from the
   * newest rows, except that a range that begins with an age, such as 2h, ends now.
   */
  static TimeRange asked(OptionValues options, List<DataFile> files, Instant now) {
    String sinceText = options.given(TYPED_SINCE);
    String untilText = options.given(TYPED_UNTIL);
    Instant since = sinceText == null ? null : TimeOrAge.TYPE.parse(sinceText);
    Instant until = untilText == null ? null : TimeOrAge.TYPE.parse(untilText);
    List<DataFile> newest = newest(files, until);
    if (until == null) {
      until = newest.isEmpty() ? now : of(newest).until();
      if (since != null && !since.isBefore(until)) {
        until = since.isBefore(now) ? now : since;
      } else if (sinceText != null && TimeOrAge.isAge(sinceText)) {
        // A sender's clock may be a little ahead, but one wrong time must not stretch the range.
        Instant latest = now.plus(Snapshot.CLOCK_TOLERANCE);
        until = until.isAfter(now) ? Collections.min(List.of(until, latest)) : now;
      }
    }
    if (since == null) {
      since = newest.isEmpty() ? until : of(newest).since();
    }
    // Refuses ends that are the wrong way round.
    Condition.between(since, until);
    return new TimeRange(since, until);
  }

  /** The newest of the files that begin before that time, up to about {@link #USUAL_ROWS}. */
  private static List<DataFile> newest(List<DataFile> files, @Nullable Instant until) {
    long end = until == null ? Long.MAX_VALUE : Micros.ceiling(until);
    List<DataFile> before =
        files.stream()
            .filter(file -> file.contents().times().min() < end)
            .sorted(Comparator.comparingLong(file -> -file.contents().times().max()))
            .toList();
    int count = 0;
    for (long rows = 0; count < before.size() && rows < USUAL_ROWS; count++) {
      rows += before.get(count).contents().rows();
    }
    return before.subList(0, count);
  }

  private static String checked(String typed) {
    String text = typed.strip();
    if (SMALL_NUMBER.matcher(text).matches()) {
      throw new RefusedException(
          "'%1$s' has no unit; write %1$smin, %1$sh or %1$sd.".formatted(text));
    }
    TimeOrAge.TYPE.parse(text);
    return text;
  }
}
