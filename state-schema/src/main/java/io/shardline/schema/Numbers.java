package io.shardline.schema;

import com.fasterxml.jackson.core.io.NumberInput;
import com.fasterxml.jackson.core.io.NumberOutput;
import io.shardline.primitives.Slice;
import java.math.BigDecimal;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads text as a number. For a column, that number must print back as the same one. */
public final class Numbers {
  private static final int DIGITS_THAT_FIT_A_LONG = 18;
  private static final int DIGITS_THAT_FIT_A_DOUBLE = 15;
  private static final int LONGEST_NUMBER = 400;
  private static final long LARGEST_EXACT = 1L << 53;
  private static final Pattern EXPONENT = Pattern.compile("[eE][+-]?\\d{1,3}");

  private Numbers() {}

  /**
   * The number that a query sees in a text, in any decimal spelling such as {@code 007} or {@code
   * 1e10}. Its length and its exponent are bounded, so that arithmetic on it stays cheap.
   */
  public static @Nullable BigDecimal decimal(Slice text) {
    if (text.length() > LONGEST_NUMBER) {
      return null;
    }
    int start = text.hasAt(0, '-') || text.hasAt(0, '+') ? 1 : 0;
    int point = text.skipDigits(start);
    int end = text.hasAt(point, '.') ? text.skipDigits(point + 1) : point;
    boolean hasDigits = point > start || end > point + 1;
    return hasDigits
            && (end == text.length()
                || EXPONENT.matcher(text.slice(end, text.length() - end).toString()).matches())
        ? new BigDecimal(text.toString())
        : null;
  }

  /** The number as it was written, which is the shortest that gives this double. */
  public static BigDecimal decimal(double value) {
    return new BigDecimal(NumberOutput.toString(value, true));
  }

  /** Whether the integer is within 2^53, up to which a double holds every one. */
  public static boolean isExactAsDouble(long value) {
    return -LARGEST_EXACT <= value && value <= LARGEST_EXACT;
  }

  /**
   * The text of a double whose column has become STRING. A whole number has no point, so that an
   * integer reads the same whether or not it was ever stored as a double.
   */
  public static String plain(double value) {
    double size = Math.abs(value);
    return Double.compare(value, 0.0) == 0 || (size >= 1e-7 && size < 1e21)
        ? decimal(value).stripTrailingZeros().toPlainString()
        : NumberOutput.toString(value, true);
  }

  static @Nullable Long exactLong(Slice text) {
    boolean negative = text.hasAt(0, '-');
    int first = negative ? 1 : 0;
    if (wholePartEnd(text) != text.length() || (negative && text.hasAt(1, '0'))) {
      return null;
    }
    if (text.length() - first > DIGITS_THAT_FIT_A_LONG) {
      String digits = text.toString();
      return text.length() - first == DIGITS_THAT_FIT_A_LONG + 1
              && NumberInput.inLongRange(digits.substring(first), negative)
          ? Long.valueOf(digits)
          : null;
    }
    long value = digits(text, first, text.length());
    return negative ? -value : value;
  }

  /** Text such as {@code 1e10} is usually an id, so only a number literal may have an exponent. */
  static @Nullable Double exactDouble(Slice text, boolean allowExponent) {
    int end = wholePartEnd(text);
    if (end < 0
        || text.length() > LONGEST_NUMBER
        || (end == text.length() && exactLong(text) == null)) {
      return null;
    }
    if (text.hasAt(end, '.') && text.skipDigits(end + 1) > end + 1) {
      end = text.skipDigits(end + 1);
    }
    String number = text.toString();
    boolean plain = end == text.length();
    if (!plain && !(allowExponent && EXPONENT.matcher(number.substring(end)).matches())) {
      return null;
    }
    double value = NumberInput.parseDouble(number, true);
    boolean same =
        (plain && text.length() <= DIGITS_THAT_FIT_A_DOUBLE)
            || (Double.isFinite(value) && decimal(value).compareTo(new BigDecimal(number)) == 0);
    return same ? value : null;
  }

  /** The value of at most 18 decimal digits. */
  public static long digits(Slice text, int from, int to) {
    long value = 0;
    for (int i = from; i < to; i++) {
      value = 10 * value + (text.byteAt(i) - '0');
    }
    return value;
  }

  /**
   * The end of the leading sign and digits, or -1 if there are none or they have a leading zero.
   */
  private static int wholePartEnd(Slice text) {
    int first = text.hasAt(0, '-') ? 1 : 0;
    int end = text.skipDigits(first);
    return end == first || (text.hasAt(first, '0') && end > first + 1) ? -1 : end;
  }

  /** A field's value as text, with a Double as {@link #plain} spells it. */
  public static String textOf(Object value) {
    return value instanceof Double number ? plain(number) : value.toString();
  }
}
