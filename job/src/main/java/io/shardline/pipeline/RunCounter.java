package io.shardline.pipeline;

import io.shardline.alteration.Misfits;
import io.shardline.schema.ColumnType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What the routers count, as metrics and as accumulators of the job. */
public enum RunCounter {
  /** Input bytes, before any decompression. */
  BYTES("inputBytes"),
  ROWS("rows"),
  REJECTS("rejects"),
  /** Values that did not fit their columns. */
  MISFITS("misfits"),
  /** Rows that got the time of their Kafka message, or that at which they were read. */
  UNTIMED_ROWS("untimedRows"),
  /** Rows of text that did not match the pattern. */
  UNMATCHED_ROWS("unmatchedRows"),
  /** Followed files that had nothing new. */
  SKIPPED_FILES("skippedFiles"),
  NULL_MESSAGES("nullMessages");

  static final String NOTES = "shardline.notes";

  /** Followed by TYPE:COLUMN, it names the count of a column's misfits that need this type. */
  static final String MISFITS_OF = "shardline.misfits.";

  private final String metric;

  RunCounter(String metric) {
    this.metric = metric;
  }

  /** The job's latest messages for the user. */
  public static List<String> notesIn(Map<String, Object> accumulators) {
    return accumulators.get(NOTES) instanceof List<?> notes
        ? notes.stream().map(String::valueOf).toList()
        : List.of();
  }

  /** The counts of rejects and of each kind of misfit that are not 0, by accumulator name. */
  public static Map<String, Long> warningCountsIn(Map<String, Object> accumulators) {
    Map<String, Long> counts = new HashMap<>();
    accumulators.forEach(
        (name, value) -> {
          if ((name.startsWith(MISFITS_OF) || name.equals(REJECTS.accumulator()))
              && value instanceof Long count
              && count > 0) {
            counts.put(name, count);
          }
        });
    return counts;
  }

  public static Misfits misfitsIn(Map<String, Object> accumulators) {
    Misfits misfits = new Misfits();
    accumulators.forEach(
        (name, value) -> {
          if (name.startsWith(MISFITS_OF) && value instanceof Long count) {
            int colon = name.indexOf(':');
            misfits.add(
                name.substring(colon + 1),
                ColumnType.valueOf(name.substring(MISFITS_OF.length(), colon)),
                count);
          }
        });
    return misfits;
  }

  static String misfitsOf(String column, ColumnType needed) {
    return MISFITS_OF + needed + ":" + column;
  }

  public long in(Map<String, Object> accumulators) {
    return accumulators.get(accumulator()) instanceof Long count ? count : 0;
  }

  String metric() {
    return metric;
  }

  String accumulator() {
    return "shardline." + metric;
  }
}
