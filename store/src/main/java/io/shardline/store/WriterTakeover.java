package io.shardline.store;

import io.shardline.commit.OffsetUpdate;
import io.shardline.commit.WriterState;
import io.shardline.failure.ConflictException;
import io.shardline.log.InputOffset;
import io.shardline.log.Snapshot;
import io.shardline.log.WriterIds;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * Starts the writer of a job whose sources resume from the store's input offsets, and which can
 * therefore be restored from any state.
 *
 * <p>A failover keeps the writer in its state. A new submission gets a new writer and revokes the
 * restored one. It cannot keep that one: its checkpoint ids continue from the restored checkpoint,
 * which the old writer may have committed past, and a sweep would then delete its files.
 */
public final class WriterTakeover {
  private static final String WARNING =
      "The restored state is stale, or the store has forgotten its writer, so this job goes on from"
          + " the positions that the store has. Nothing is stored twice.";

  /** The started writer, and any warning for the user. */
  public record Outcome(StreamWriter writer, Optional<String> warning) {}

  private final Store store;
  private final WriterState restored;
  private final String restoredId;
  private final String storeId;

  /** The store id is that of the store which the job was submitted for. */
  public WriterTakeover(Store store, String storeId, WriterState restored) {
    this.store = store;
    this.storeId = storeId;
    this.restored = restored;
    this.restoredId = restored.committed().id();
  }

  /**
   * The writer id to use with state from another submission; the same at every attempt.
   *
   * @param submission the writer id that the job was submitted with
   */
  public String successorId(String submission) {
    return WriterIds.inLineageOf(restoredId, submission);
  }

  /**
   * Starts the writer with this id, or a new one if the store no longer accepts that id. Afterwards
   * the sources may resume from the store's input offsets.
   *
   * @param initialOffsets where the submission planned to begin reading
   * @throws ConflictException if another job has taken over from this one, or the store was dropped
   *     and created again
   */
  public Outcome startAs(String id, List<OffsetUpdate> initialOffsets) {
    if (id.equals(restoredId) && canStart(restored)) {
      return new Outcome(StreamWriter.start(store, restored, initialOffsets), Optional.empty());
    }
    store.snapshot().checkIsOf(storeId);
    boolean upToDate = commitPending();
    String successor = canStart(WriterState.initial(id)) ? id : replacementFor(id);
    StreamWriter writer =
        StreamWriter.start(store, WriterState.initial(successor), ofNewInputs(initialOffsets));
    // Revoke after starting, so that a revoked job which restarts sees its successor and stops.
    for (String earlier : liveMembersBut(successor)) {
      store.commit(parent -> Optional.of(parent.revocation(earlier, store.now())));
    }
    return new Outcome(writer, upToDate ? Optional.empty() : Optional.of(WARNING));
  }

  private boolean canStart(WriterState state) {
    try {
      state.start(store.snapshot(), input -> Optional.empty(), List.of(), store.now());
      return true;
    } catch (ConflictException e) {
      return false;
    }
  }

  /** Commits the restored committables. False if they are stale; their input is then read again. */
  private boolean commitPending() {
    try {
      StreamWriter.start(store, restored, List.of());
      return true;
    } catch (ConflictException e) {
      return false;
    }
  }

  private String replacementFor(String id) {
    if (!liveMembersBut(id).stream().allMatch(restoredId::equals)) {
      throw new ConflictException(
          "A job that was restored from this one's state has taken over, so this one may not start"
              + " again.");
    }
    return successorId(store.newWriterId());
  }

  /** The other writers of the lineage that may still commit. */
  private List<String> liveMembersBut(String id) {
    Snapshot current = store.snapshot();
    long now = store.now();
    return current.writers().keySet().stream()
        .filter(other -> !other.equals(id) && WriterIds.shareLineage(restoredId, other))
        .filter(member -> current.hasLiveWriter(member, now))
        .toList();
  }

  /** Keeps the updates of new inputs: a restore never moves a stored offset, even with --again. */
  private List<OffsetUpdate> ofNewInputs(List<OffsetUpdate> initialOffsets) {
    Function<String, Optional<InputOffset>> inputOffsets = store.inputOffsetsOf(store.snapshot());
    return initialOffsets.stream()
        .filter(update -> inputOffsets.apply(update.input()).isEmpty())
        .toList();
  }
}
