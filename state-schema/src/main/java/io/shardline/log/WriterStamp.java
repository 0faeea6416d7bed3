package io.shardline.log;

import io.shardline.failure.ConflictException;
import java.util.List;
import java.util.Optional;

/**
 * Identifies a writer's commit, for fencing and deduplication.
 *
 * @param token the fencing token, which grows with each start of a streaming writer; 0 for a run
 *     that commits once
 * @param sequence the checkpoint id, or 1 for a run that commits once; part of its files' names
 * @param nonce distinguishes committables with equal sequences, after two restores of one savepoint
 */
public record WriterStamp(String id, long token, long sequence, long nonce) {
  public static final long FIRST_SEQUENCE = 1;

  /** The stamp of a bounded run's only commit. */
  public static WriterStamp once(String id) {
    return new WriterStamp(id, 0, FIRST_SEQUENCE, 0);
  }

  /** A stamp with the highest token and sequence, which fences every attempt of the writer. */
  static WriterStamp revoking(String id) {
    return new WriterStamp(id, Long.MAX_VALUE, Long.MAX_VALUE, 0);
  }

  boolean isRevocation() {
    return token == Long.MAX_VALUE;
  }

  public WriterStamp withToken(long newToken) {
    return new WriterStamp(id, newToken, sequence, nonce);
  }

  public boolean isOfSameCommittable(WriterStamp other) {
    return sequence == other.sequence && nonce == other.nonce;
  }

  /**
   * Whether the writer has committed this sequence or a later one.
   *
   * @throws ConflictException if this attempt has been fenced, or the lease has expired
   */
  public boolean isCommittedIn(Snapshot current, long now) {
    return sequence <= checkNotFenced(current, now).map(WriterStamp::sequence).orElse(0L);
  }

  /** The writer's last stamp, or none before its first commit. Fails if it is too late for one. */
  public Optional<WriterStamp> lastIn(Snapshot current, long now) {
    Optional<WriterStamp> stored = current.writer(id, now);
    if (stored.isEmpty() && token > 0) {
      throw WriterLease.forgotten(id);
    }
    if (stored.isEmpty()) {
      WriterLease.checkNew(current, id, now);
    }
    return stored;
  }

  /** Builds the empty commit that renews an idle writer's lease. */
  public Commit renewal(Snapshot current, long now) {
    checkNotFenced(current, now);
    return Commit.ofWriter(current, now, this, List.of());
  }

  /** Returns the writer's last stamp, unless a later attempt has made it. */
  private Optional<WriterStamp> checkNotFenced(Snapshot current, long now) {
    Optional<WriterStamp> stored = lastIn(current, now);
    if (stored.filter(last -> last.token > token).isPresent()) {
      throw new ConflictException(
          "The writer "
              + id
              + " has been started again elsewhere, so this copy of it may not commit.");
    }
    return stored;
  }
}
