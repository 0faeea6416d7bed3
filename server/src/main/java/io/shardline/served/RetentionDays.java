package io.shardline.served;

import io.shardline.layout.Settings;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A time to live as SLS and TLS count it: in whole days, of which 3650 mean for ever. */
public final class RetentionDays {
  private static final int FOR_EVER = 3650;

  private RetentionDays() {}

  public static int of(Settings settings) {
    Duration timeToLive = settings.timeToLive();
    return timeToLive == null
        ? FOR_EVER
        : (int) Math.min(FOR_EVER, timeToLive.minusMillis(1).toDays() + 1);
  }

  /** The text of the option {@code ttl}, or null if no days are given. */
  public static @Nullable String toOption(@Nullable Integer days) {
    if (days == null) {
      return null;
    }
    return days >= FOR_EVER ? "none" : days + "d";
  }

  /** Null also for the days that a client was told: they are rounded up, and mean no change. */
  public static @Nullable String toOption(@Nullable Integer days, Settings current) {
    return Objects.equals(days, of(current)) ? null : toOption(days);
  }
}
