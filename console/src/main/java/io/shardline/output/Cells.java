package io.shardline.output;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Values as the text of a cell. */
public final class Cells {
  private static final List<String> UNITS = List.of("B", "KB", "MB", "GB", "TB");

  private Cells() {}

  static String text(@Nullable Object value) {
    if (value == null) {
      return "";
    } else if (value instanceof Map || value instanceof Collection) {
      return Json.toText(value);
    } else if (value instanceof Double number) {
      return NumberOutput.toString(number, true);
    }
    return value instanceof BigDecimal number ? number.toPlainString() : value.toString();
  }

  /** Spells out the control characters, so that a log line cannot drive the terminal. */
  public static String printable(String text) {
    return escape(text, Character::isISOControl);
  }

  /** Like {@link #printable}, but line breaks and tabs stay. */
  public static String printableLines(String text) {
    return escape(
        text,
        character ->
            Character.isISOControl(character)
                && character != '\n'
                && character != '\r'
                && character != '\t');
  }

  /** A size for people, in decimal units. */
  public static String size(long bytes) {
    int unit = Math.min(UNITS.size() - 1, (Long.toString(bytes).length() - 1) / 3);
    return unit == 0
        ? bytes + " B"
        : String.format(Locale.ROOT, "%.1f %s", bytes / Math.pow(1000, unit), UNITS.get(unit));
  }

  /** A count with its noun, such as "1 row" or "1,200 rows". */
  public static String count(long count, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
  }

  private static String escape(String text, IntPredicate isUnsafe) {
    if (text.chars().noneMatch(isUnsafe)) {
      return text;
    }
    StringBuilder safe = new StringBuilder();
    for (int index = 0; index < text.length(); index++) {
      char next = text.charAt(index);
      if (!isUnsafe.test(next)) {
        safe.append(next);
      } else {
        safe.append(
            switch (next) {
              case '\n' -> "\\n";
              case '\r' -> "\\r";
              case '\t' -> "\\t";
              default -> "\\u" + HexFormat.of().toHexDigits(next);
            });
      }
    }
    return safe.toString();
  }
}
