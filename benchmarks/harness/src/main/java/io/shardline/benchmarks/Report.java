package io.shardline.benchmarks;

import io.shardline.benchmarks.Figures.Name;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The figures of all rounds, as a Markdown table with a column for each contender. */
final class Report {
  private final long rows;
  private final Map<String, List<Figures>> rounds = new LinkedHashMap<>();

  Report(long rows) {
    this.rows = rows;
  }

  void add(String contender, Figures figures) {
    rounds.computeIfAbsent(contender, unused -> new ArrayList<>()).add(figures);
  }

  void checkSameRows() {
    List<Figures> all = rounds.values().stream().flatMap(List::stream).toList();
    if (Arrays.stream(samples(all, Name.STORED_ROWS)).anyMatch(stored -> stored != rows)
        || Arrays.stream(samples(all, Name.LOOKUP_ROWS)).distinct().count() != 1
        || Arrays.stream(samples(all, Name.SQL_ROWS_HASH)).distinct().count() != 1) {
      throw new IllegalStateException("The contenders did not store or return the same rows");
    }
  }

  String table() {
    return line("measure", rounds.keySet().stream())
        + line("---", rounds.keySet().stream().map(unused -> "---"))
        + load("first load in a new JVM", Name.FIRST_LOAD_SECONDS)
        + load("second load", Name.SECOND_LOAD_SECONDS)
        + measure("size, MB", Name.STORED_BYTES, "%.0f", bytes -> bytes / 1e6)
        + measure("direct look-up p50, ms", Name.LOOKUP_P50_MILLIS, "%.2f", millis -> millis)
        + measure("direct look-up p99, ms", Name.LOOKUP_P99_MILLIS, "%.2f", millis -> millis)
        + measure(
            "of an absent key p50, ms", Name.ABSENT_LOOKUP_P50_MILLIS, "%.2f", millis -> millis)
        + measure("read for a look-up, mean KB", Name.LOOKUP_BYTES, "%.0f", bytes -> bytes / 1e3)
        + measure("look-up in Flink SQL p50, ms", Name.SQL_P50_MILLIS, "%.0f", millis -> millis)
        + measure(
            "trivial query beside it p50, ms",
            Name.TRIVIAL_SQL_P50_MILLIS,
            "%.0f",
            millis -> millis)
        + measure("look-up join, keys a second", Name.JOINED_KEYS_A_SECOND, "%.0f", rate -> rate)
        + measure("full scan with an aggregate, ms", Name.SCAN_MILLIS, "%.0f", millis -> millis);
  }

  private String load(String label, Name name) {
    List<Double> seconds =
        rounds.values().stream()
            .map(figures -> Figures.percentile(samples(figures, name), 50))
            .toList();
    return measure(label + ", thousand rows a second", name, "%.0f", time -> rows / time / 1000)
        + line(
            label + ", relative time",
            seconds.stream()
                .map(time -> String.format(Locale.ROOT, "%.2f", time / seconds.get(0))));
  }

  private String measure(String label, Name name, String format, DoubleUnaryOperator scale) {
    return line(
        label,
        rounds.values().stream()
            .map(
                figures ->
                    spread(Arrays.stream(samples(figures, name)).map(scale).toArray(), format)));
  }

  private static String spread(double[] samples, String format) {
    return samples.length == 0
        ? ""
        : String.format(
            Locale.ROOT,
            format + " (" + format + " to " + format + ")",
            Figures.percentile(samples, 50),
            Figures.percentile(samples, 0),
            Figures.percentile(samples, 100));
  }

  private static double[] samples(List<Figures> figures, Name name) {
    return figures.stream()
        .flatMap(round -> round.get(name).stream())
        .mapToDouble(Double::doubleValue)
        .toArray();
  }

  private static String line(String label, Stream<String> cells) {
    return Stream.concat(Stream.of(label), cells).collect(Collectors.joining(" | ", "| ", " |\n"));
  }
}
