package io.shardline.cli;

import io.shardline.layout.Overload;
import io.shardline.layout.Resharding;
import io.shardline.layout.Settings;
import io.shardline.metadata.Event;
import io.shardline.output.Cells;
import io.shardline.row.Column;
import java.time.Duration;
import java.util.Locale;
import java.util.stream.Collectors;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.util.TimeUtils;
import org.jspecify.annotations.Nullable;

/** An event in words. */
record EventText(String kind, String details) {
  static EventText of(Event event) {
    if (event instanceof Event.Created created) {
      return new EventText(
          "create",
          Cells.count(created.shards(), "shard")
              + "; "
              + created.policy()
              + "; "
              + Cells.count(created.columns().size(), "column"));
    } else if (event instanceof Event.Resharded resharded) {
      Resharding change = resharded.change();
      return new EventText(
          change.kind().name().toLowerCase(Locale.ROOT),
          change.retired() + " into " + change.created() + because(resharded.cause()));
    } else if (event instanceof Event.PolicyChanged changed) {
      return new EventText("policy", "epoch " + changed.epoch() + ": " + changed.policy());
    } else if (event instanceof Event.ColumnsAdded added) {
      return new EventText(
          "columns",
          added.columns().stream().map(Column::toString).collect(Collectors.joining(", ")));
    }
    return new EventText("settings", asOptions(((Event.SettingsChanged) event).settings()));
  }

  private static String because(@Nullable Overload cause) {
    return cause == null
        ? ""
        : ", by auto split: its load of "
            + Cells.size(cause.bytesPerSecond())
            + "/s had been over its capacity of "
            + Cells.size(cause.capacity())
            + "/s for "
            + cause.duration().toSeconds()
            + " s";
  }

  private static String asOptions(Settings settings) {
    Duration timeToLive = settings.timeToLive();
    return String.join(
        ", ",
        "ttl " + (timeToLive == null ? "none" : TimeUtils.formatWithHighestUnit(timeToLive)),
        "grace " + TimeUtils.formatWithHighestUnit(settings.grace()),
        "auto-split " + (settings.autoSplit() ? "on" : "off"),
        "max-shards " + settings.maxShards(),
        "shard-capacity " + new MemorySize(settings.shardCapacity()),
        "split-after " + TimeUtils.formatWithHighestUnit(settings.splitAfter()),
        "split-cooldown " + TimeUtils.formatWithHighestUnit(settings.splitCooldown()));
  }
}
