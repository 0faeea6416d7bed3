package io.shardline.autosplit;

import static org.assertj.core.api.Assertions.assertThat;

import io.shardline.layout.HashKey;
import io.shardline.layout.RangeTable;
import io.shardline.layout.Settings;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class AutoSplitTest {
  private static final long SECOND = 1_000_000;
  private static final long CAPACITY = Settings.DEFAULTS.shardCapacity();
  private static final long OVER = CAPACITY + CAPACITY / 10;

  private Settings settings = Settings.DEFAULTS;
  private RangeTable table = RangeTable.even(2, 0);
  private ShardLoad load = ShardLoad.idle(0);
  private long now;

  @Test
  void shardSplitsAfterFiveMinutesOverCapacityAndSaysWhy() {
    write(OVER, 299);
    assertThat(cause(0)).isEmpty();
    write(OVER, 1);
    assertThat(cause(0)).contains(new Overload(OVER, CAPACITY, Duration.ofMinutes(5), 0));
  }

  @Test
  void shardAtItsCapacityNeverSplits() {
    write(CAPACITY, 3600);
    assertThat(cause(0)).isEmpty();
  }

  @Test
  void quietWindowStartsTheFiveMinutesAnew() {
    write(OVER, 290);
    write(CAPACITY / 2, 10);
    write(OVER, 290);
    assertThat(cause(0)).isEmpty();
    write(OVER, 10);
    assertThat(cause(0)).isPresent();
  }

  @Test
  void silenceIsABreakHoweverLargeTheBurstBeforeIt() {
    write(1000 * CAPACITY, 1);
    now += 400 * SECOND;
    write(1, 1);
    assertThat(cause(0)).isEmpty();
  }

  @Test
  void downtimeIsNeitherOverloadNorABreak() {
    write(OVER, 200);
    now += 3600 * SECOND;
    load = load.resumedAt(now);
    write(OVER, 90);
    assertThat(cause(0)).isEmpty();
    write(OVER, 10);
    assertThat(cause(0)).isPresent();
  }

  @Test
  void onlyAShardThatASplitMadeRestsForFifteenMinutes() {
    table = table.apply(table.split(List.of(0), 2), 0);
    table = table.apply(table.merge(3), 0);
    write(OVER, 899);
    assertThat(cause(2)).isEmpty();
    assertThat(cause(4)).isPresent();
    write(OVER, 1);
    assertThat(cause(2)).isPresent();
  }

  @Test
  void readonlyShardDoesNotSplit() {
    table = table.apply(table.merge(0), 0);
    write(OVER, 300);
    assertThat(cause(0)).isEmpty();
  }

  @Test
  void shardOfOneKeyDoesNotSplit() {
    table = table.apply(table.splitAt(0, new HashKey(0, 1)), 0);
    write(OVER, 1000);
    assertThat(cause(2)).isEmpty();
    assertThat(cause(3)).isPresent();
  }

  @Test
  void maximumAndTheSwitchAreKept() {
    write(OVER, 300);
    use(true, 3);
    assertThat(cause(0)).isPresent();
    use(true, 2);
    assertThat(cause(0)).isEmpty();
    use(false, 3);
    assertThat(cause(0)).isEmpty();
  }

  @Test
  void theRestAfterASplitIsASetting() {
    settings =
        new Settings(
            null,
            settings.grace(),
            true,
            settings.maxShards(),
            settings.shardCapacity(),
            settings.splitAfter(),
            Duration.ofMinutes(6),
            true,
            false);
    table = table.apply(table.split(List.of(0), 2), 0);

    write(OVER, 359);
    assertThat(cause(2)).isEmpty();
    write(OVER, 1);
    assertThat(cause(2)).isPresent();
  }

  private void use(boolean autoSplit, int maxShards) {
    settings =
        new Settings(
            null,
            settings.grace(),
            autoSplit,
            maxShards,
            CAPACITY,
            settings.splitAfter(),
            settings.splitCooldown(),
            true,
            false);
  }

  private void write(long bytesPerSecond, int seconds) {
    for (int second = 0; second < seconds; second++) {
      now += SECOND;
      load = load.plus(bytesPerSecond, 0, now, settings);
    }
  }

  private Optional<Overload> cause(int shard) {
    return Overload.of(shard, load, table, settings, now);
  }
}
