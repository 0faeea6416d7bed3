package io.shardline.store;

import static java.util.Objects.requireNonNull;

import io.shardline.commit.Append;
import io.shardline.commit.Committable;
import io.shardline.commit.OffsetUpdate;
import io.shardline.commit.WriteContext;
import io.shardline.commit.WriterState;
import io.shardline.commit.WriterState.Pending;
import io.shardline.definition.Definition;
import io.shardline.log.Commit;
import io.shardline.log.WriterLease;
import io.shardline.log.WriterStamp;
import io.shardline.primitives.Micros;
import java.security.SecureRandom;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;

/**
 * The two-phase commit of a streaming job. A committable is first saved in a checkpoint, and
 * committed when that completes, so after a failure it is either in the restored state or its input
 * is read again. Not thread-safe.
 */
public final class StreamWriter {
  private final Store store;
  private final WriteContext writeContext;
  private final Deque<Pending> pending = new ArrayDeque<>();
  private final SecureRandom nonces = new SecureRandom();
  private WriterStamp committed;
  private long lastCommitTime;

  private StreamWriter(Store store, Definition definition, WriterStamp committed) {
    this.store = store;
    this.writeContext = new WriteContext(definition, List.of());
    this.committed = committed;
    this.lastCommitTime = store.now();
  }

  /**
   * Fences the writer's earlier attempts, and commits what they left pending.
   *
   * @param initialOffsets where reading begins; committed only at the writer's first start
   * @throws ConflictException if the state does not match the writer's last commit in the store
   */
  public static StreamWriter start(
      Store store, WriterState state, List<OffsetUpdate> initialOffsets) {
    Commit start =
        store
            .commit(
                parent ->
                    Optional.of(
                        state.start(
                            parent, store.inputOffsetsOf(parent), initialOffsets, store.now())))
            .orElseThrow();
    StreamWriter writer =
        new StreamWriter(store, store.snapshot().definition(), requireNonNull(start.writer()));
    state.pending().stream()
        .filter(left -> left.stamp().sequence() > writer.committed.sequence())
        .forEach(writer.pending::add);
    writer.commitThrough(Long.MAX_VALUE);
    return writer;
  }

  /** Phase one: queues the checkpoint's committable, and returns the state to save in it. */
  public WriterState prepare(long checkpoint, Committable committable) {
    if (!committable.isEmpty()) {
      long last = (pending.isEmpty() ? committed : pending.getLast().stamp()).sequence();
      if (checkpoint <= last) {
        // The store would skip it as a repeat.
        throw new IllegalStateException("Checkpoint " + checkpoint + " follows " + last);
      }
      pending.add(
          new Pending(
              new WriterStamp(committed.id(), committed.token(), checkpoint, nonces.nextLong()),
              committable));
    }
    return new WriterState(committed, List.copyOf(pending));
  }

  /** Phase two: commits everything up to this completed checkpoint, or renews an idle lease. */
  public void commitThrough(long checkpoint) {
    while (!pending.isEmpty() && pending.element().stamp().sequence() <= checkpoint) {
      WriterStamp stamp = pending.element().stamp().withToken(committed.token());
      store.append(new Append(writeContext, stamp, pending.element().committable()));
      pending.remove();
      committed = stamp;
      lastCommitTime = store.now();
    }
    if (store.now() - lastCommitTime >= Micros.of(WriterLease.RENEWAL)) {
      store.commit(parent -> Optional.of(committed.renewal(parent, store.now())));
      lastCommitTime = store.now();
    }
  }

  public String id() {
    return committed.id();
  }

  /** Whether this writer's lease has expired or been revoked. */
  public boolean isForgotten() {
    return !store.snapshot().hasLiveWriter(id(), store.now());
  }

  /** When it last committed, in microseconds since 1970. */
  public long lastCommitTime() {
    return lastCommitTime;
  }
}
