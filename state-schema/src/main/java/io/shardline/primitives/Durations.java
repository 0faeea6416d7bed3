package io.shardline.primitives;

import io.shardline.failure.RefusedException;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads and prints durations. It takes all of Flink's spellings, and also weeks and years of 365
 * days. As in Flink, a number without a unit counts milliseconds.
 */
public final class Durations {
  private record Unit(Duration length, List<String> names) {
    Unit(Duration length, String... names) {
      this(length, List.of(names));
    }
  }

  /** From the shortest. The first name is the one that is printed. */
  private static final List<Unit> UNITS =
      List.of(
          new Unit(Duration.ofNanos(1), "ns", "nano", "nanos", "nanosecond", "nanoseconds"),
          new Unit(Duration.ofNanos(1000), "µs", "micro", "micros", "microsecond", "microseconds"),
          new Unit(
              Duration.ofMillis(1), "ms", "", "milli", "millis", "millisecond", "milliseconds"),
          new Unit(Duration.ofSeconds(1), "s", "sec", "secs", "second", "seconds"),
          new Unit(Duration.ofMinutes(1), "min", "m", "minute", "minutes"),
          new Unit(Duration.ofHours(1), "h", "hour", "hours"),
          new Unit(Duration.ofDays(1), "d", "day", "days"),
          new Unit(Duration.ofDays(7), "w", "week", "weeks"),
          new Unit(Duration.ofDays(365), "y", "year", "years"));

  /** Flink and older releases cannot read weeks and years, so those are printed as days. */
  private static final Duration LONGEST_PRINTED_UNIT = Duration.ofDays(1);

  /** A smaller number without a unit was surely meant as days, hours or seconds. */
  private static final Duration SHORTEST_BARE_TIME_TO_LIVE = Duration.ofSeconds(100);

  private static final Pattern AMOUNT = Pattern.compile("([0-9]+)\\s*(\\S*)");

  private Durations() {}

  /** Reads a whole number with a unit, or ISO 8601. The result fits a long of milliseconds. */
  public static Duration parse(String text) {
    Matcher amount = AMOUNT.matcher(text.strip());
    try {
      Duration duration =
          amount.matches()
              ? unitNamed(amount.group(2))
                  .orElseThrow(() -> unreadable(text))
                  .multipliedBy(new BigInteger(amount.group(1)).longValueExact())
              : Duration.parse(text.strip());
      // toMillis throws if it overflows.
      if (duration.toMillis() < 0 || duration.isNegative()) {
        throw unreadable(text);
      }
      return duration;
    } catch (DateTimeException | ArithmeticException e) {
      throw unreadable(text);
    }
  }

  /** As {@link #parse}, but refuses the spellings that would delete rows far sooner than meant. */
  public static Duration parseTimeToLive(String text) {
    Duration duration = parse(text);
    if (hasUnit(text, "") && duration.isZero()) {
      throw new RefusedException(
          "'" + text + "' would keep no row; write none to keep all of them.");
    }
    if (hasUnit(text, "") && duration.compareTo(SHORTEST_BARE_TIME_TO_LIVE) < 0) {
      throw new RefusedException(
          String.format(
              Locale.ROOT,
              "'%s' has no unit; write %2$dd for days, or %2$dms for milliseconds.",
              text,
              duration.toMillis()));
    }
    if (hasUnit(text, "M")) {
      throw new RefusedException(
          String.format(
              Locale.ROOT,
              "'%s' could be months or minutes; write %dd for months of 30 days, or %dmin.",
              text,
              30 * duration.toMinutes(),
              duration.toMinutes()));
    }
    return duration;
  }

  /** Says how a valid duration is read, if its writer may have meant something else. */
  public static Optional<String> warning(String option, String text) {
    boolean bare = hasUnit(text, "");
    if (!(bare || hasUnit(text, "M")) || parse(text).isZero()) {
      return Optional.empty();
    }
    return Optional.of(
        option
            + " "
            + text.strip()
            + " is taken as "
            + format(parse(text))
            + (bare
                ? ", because a number without a unit counts milliseconds."
                : ", because M is minutes and not months."));
  }

  /** In the largest unit that is exact, such as {@code 30 d}. {@link #parse} reads it back. */
  public static String format(Duration duration) {
    if (duration.isZero()) {
      return "0 ms";
    }
    Unit exact = UNITS.get(0);
    for (Unit unit : UNITS) {
      if (unit.length().compareTo(LONGEST_PRINTED_UNIT) <= 0
          && nanos(duration).mod(nanos(unit.length())).signum() == 0) {
        exact = unit;
      }
    }
    return nanos(duration).divide(nanos(exact.length())) + " " + exact.names().get(0);
  }

  private static BigInteger nanos(Duration duration) {
    return BigInteger.valueOf(duration.toSeconds())
        .multiply(BigInteger.valueOf(1_000_000_000))
        .add(BigInteger.valueOf(duration.toNanosPart()));
  }

  private static Optional<Duration> unitNamed(String name) {
    return UNITS.stream()
        .filter(unit -> unit.names().contains(name.toLowerCase(Locale.ROOT)))
        .map(Unit::length)
        .findFirst();
  }

  private static boolean hasUnit(String text, String unit) {
    Matcher amount = AMOUNT.matcher(text.strip());
    return amount.matches() && amount.group(2).equals(unit);
  }

  private static RefusedException unreadable(String text) {
    return new RefusedException("'" + text + "' is not a duration such as 30d or 5min.");
  }
}
