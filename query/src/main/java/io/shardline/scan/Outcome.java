package io.shardline.scan;

import io.shardline.plan.ScanPlan;

/**
 * What a query did.
 *
 * @param bytesRead of the data files, with the indexes that were not cached
 */
public record Outcome(ScanPlan plan, long bytesRead, long rows) {
  public Outcome withRows(long count) {
    return new Outcome(plan, bytesRead, count);
  }
}
