package io.shardline.lifecycle;

import static io.shardline.primitives.Lists.groups;

import io.shardline.definition.Definition;
import io.shardline.layout.HashRange;
import io.shardline.layout.Partition;
import io.shardline.manifest.DataFile;
import io.shardline.primitives.LongRange;
import io.shardline.primitives.Micros;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * Chooses the sorted runs to merge. Only those in the same window of arrival time are merged, so
 * that a file's rows expire together. The current hour is tiered, an hour that has ended is merged
 * into one sorted run, and later so are 32 adjacent windows. The steps are large because each one
 * rewrites every row, while a run that lacks a key costs a look-up only its bloom filter.
 */
public record Compaction(Definition definition, Depth depth, long now) {
  private static final int RUNS_A_TIER = 20;

  /** Smaller runs are mostly footers, and cost next to nothing to merge. */
  private static final long ROWS_OF_A_SMALL_RUN = 1000;

  private static final int SMALL_RUNS_A_TIER = 8;

  private static final int WINDOWS_A_STEP = 32;
  private static final int FEWEST_WINDOWS_A_STEP = 8;
  private static final int WINDOWS_A_TIME_TO_LIVE = 8;
  private static final long HOUR = Micros.of(Duration.ofHours(1));
  private static final long WIDEST_WINDOW = HOUR * WINDOWS_A_STEP * WINDOWS_A_STEP;

  /** If memory is short, a merge uses only the first of its sorted runs. */
  private static final int MAX_SORTED_RUNS = 64;

  /** Above this size, merging into a wider window takes hours and barely speeds up look-ups. */
  private static final long MAX_BYTES_TO_WIDEN = 8L << 30;

  /** How far a compaction goes. */
  public enum Depth {
    /** Leaves a few sorted runs of each tier in the current hour. */
    BY_TIERS,
    /** Leaves one sorted run for each window. */
    WHOLE_WINDOWS
  }

  /** What files must share to be merged. Spread hot keys would widen other files' hash bounds. */
  private record MergeKey(Partition partition, boolean hashKeyed, boolean withinShard) {}

  /** The merges that are due, smallest first. Performing them may make further merges due. */
  public List<List<SortedRun>> merges(List<DataFile> files) {
    return groups(SortedRun.of(files), this::mergeKeyOf)
        .flatMap(runs -> mergesIn(runs, widestWindow()))
        .filter(runs -> runs.size() > 1)
        .map(
            runs ->
                runs.stream()
                    .sorted(Comparator.comparingInt(SortedRun::rewrites))
                    .limit(MAX_SORTED_RUNS)
                    .toList())
        .sorted(Comparator.comparingLong(Compaction::bytesOf))
        .toList();
  }

  private Stream<List<SortedRun>> mergesIn(List<SortedRun> all, long width) {
    return groups(all, run -> windowsOf(run, width))
        .flatMap(
            runs -> {
              LongRange windows = windowsOf(runs.get(0), width);
              boolean ended = windows.max() < now / width;
              if (width == HOUR) {
                return ended || depth == Depth.WHOLE_WINDOWS
                    ? Stream.of(runs)
                    : groups(runs, SortedRun::rewrites).filter(Compaction::isFullTier);
              } else if (!ended || windows.min() != windows.max()) {
                return mergesIn(runs, stepBelow(width));
              } else if (bytesOf(runs) <= MAX_BYTES_TO_WIDEN) {
                return Stream.of(runs);
              }
              return mergesIn(runs, isWorthAStep(width / 2) ? width / 2 : stepBelow(width));
            });
  }

  private static boolean isFullTier(List<SortedRun> tier) {
    long rows = tier.stream().mapToLong(SortedRun::rows).sum();
    return tier.size()
        >= (rows < ROWS_OF_A_SMALL_RUN * tier.size() ? SMALL_RUNS_A_TIER : RUNS_A_TIER);
  }

  /** Caps a window at a fraction of the time to live, so that its rows expire about together. */
  private long widestWindow() {
    Duration timeToLive = definition.settings().timeToLive();
    long width = WIDEST_WINDOW;
    while (width > HOUR
        && timeToLive != null
        && width > Micros.of(timeToLive) / WINDOWS_A_TIME_TO_LIVE) {
      width /= 2;
    }
    return isWorthAStep(width) ? width : stepBelow(width);
  }

  /** A window that a limit has narrowed must still merge enough of the next smaller ones. */
  private static boolean isWorthAStep(long width) {
    return width >= FEWEST_WINDOWS_A_STEP * stepBelow(width);
  }

  private static long stepBelow(long width) {
    return width > WINDOWS_A_STEP * HOUR ? WINDOWS_A_STEP * HOUR : HOUR;
  }

  private MergeKey mergeKeyOf(SortedRun run) {
    Partition partition = run.first().partition();
    HashRange shard = definition.table().shard(partition.shard()).range();
    return new MergeKey(
        partition,
        run.first().written().hashKeyed(),
        partition.hasGroup() && shard.span(run.hashes()).equals(shard));
  }

  private static LongRange windowsOf(SortedRun run, long width) {
    LongRange arrivals = run.arrivals();
    return new LongRange(arrivals.min() / width, arrivals.max() / width);
  }

  private static long bytesOf(List<SortedRun> runs) {
    return runs.stream().mapToLong(SortedRun::bytes).sum();
  }
}
