package io.shardline.kafka;

import io.shardline.failure.RefusedException;

/** The offsets [first, end) that a partition holds. */
record Retained(Topic topic, int partition, long first, long end) {
  /**
   * Where to go on reading. Compaction and transactions leave holes, so only offsets below the
   * first are a gap.
   *
   * @throws RefusedException if that is not the next offset, unless a gap is accepted
   */
  long resume(long next, boolean acceptGap) {
    if (next > end) {
      throw new RefusedException(
          "Partition "
              + partition
              + " of "
              + topic
              + " ends at offset "
              + end
              + ", but was read up to "
              + next
              + ", so Kafka has lost messages; --again with --from says where to go on.");
    }
    if (next < first && !acceptGap) {
      throw new RefusedException(gap(next) + "; --accept-gap goes on without them.");
    }
    return Math.max(next, first);
  }

  String acceptedGap(long next) {
    return gap(next) + "; going on without them.";
  }

  private String gap(long next) {
    return "Kafka has deleted offsets "
        + next
        + " to "
        + (first - 1)
        + " of partition "
        + partition
        + " of "
        + topic
        + " before they were read";
  }
}
