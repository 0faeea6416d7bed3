package io.shardline.time;

import static java.util.Objects.requireNonNullElse;

import io.shardline.failure.RefusedException;
import io.shardline.primitives.Slice;
import io.shardline.schema.Numbers;
import java.math.BigDecimal;
import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads the spellings of a time. Numbers and ISO 8601 are read from the bytes, because nearly every
 * row has one. Thread-safe.
 */
public final class TimeParser {
  private static final Instant EARLIEST = Instant.parse("0001-01-01T00:00:00Z");
  private static final Instant LATEST = Instant.parse("9999-12-31T23:59:59.999999999Z");
  private static final int SECONDS_DIGITS = 11;
  private static final int NANO_DIGITS = 9;
  private static final int LONGEST_TIME = 100;

  /** How far ahead a time without a year may be, for clocks and zones that are a little wrong. */
  private static final Duration LEEWAY = Duration.ofDays(2);

  /** The longest gap between two years that have a 29 February. */
  private static final int YEARS_TO_TRY = 8;

  /** Go prints the zone's name after its offset, and perhaps a reading of its monotonic clock. */
  private static final Pattern AFTER_GO_OFFSET = Pattern.compile(" [\\w+-]{2,6}( m=[+-][\\d.]+)?$");

  private static final Pattern SCIENTIFIC = Pattern.compile("\\d+(\\.\\d+)?[eE]\\+?\\d{1,2}");
  private static final List<DateTimeFormatter> OTHER_SPELLINGS =
      List.of(
          DateTimeFormatter.RFC_1123_DATE_TIME,
          formatter("['[']dd/MMM/yyyy:HH:mm:ss[ xx][']']"),
          new DateTimeFormatterBuilder()
              .append(formatter("yyyyMMdd'T'HHmmss"))
              .appendFraction(ChronoField.NANO_OF_SECOND, 0, NANO_DIGITS, true)
              .append(formatter("[X]"))
              .toFormatter(Locale.ENGLISH)
              .withResolverStyle(ResolverStyle.STRICT),
          DateTimeFormatter.ISO_ZONED_DATE_TIME,
          // BSD syslog, which pads the day with a blank.
          new DateTimeFormatterBuilder()
              .append(formatter("MMM [ ]d HH:mm:ss"))
              .appendFraction(ChronoField.NANO_OF_SECOND, 0, NANO_DIGITS, true)
              .toFormatter(Locale.ENGLISH)
              .withResolverStyle(ResolverStyle.STRICT));

  /** Date formats after which the time of day is written as in ISO 8601. */
  private static final List<DateTimeFormatter> OTHER_DATES =
      List.of(formatter("yyyy/MM/dd"), formatter("d MMM yyyy"));

  private final @Nullable DateTimeFormatter custom;
  private final ZoneId zone;
  private final boolean customHasZoneName;
  private final ZoneAbbreviations abbreviations;
  private final InstantSource clock;

  /** Immutable, so threads may race to replace it. */
  private @Nullable IsoMinute lastMinute;

  public TimeParser(TimeRules rules) {
    this(rules, InstantSource.system());
  }

  TimeParser(TimeRules rules, InstantSource clock) {
    this.clock = clock;
    this.customHasZoneName =
        rules.format() != null && rules.format().replaceAll("'[^']*'", "").matches("(?s).*[zv].*");
    this.abbreviations = new ZoneAbbreviations(rules.zone());
    this.custom = rules.format() == null ? null : formatter(rules.format());
    this.zone = rules.zone().normalized();
  }

  static void checkPattern(String pattern) {
    try {
      formatter(pattern);
    } catch (IllegalArgumentException e) {
      throw new RefusedException(
          "'"
              + pattern
              + "' is not a time format ("
              + e.getMessage()
              + "); write one such as 'dd.MM.yyyy HH:mm:ss'.",
          e);
    }
  }

  /** The time, or null if it is unreadable. */
  public @Nullable Instant parse(Slice written) {
    if (written.length() == 0 || written.length() > LONGEST_TIME) {
      return null;
    }
    IsoMinute minute = lastMinute;
    Instant time = minute == null ? null : minute.read(written);
    time = time != null ? time : parseAnew(written);
    return time == null || time.isBefore(EARLIEST) || time.isAfter(LATEST) ? null : time;
  }

  private @Nullable Instant parseAnew(Slice written) {
    boolean padded = written.hasAt(0, ' ') || written.hasAt(written.length() - 1, ' ');
    Slice text = padded ? Slice.of(written.toString().strip()) : written;
    Instant time = custom == null ? null : formatted(custom, text.toString());
    if (time == null) {
      time = startsWithIsoYear(text) ? iso(text) : number(text);
    }
    return time != null ? time : otherSpelling(text.toString());
  }

  /** Whether {@link #parse} is sure to give this time for its ISO 8601 text. */
  public boolean readsUnchanged(Instant time) {
    return custom == null && !time.isBefore(EARLIEST) && !time.isAfter(LATEST);
  }

  /**
   * Digits that spell a date of this century are one: as an epoch they would be in 1970, or after
   * 2600.
   */
  private @Nullable Instant number(Slice text) {
    int digits = text.skipDigits(0);
    if ((digits == "yyyyMMddHHmmss".length()
            || (digits == "yyyyMMdd".length() && digits == text.length()))
        && pair(text, 0) == 20) {
      Instant time =
          iso(
              Slice.of(
                  text.toString()
                      .replaceFirst("(....)(..)(..)", "$1-$2-$3")
                      .replaceFirst("(?<=^.{10})(..)(..)(..)", "T$1:$2:$3")));
      if (time != null) {
        return time;
      }
    }
    return epoch(text);
  }

  /** Up to 11 digits are seconds, and each three more make the unit a thousand times smaller. */
  private static @Nullable Instant epoch(Slice text) {
    int whole = text.skipDigits(0);
    int end = text.hasAt(whole, '.') ? text.skipDigits(whole + 1) : whole;
    int subsecond = (Math.max(0, whole - SECONDS_DIGITS) + 2) / 3 * 3;
    if (whole == 0 || end != text.length() || subsecond > NANO_DIGITS) {
      return null;
    }
    return Instant.ofEpochSecond(
        Numbers.digits(text, 0, whole - subsecond), nanos(text, whole - subsecond, end));
  }

  private static boolean startsWithIsoYear(Slice text) {
    return text.skipDigits(0) == 4 && text.hasAt(4, '-');
  }

  private @Nullable Instant iso(Slice text) {
    if (!text.hasAt(7, '-') || text.skipDigits(5) != 7 || text.skipDigits(8) != 10) {
      return null;
    }
    try {
      LocalDate date = LocalDate.of((int) Numbers.digits(text, 0, 4), pair(text, 5), pair(text, 8));
      if (text.length() == 10) {
        return date.atStartOfDay(zone).toInstant();
      }
      boolean separated = text.hasAt(10, 'T') || text.hasAt(10, 't') || text.hasAt(10, ' ');
      if (!separated
          || text.skipDigits(11) != 13
          || !text.hasAt(13, ':')
          || text.skipDigits(14) != 16) {
        return null;
      }
      int end = 16;
      int second = 0;
      int nanos = 0;
      if (text.hasAt(16, ':') && text.skipDigits(17) == 19) {
        // A leap second counts as the one before it, as in java.time.
        second = pair(text, 17) == 60 ? 59 : pair(text, 17);
        end = text.hasAt(19, '.') || text.hasAt(19, ',') ? text.skipDigits(20) : 19;
        nanos = nanos(text, 20, end);
      }
      LocalDateTime local = date.atTime(pair(text, 11), pair(text, 14), second, nanos);
      Instant time = inZoneAt(local, text, end);
      if (time != null && custom == null && end > 16 && hasFixedOffset(text, end)) {
        lastMinute = new IsoMinute(text, end, time.getEpochSecond() - second);
      }
      return time;
    } catch (DateTimeException e) {
      return null;
    }
  }

  /** Under a zone's rules, the offset may change within a minute. */
  private boolean hasFixedOffset(Slice text, int start) {
    return start == text.length()
        ? zone instanceof ZoneOffset
        : text.hasAt(start, 'Z')
            ? start == text.length() - 1
            : text.hasAt(start, '+') || text.hasAt(start, '-');
  }

  private @Nullable Instant inZoneAt(LocalDateTime local, Slice text, int start) {
    if (start == text.length()) {
      return zone instanceof ZoneOffset offset
          ? local.toInstant(offset)
          : local.atZone(zone).toInstant();
    }
    if (start == text.length() - 1 && (text.hasAt(start, 'Z') || text.hasAt(start, 'z'))) {
      return local.toInstant(ZoneOffset.UTC);
    }
    String name = text.toString().substring(start).strip();
    if (name.equals("UTC") || name.equals("GMT")) {
      return local.toInstant(ZoneOffset.UTC);
    }
    if (!name.startsWith("+") && !name.startsWith("-") && !name.equals("Z")) {
      return abbreviations.resolve(local, name);
    }
    return local.toInstant(
        ZoneOffset.of(
            name.indexOf(' ') < 0 ? name : AFTER_GO_OFFSET.matcher(name).replaceFirst("")));
  }

  private @Nullable Instant otherSpelling(String text) {
    if (SCIENTIFIC.matcher(text).matches()) {
      return epoch(Slice.of(new BigDecimal(text).toPlainString()));
    }
    for (DateTimeFormatter spelling : OTHER_SPELLINGS) {
      Instant time = formatted(spelling, text);
      if (time != null) {
        return time;
      }
    }
    for (DateTimeFormatter date : OTHER_DATES) {
      if (date.parseUnresolved(text, new ParsePosition(0)) != null) {
        return afterDate(date, text);
      }
    }
    return null;
  }

  private @Nullable Instant afterDate(DateTimeFormatter format, String text) {
    try {
      ParsePosition end = new ParsePosition(0);
      LocalDate date = LocalDate.from(format.parse(text, end));
      Slice respelled = Slice.of(date + text.substring(end.getIndex()));
      return startsWithIsoYear(respelled) ? iso(respelled) : null;
    } catch (DateTimeException e) {
      return null;
    }
  }

  private @Nullable Instant formatted(DateTimeFormatter format, String text) {
    try {
      // parseUnresolved reports a mismatch without the cost of an exception.
      if (format.parseUnresolved(text, new ParsePosition(0)) == null) {
        return null;
      }
      TemporalAccessor parsed = format.parse(text);
      String abbreviation =
          customHasZoneName && format.equals(custom)
              ? ZoneAbbreviations.in(text).orElse(null)
              : null;
      if (parsed.isSupported(ChronoField.INSTANT_SECONDS)
          && (abbreviation == null || parsed.isSupported(ChronoField.OFFSET_SECONDS))) {
        return Instant.from(parsed);
      }
      LocalTime time = parsed.query(TemporalQueries.localTime());
      if (time == null && parsed.isSupported(ChronoField.HOUR_OF_AMPM)) {
        return null;
      }
      ZoneId written = requireNonNullElse(parsed.query(TemporalQueries.zone()), zone);
      Function<LocalDate, @Nullable Instant> onDate =
          date -> {
            LocalDateTime local = date.atTime(time == null ? LocalTime.MIDNIGHT : time);
            return abbreviation != null
                ? abbreviations.resolve(local, abbreviation)
                : local.atZone(written).toInstant();
          };
      boolean hasYear =
          parsed.isSupported(ChronoField.YEAR) || parsed.isSupported(ChronoField.YEAR_OF_ERA);
      return hasYear
          ? onDate.apply(LocalDate.from(parsed))
          : inLatestYear(MonthDay.from(parsed), onDate);
    } catch (DateTimeException e) {
      return null;
    }
  }

  private @Nullable Instant inLatestYear(
      MonthDay day, Function<LocalDate, @Nullable Instant> onDate) {
    Instant latest = clock.instant().plus(LEEWAY);
    int nextYear = latest.atOffset(ZoneOffset.UTC).getYear() + 1;
    for (int year = nextYear; year >= nextYear - 1 - YEARS_TO_TRY; year--) {
      Instant time = day.isValidYear(year) ? onDate.apply(day.atYear(year)) : null;
      if (time != null && !time.isAfter(latest)) {
        return time;
      }
    }
    return null;
  }

  private static int pair(Slice text, int start) {
    return (int) Numbers.digits(text, start, start + 2);
  }

  /** The first nine digits of a fraction, stepping over a decimal point. */
  private static int nanos(Slice text, int from, int to) {
    int nanos = 0;
    int digits = 0;
    for (int i = from; i < to && digits < NANO_DIGITS; i++) {
      if (!text.hasAt(i, '.')) {
        nanos = 10 * nanos + (text.byteAt(i) - '0');
        digits++;
      }
    }
    for (; digits < NANO_DIGITS; digits++) {
      nanos *= 10;
    }
    return nanos;
  }

  private static DateTimeFormatter formatter(String pattern) {
    return new DateTimeFormatterBuilder()
        .parseCaseInsensitive()
        .appendPattern(pattern)
        .parseDefaulting(ChronoField.ERA, 1)
        .toFormatter(Locale.ENGLISH)
        .withResolverStyle(ResolverStyle.STRICT);
  }
}
