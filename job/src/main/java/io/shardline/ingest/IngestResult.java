package io.shardline.ingest;

import io.shardline.flink.LoadCommit;
import io.shardline.pipeline.RunCounter;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a run committed.
 *
 * @param misfits values that did not fit their columns, and went to {@code __extra__}
 * @param untimed rows that had no readable time, and got their message's, or that of reading
 * @param nullMessages Kafka messages without a value
 * @param skipped how many files and topics had nothing new
 * @param skippedNames those of them that were known when the run started
 * @param commit the number by which a bounded run can be undone; null if it made no commit, or the
 *     number could not be read
 */
public record IngestResult(
    long rows,
    long rejected,
    long misfits,
    long untimed,
    long nullMessages,
    long skipped,
    List<String> skippedNames,
    @Nullable Long commit) {

  public IngestResult {
    skippedNames = List.copyOf(skippedNames);
  }

  /** The result of a run that had nothing to read. */
  public static IngestResult withoutJob(List<String> skippedNames, @Nullable Long commit) {
    return new IngestResult(0, 0, 0, 0, 0, skippedNames.size(), skippedNames, commit);
  }

  static IngestResult of(Map<String, Object> accumulators, List<String> skippedNames) {
    return new IngestResult(
        RunCounter.ROWS.in(accumulators),
        RunCounter.REJECTS.in(accumulators),
        RunCounter.MISFITS.in(accumulators),
        RunCounter.UNTIMED_ROWS.in(accumulators),
        RunCounter.NULL_MESSAGES.in(accumulators),
        RunCounter.SKIPPED_FILES.in(accumulators) + skippedNames.size(),
        skippedNames,
        LoadCommit.numberIn(accumulators));
  }
}
