package io.shardline.records;

import io.shardline.failure.RefusedException;
import io.shardline.schema.FieldNames;
import io.shardline.time.TimeParser;
import io.shardline.time.TimeRules;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link Sample} shows about its records' times: where they are, and if they can be read.
 */
final class TimeSample {
  private static final int EXAMPLE_BYTES = 80;

  /** A spreadsheet counts days from 1900, and such a number read as seconds is before this. */
  private static final Instant LAST_DAY_NUMBER = Instant.ofEpochSecond(100_000);

  private final TimeRules timeRules;
  private final TimeParser timeParser;
  private final TimeCandidates timeCandidates;
  private final Set<String> readableTimeFields = new LinkedHashSet<>();
  private TimeFields timeFields;
  private List<Integer> notedTimeFields = List.of();
  private @Nullable String unreadableTime;
  private boolean hasTrueTime;

  TimeSample(TimeRules timeRules) {
    this.timeRules = timeRules;
    this.timeParser = new TimeParser(timeRules);
    this.timeCandidates = new TimeCandidates(timeParser);
    this.timeFields = new TimeFields(List.of(), timeRules);
  }

  /** The records that are added from here on have these fields. */
  void startShape(List<String> fields) {
    timeFields = new TimeFields(fields, timeRules);
    notedTimeFields = List.of();
  }

  void add(RawRecord record) {
    TimeFields.Reading reading = timeFields.read(record, timeParser);
    if (reading == null && seeksTimeField()) {
      timeCandidates.add(record);
    }
    hasTrueTime |= reading != null && reading.time() != null && !isDayNumber(reading.time());
    if (reading != null && (!reading.fields().equals(notedTimeFields) || reading.time() == null)) {
      String label =
          reading.fields().stream()
              .map(field -> record.name(field).strip())
              .collect(Collectors.joining("+"));
      if (reading.time() != null) {
        readableTimeFields.add(label);
        notedTimeFields = reading.fields();
      } else if (unreadableTime == null) {
        unreadableTime =
            "the field " + label + ", which holds '" + reading.text().prefix(EXAMPLE_BYTES) + "'";
      }
    }
  }

  List<String> fields() {
    return foundField().map(List::of).orElse(List.copyOf(readableTimeFields));
  }

  Optional<String> foundField() {
    return seeksTimeField() ? timeCandidates.first() : Optional.empty();
  }

  boolean hasOnlyTinyTimes() {
    return !readableTimeFields.isEmpty() && !hasTrueTime;
  }

  /** If no time could be read, refuses an unreadable one, or a named field that no record has. */
  void check(Predicate<String> isSampled, List<String> sampledFields) {
    if (!readableTimeFields.isEmpty()) {
      return;
    }
    if (unreadableTime != null) {
      throw new RefusedException(
          "No time can be read from "
              + unreadableTime
              + "; describe it with --time-format, or name another field with --time-field.");
    }
    for (List<String> choice : timeRules.fields()) {
      for (String field : choice) {
        if (!isSampled.test(field)) {
          throw new RefusedException(
              "No sampled record has the time field "
                  + field
                  + FieldNames.didYouMean(field, sampledFields));
        }
      }
    }
  }

  private boolean seeksTimeField() {
    return timeRules.fields().isEmpty() && readableTimeFields.isEmpty() && unreadableTime == null;
  }

  private static boolean isDayNumber(Instant time) {
    return time.isAfter(Instant.EPOCH) && time.isBefore(LAST_DAY_NUMBER);
  }
}
