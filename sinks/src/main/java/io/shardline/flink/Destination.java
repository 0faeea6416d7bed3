package io.shardline.flink;

import io.shardline.metadata.Basis;
import io.shardline.metadata.Definition;
import io.shardline.store.Store;
import java.io.Serializable;
import org.apache.flink.runtime.state.StateInitializationContext;

/**
 * The store that a job writes to, and under which definition.
 *
 * @param run names this submission of the job, and its writer unless a restored state names one
 * @param streaming whether the job commits at each checkpoint and follows the store's definition,
 *     instead of committing once under the definition that it was submitted with
 */
public record Destination(String location, Basis basis, String run, boolean streaming)
    implements Serializable {
  public Store store() {
    return Store.at(location);
  }

  /**
   * The definition to start with. Whichever task of a streaming job comes first commits the store's
   * creation or its new columns, so that all of them know only definitions that are in the log.
   */
  public Definition open(Store store, StateInitializationContext context) {
    if (!streaming) {
      return basis.definition();
    }
    return Restarts.unlessHopeless(
        () -> {
          if (context.isRestored()) {
            // State belongs to a store that exists.
            store.snapshot();
          }
          return store.prepare(basis);
        });
  }
}
