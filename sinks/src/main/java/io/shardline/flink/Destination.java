package io.shardline.flink;

import io.shardline.commit.WriteContext;
import io.shardline.definition.Definition;
import io.shardline.log.Snapshot;
import io.shardline.store.Store;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import org.apache.flink.runtime.execution.SuppressRestartsException;
import org.apache.flink.runtime.state.StateInitializationContext;

/**
 * The store that a job writes to, and under which definition.
 *
 * @param run the id of this submission, which is also the writer id unless restored state has one
 * @param streaming whether the job commits at each checkpoint and follows the store's definition,
 *     instead of committing once under the definition that it was submitted with
 * @param resumesFromStore whether the sources resume from the store's input offsets at each start,
 *     so that the job can be restored from any state
 * @param inputs what the job reads, as the user named it, for the list of loads
 */
public record Destination(
    String location,
    WriteContext writeContext,
    String run,
    boolean streaming,
    boolean resumesFromStore,
    List<String> inputs)
    implements Serializable {
  /** For a job whose sources have their positions in Flink's state. */
  public Destination(String location, WriteContext writeContext, String run, boolean streaming) {
    this(location, writeContext, run, streaming, false, List.of());
  }

  public Store store() {
    return Store.at(location);
  }

  /** The unrecoverable failure of a job whose store has been dropped. */
  public SuppressRestartsException dropped() {
    return Restarts.refusal(
        "There is no store at " + location + " any more; it was dropped while this job wrote it.");
  }

  /**
   * Returns the definition to start with. In a streaming job, the first subtask to get here commits
   * the store's creation or new columns, so that all subtasks use only committed definitions.
   */
  public Definition open(Store store, StateInitializationContext context) {
    if (!streaming) {
      return writeContext.definition();
    }
    return Restarts.callOrSuppress(
        () -> {
          // A restored job must not create the store again, so a missing one is an error.
          Optional<Snapshot> found =
              context.isRestored() ? Optional.of(store.snapshot()) : store.find();
          // Once the writer has started, the setup is committed, and later changes are no conflict.
          return found
              .filter(snapshot -> snapshot.writers().containsKey(run))
              .map(Snapshot::definition)
              .orElseGet(() -> store.prepare(writeContext));
        });
  }
}
