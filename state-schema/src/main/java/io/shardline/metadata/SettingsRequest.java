package io.shardline.metadata;

import static java.util.Objects.requireNonNullElse;

import io.shardline.layout.Settings;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The {@link Settings} that someone named. A null leaves its setting alone. */
public record SettingsRequest(
    @Nullable Duration timeToLive,
    @Nullable Duration grace,
    @Nullable Boolean autoSplit,
    @Nullable Integer maxShards,
    @Nullable Long shardCapacity,
    @Nullable Duration splitAfter,
    @Nullable Duration splitCooldown) {
  public static final SettingsRequest NONE =
      new SettingsRequest(null, null, null, null, null, null, null);

  Settings applyTo(Settings current) {
    return new Settings(
        timeToLive != null ? timeToLive : current.timeToLive(),
        requireNonNullElse(grace, current.grace()),
        requireNonNullElse(autoSplit, current.autoSplit()),
        requireNonNullElse(maxShards, current.maxShards()),
        requireNonNullElse(shardCapacity, current.shardCapacity()),
        requireNonNullElse(splitAfter, current.splitAfter()),
        requireNonNullElse(splitCooldown, current.splitCooldown()));
  }
}
