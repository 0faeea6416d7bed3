package io.shardline.pipeline;

import java.util.Locale;
import java.util.Map;
import org.apache.flink.api.common.accumulators.LongCounter;
import org.apache.flink.api.common.functions.RuntimeContext;

/** What the parsers count, as accumulators of the job. */
public enum Tally {
  /** Of the files as they are stored, compressed or not. */
  BYTES,
  ROWS,
  REJECTS,
  /** Rows that got the time at which they were read. */
  UNTIMED_ROWS;

  public long in(Map<String, Object> accumulators) {
    return accumulators.get(key()) instanceof Long count ? count : 0;
  }

  LongCounter counter(RuntimeContext context) {
    return context.getLongCounter(key());
  }

  private String key() {
    return "shardline." + name().toLowerCase(Locale.ROOT);
  }
}
