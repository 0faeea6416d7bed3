package io.shardline.connector;

import io.shardline.launch.ClientWarnings;
import io.shardline.plan.ScanPlan;
import java.util.List;

/** Receives a source's scan plan and warnings during planning, for which Flink has no channel. */
public interface ScanListener {
  /** Receives the plan of each bounded scan. */
  void planned(ScanPlan plan);

  /** Receives a sentence for the user. */
  default void note(String sentence) {
    ClientWarnings.print(List.of(sentence));
  }

  /**
   * Whether the rows are copied with their {@code __extra__}, so that misfits matter only to
   * filters.
   */
  default boolean copiesRows() {
    return false;
  }
}
