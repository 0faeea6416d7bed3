package io.shardline.stats;

import io.shardline.field.Selections;
import io.shardline.manifest.DataFile;
import io.shardline.predicate.Condition;
import io.shardline.primitives.Durations;
import io.shardline.primitives.Micros;
import io.shardline.scan.QueryRun;
import io.shardline.spans.SpanMapping;
import io.shardline.vector.FixedWidthVector;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How many rows match in each interval of a range of time, and how many of them are errors.
 *
 * @param every a round length, which divides the range into at most about 120 intervals
 * @param intervals aligned to 1970, and also the empty ones
 */
public record Histogram(Duration every, List<Interval> intervals) {
  private static final int MOST_INTERVALS = 120;
  private static final List<Duration> ROUND_LENGTHS =
      Stream.of(
              "1ms 2ms 5ms 10ms 20ms 50ms 100ms 200ms 500ms 1s 2s 5s 10s 15s 30s",
              "1min 2min 5min 10min 15min 30min 1h 2h 3h 6h 12h 1d 2d 7d 14d 30d")
          .flatMap(lengths -> Arrays.stream(lengths.split(" ", -1)))
          .map(Durations::parse)
          .toList();

  /** The counts from this time on. */
  public record Interval(Instant time, long count, long errors) {}

  public static Histogram of(QueryRun run, Condition query, Instant since, Instant until) {
    long start = Micros.ceiling(since);
    long end = Math.max(start, Micros.ceiling(until) - 1);
    Duration every = lengthFor(end - start);
    long length = Micros.of(every);
    long first = Math.floorDiv(start, length);
    int size = (int) (Math.floorDiv(end, length) - first + 1);
    long[] counts = new long[size];
    long[] errors = new long[size];

    Condition condition = Condition.and(List.of(Condition.between(since, until), query));
    List<DataFile> files = run.plan(condition).files();
    SpanMapping spans = new SpanMapping(run, files);
    run.scan(
        files,
        condition,
        spans.errorFields(),
        (file, batch, rows) -> {
          add(batch.times(), rows, first * length, length, counts);
          add(batch.times(), spans.errorsIn(batch, rows), first * length, length, errors);
        });
    return new Histogram(
        every,
        IntStream.range(0, size)
            .mapToObj(
                at -> new Interval(Micros.toInstant((first + at) * length), counts[at], errors[at]))
            .toList());
  }

  private static Duration lengthFor(long micros) {
    long least = micros / MOST_INTERVALS;
    return ROUND_LENGTHS.stream()
        .filter(length -> Micros.of(length) > least)
        .findFirst()
        .orElseGet(() -> Duration.ofDays(TimeUnit.MICROSECONDS.toDays(least) + 1));
  }

  private static void add(
      FixedWidthVector times, BitSet rows, long origin, long length, long[] totals) {
    int[] ofPage = new int[totals.length];
    for (int row : Selections.toArray(rows)) {
      ofPage[(int) ((times.getLong(row) - origin) / length)]++;
    }
    synchronized (totals) {
      Arrays.setAll(totals, at -> totals[at] + ofPage[at]);
    }
  }
}
