package io.shardline.listing;

import io.shardline.alteration.Alteration;
import io.shardline.alteration.SeenVersion;
import io.shardline.alteration.StaleVersionException;
import io.shardline.definition.Definition;
import io.shardline.definition.Event;
import io.shardline.layout.Resharding;
import io.shardline.log.Snapshot;
import io.shardline.primitives.Lists;
import io.shardline.request.Reshardings;
import io.shardline.store.Store;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A split, a merge or a rerange as its user is shown it.
 *
 * @param shards those that become readonly, and then the new ones
 * @param notes what may surprise the user
 */
public record ShardChange(List<ShardRow> shards, List<String> notes) {
  /**
   * What a user asks for.
   *
   * @param decide derives the change from the current definition
   * @param shards the count that a rerange was given
   * @param seen null to change whatever shards the store has
   * @param previewed the ids that a preview listed; if given, any other result is refused
   */
  public record Request(
      Function<Definition, Resharding> decide,
      @Nullable Integer shards,
      @Nullable SeenVersion seen,
      @Nullable List<Integer> previewed) {

    public ShardChange preview(Store store) {
      Snapshot before = store.snapshot();
      Resharding change = changeIn(alterationOf(store).eventsFor(before.definition()));
      return new ShardChange(
          ShardRow.preview(change, before, store.localTime()),
          Reshardings.notes(before, change, shards));
    }

    public ShardChange commit(Store store) {
      Snapshot before = store.snapshot();
      Resharding change = changeIn(alterationOf(store).commit().events());
      return new ShardChange(
          ShardRow.changedBy(change, store), Reshardings.notes(before, change, shards));
    }

    private Alteration alterationOf(Store store) {
      return new Alteration(
          store, now -> List.of(new Event.Resharded(asPreviewed(decide.apply(now)))), seen);
    }

    /** For the same request, equal ids imply equal ranges. */
    private Resharding asPreviewed(Resharding change) {
      if (previewed != null
          && !previewed.equals(Lists.concat(change.retired(), change.created()))) {
        throw new StaleVersionException(
            "The store has changed since the preview, and the result would differ from it, so the"
                + " change was not made.");
      }
      return change;
    }

    private static Resharding changeIn(List<Event> events) {
      return ((Event.Resharded) events.get(0)).change();
    }
  }
}
