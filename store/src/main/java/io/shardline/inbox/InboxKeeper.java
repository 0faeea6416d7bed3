package io.shardline.inbox;

import io.shardline.received.Segment;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The chores of the job that reads an inbox: it holds the lease, and deletes what is committed. */
public final class InboxKeeper implements AutoCloseable {
  private static final Duration BETWEEN_ROUNDS = Duration.ofSeconds(1);
  private static final Logger LOG = LoggerFactory.getLogger(InboxKeeper.class);

  private final Inbox inbox;
  private final InstantSource clock;
  private final ReaderLease lease;
  private List<Segment> committed = List.of();
  private long trimmedCommit = -1;
  private Instant lastRound = Instant.EPOCH;
  private Instant lastRenewal = Instant.EPOCH;

  public InboxKeeper(Inbox inbox, InstantSource clock) {
    this.inbox = inbox;
    this.clock = clock;
    this.lease = new ReaderLease(inbox.store().storage(), clock);
  }

  /** Does what is due. A failure is left for the next round, since reading does not need this. */
  public void runIfDue() {
    if (!isOver(lastRound, BETWEEN_ROUNDS)) {
      return;
    }
    lastRound = clock.instant();
    try {
      inbox.store().find().ifPresent(snapshot -> run(snapshot.commit()));
    } catch (UncheckedIOException e) {
      LOG.warn("The inbox of {} could not be tidied", inbox.store().location(), e);
    }
  }

  @Override
  public void close() {
    try {
      lease.release();
    } catch (UncheckedIOException e) {
      LOG.info("The lease on the inbox is left to run out", e);
    }
  }

  private void run(long commit) {
    // A commit is visible a moment before it is synced, so its segments go one round later.
    inbox.delete(committed);
    committed = commit == trimmedCommit ? List.of() : inbox.committed();
    trimmedCommit = commit;
    if (isOver(lastRenewal, ReaderLease.RENEWED_AFTER)) {
      lastRenewal = clock.instant();
      lease.renew();
    }
  }

  /** Also if the clock has been set back. */
  private boolean isOver(Instant since, Duration period) {
    return Duration.between(since, clock.instant()).abs().compareTo(period) >= 0;
  }
}
