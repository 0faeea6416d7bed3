package io.shardline.log;

import io.shardline.failure.ConflictException;
import io.shardline.primitives.Micros;
import java.time.Duration;
import java.util.Comparator;
import java.util.Map;

/** A writer's permission to commit, renewed by each commit. Holds that commit's details. */
public record WriterLease(WriterStamp last, long renewedAt, ShardTraffic traffic) {
  /** How often an idle writer makes an empty commit to keep its lease. */
  public static final Duration RENEWAL = Duration.ofDays(1);

  /** Advice for error messages. Only an ingest keeps its input offsets in the store. */
  public static final String WITHOUT_STATE =
      "Started without state, an ingest goes on where the store left off, but a SQL or DataStream"
          + " job writes whatever its sources give again.";

  /** How long a lease lasts without a renewal. */
  static final Duration EXPIRY = Duration.ofDays(7);

  /** When a sweep revokes an inactive writer, and deletes the files that it never committed. */
  static final Duration REVOCABLE_AFTER = EXPIRY.plusDays(1);

  private static final int EXPIRED_STREAMS_KEPT = 64;

  private static final long SLACK_MICROS = 2_000_000;

  boolean hasExpired(long now) {
    return now - renewedAt > Micros.of(EXPIRY);
  }

  /**
   * Removes expired leases, except those of the most recent streaming writers: if {@code now} is
   * wrong, they are still running and must be able to commit.
   */
  static void forgetExpired(Map<String, WriterLease> writers, long now) {
    writers.values().removeIf(writer -> writer.hasExpired(now) && writer.last.token() == 0);
    writers.values().stream()
        .filter(writer -> writer.hasExpired(now))
        .sorted(
            Comparator.comparingLong(WriterLease::renewedAt)
                .thenComparing(writer -> writer.last.id())
                .reversed())
        .skip(EXPIRED_STREAMS_KEPT)
        .toList()
        .forEach(writer -> writers.remove(writer.last.id()));
  }

  /** The traffic of the last commit, or none once the next commit is overdue. */
  ShardTraffic currentTraffic(long now) {
    return now - renewedAt > 2 * traffic.micros() + SLACK_MICROS ? ShardTraffic.NONE : traffic;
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

  /** Refuses a writer's first commit if a sweep may have deleted its files as abandoned. */
  static void checkNew(Snapshot current, String id, long now) {
    if (current.hasRevoked(id) || WriterIds.isOlderThan(EXPIRY, id, now)) {
      throw new ConflictException(
          "This run began more than "
              + EXPIRY.toDays()
              + " days ago and has committed nothing, so its files may have been deleted; run it"
              + " again, on less input.");
    }
  }
}
