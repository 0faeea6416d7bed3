package io.shardline.log;

import io.shardline.primitives.Micros;
import java.time.Duration;
import java.util.HexFormat;
import java.util.regex.Pattern;

/**
 * Writer ids: a creation time and a random number, in 16 hex digits each. The time lets a sweep
 * delete the files of a writer that never committed, once it is too old to commit. A
 * <em>lineage</em> is the writers that share the random number.
 */
public final class WriterIds {
  private static final int DIGITS = 16;
  private static final Pattern ID = Pattern.compile("[0-9a-f]{32}");

  private WriterIds() {}

  public static String of(long now, long random) {
    return HexFormat.of().toHexDigits(now) + HexFormat.of().toHexDigits(random);
  }

  /** Whether the writers' jobs were restored from one another's state. */
  public static boolean shareLineage(String one, String other) {
    return other.endsWith(one.substring(DIGITS));
  }

  /** The id in the member's lineage that has the creation time of another id. */
  public static String inLineageOf(String member, String timeFrom) {
    return timeFrom.substring(0, DIGITS) + member.substring(DIGITS);
  }

  /** False for a malformed id. */
  static boolean wasCreatedBefore(String id, long time) {
    return isOlderThan(Duration.ZERO, id, time);
  }

  /** Whether the id was created longer ago than the age. False for a malformed id. */
  public static boolean isOlderThan(Duration age, String id, long now) {
    return ID.matcher(id).matches()
        && now - HexFormat.fromHexDigitsToLong(id, 0, DIGITS) > Micros.of(age);
  }
}
