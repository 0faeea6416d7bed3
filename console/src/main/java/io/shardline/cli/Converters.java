package io.shardline.cli;

import io.shardline.failure.RefusedException;
import io.shardline.row.Column;
import io.shardline.row.ColumnType;
import io.shardline.row.Micros;
import io.shardline.row.Text;
import io.shardline.row.TimeParser;
import io.shardline.row.TimeRules;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Locale;
import java.util.function.Function;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.util.TimeUtils;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** The spellings of durations, sizes, times, columns and pairs on the command line. */
final class Converters {
  private Converters() {}

  /** A field and a value, split at the first {@code =}. */
  record Pair(String field, String value) {
    /** Not a converter: picocli would drop its message, and call the argument unmatched. */
    static Pair parse(String text) {
      int equals = text.indexOf('=');
      if (equals < 1) {
        throw new RefusedException(
            "'" + text + "' is not FIELD=VALUE; name the field and its value, as in trace_id=42.");
      }
      return new Pair(text.substring(0, equals), text.substring(equals + 1));
    }
  }

  private static <T> T parse(String text, String expected, Function<String, T> parser) {
    try {
      return parser.apply(text);
    } catch (IllegalArgumentException | DateTimeException | ArithmeticException e) {
      throw new TypeConversionException("'" + text + "' is not " + expected);
    }
  }

  static final class ToDuration implements ITypeConverter<Duration> {
    @Override
    public Duration convert(String text) {
      return parse(
          text,
          "a duration such as 30d or 5min",
          given -> Duration.ofMillis(TimeUtils.parseDuration(given).toMillis()));
    }
  }

  static final class ToBytes implements ITypeConverter<Long> {
    @Override
    public Long convert(String text) {
      return parse(text, "a size such as 5mb", MemorySize::parseBytes);
    }
  }

  static final class ToZone implements ITypeConverter<ZoneId> {
    @Override
    public ZoneId convert(String text) {
      return parse(text, "a time zone such as Europe/Paris or +08:00", ZoneId::of);
    }
  }

  static final class ToTime implements ITypeConverter<Instant> {
    @Override
    public Instant convert(String text) {
      Instant time = new TimeParser(TimeRules.DEFAULTS).parse(Text.of(text));
      return time != null
          ? time
          : parse(
              text,
              "a time such as 2026-01-05T08:00:00Z, or an age such as 2h",
              age ->
                  Micros.toInstant(Micros.of(Instant.now().minus(TimeUtils.parseDuration(age)))));
    }
  }

  static final class ToColumn implements ITypeConverter<Column> {
    @Override
    public Column convert(String text) {
      int colon = text.lastIndexOf(':');
      ColumnType type =
          parse(
              text,
              "NAME:TYPE with the type STRING, BIGINT, DOUBLE or BOOLEAN",
              given ->
                  ColumnType.valueOf(
                      colon < 0
                          ? ""
                          : given.substring(colon + 1).strip().toUpperCase(Locale.ROOT)));
      try {
        return Column.declared(text.substring(0, colon), type);
      } catch (RefusedException e) {
        throw new TypeConversionException(e.getMessage());
      }
    }
  }
}
