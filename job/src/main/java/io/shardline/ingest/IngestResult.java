package io.shardline.ingest;

import java.util.List;

/**
 * What a run committed.
 *
 * @param untimed rows that had no readable time, and got the time at which they were read
 * @param skipped files that had nothing new
 */
public record IngestResult(long rows, long rejected, long untimed, List<String> skipped) {
  public IngestResult {
    skipped = List.copyOf(skipped);
  }
}
