package io.shardline.metadata;

import io.shardline.failure.ConflictException;
import io.shardline.row.Micros;
import java.time.Duration;

/** A writer's last commit: its stamp, when it was made, and the traffic that it brought. */
public record WriterMark(WriterStamp last, long heardAt, Traffic traffic) {
  /** How often a writer that has nothing to commit makes itself heard. */
  public static final Duration RENEWAL = Duration.ofDays(1);

  /** Only the inputs of an ingest have their marks in the store. */
  static final String WITHOUT_STATE =
      "Started without state, an ingest goes on where the store left off, but a SQL or DataStream"
          + " job writes whatever its sources give again.";

  private static final Duration EXPIRY = Duration.ofDays(7);

  /** Leaves a day for clocks that disagree, and for a commit that is under way. */
  static final Duration SURELY_EXPIRED = EXPIRY.plusDays(1);

  private static final long SLACK_MICROS = 2_000_000;

  boolean hasExpired(long now) {
    return now - heardAt > Micros.of(EXPIRY);
  }

  /** An idle writer commits nothing, so its load is gone once its next commit is overdue. */
  long load(int shard, long now) {
    return now - heardAt > 2 * traffic.micros() + SLACK_MICROS ? 0 : traffic.bytesPerSecond(shard);
  }

  static ConflictException forgotten(String id) {
    return new ConflictException(
        "The store does not know the writer "
            + id
            + ": either it is another store, or it has not heard from the job for "
            + EXPIRY.toDays()
            + " days, so its state cannot be restored. "
            + WITHOUT_STATE);
  }

  /** Refuses the first commit of a writer whose files may have been deleted as left behind. */
  static void checkNew(String id, long now) {
    if (WriterIds.isOlderThan(EXPIRY, id, now)) {
      throw new ConflictException(
          "This run began more than "
              + EXPIRY.toDays()
              + " days ago and has committed nothing, so its files may have been deleted; run it"
              + " again, on less input.");
    }
  }
}
