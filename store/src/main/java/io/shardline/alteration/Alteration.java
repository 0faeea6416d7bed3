package io.shardline.alteration;

import io.shardline.definition.Definition;
import io.shardline.definition.Event;
import io.shardline.definition.StoreFormat;
import io.shardline.failure.DamagedStoreException;
import io.shardline.log.Snapshot;
import io.shardline.primitives.Durations;
import io.shardline.primitives.Lists;
import io.shardline.store.Store;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A change of a store's definition that a user asks for, by a command, in SQL or over HTTP. It is
 * checked against the version that the user saw, and against the stored values, and reports what a
 * new time to live will remove.
 */
public final class Alteration {
  /**
   * What a change did, or would do.
   *
   * @param definition the store's definition after the change
   * @param doomedRows how many stored rows are past the new time to live; null if that has not
   *     changed, or if they could not be counted
   * @param notes the same in words, and whether the store's format rises
   */
  public record Outcome(
      List<Event> events, Definition definition, @Nullable Long doomedRows, List<String> notes) {
    private Outcome inStoreOfFormat(int format) {
      int required = StoreFormat.after(format, events);
      if (required == format) {
        return this;
      }
      String note =
          "This change raises the store to format version "
              + required
              + " for good. A release that knows only a lower format can then neither read"
              + " nor write it, and its running jobs fail.";
      return new Outcome(events, definition, doomedRows, Lists.concat(notes, List.of(note)));
    }
  }

  private final Store store;
  private final Function<Definition, List<Event>> decide;
  private final @Nullable Definition seen;
  private final LargeIntegers largeIntegers;

  /**
   * Changes nothing yet.
   *
   * @param decide derives the events from the current definition
   * @param seen null to overwrite whatever the store has
   */
  public Alteration(
      Store store, Function<Definition, List<Event>> decide, @Nullable SeenVersion seen) {
    this.store = store;
    this.decide = decide;
    this.largeIntegers = new LargeIntegers(store);
    this.seen =
        seen == null
            ? null
            : store.query(
                snapshot ->
                    seen.find(snapshot.definition(), () -> store.journal(snapshot).history()));
  }

  public Outcome preview() {
    Snapshot current = store.snapshot();
    return outcomeOf(current.definition(), eventsFor(current.definition()))
        .inStoreOfFormat(current.format());
  }

  public Outcome commit() {
    // Counted first, because a running job may expire the rows right after the commit.
    Snapshot first = store.snapshot();
    Outcome previewed = outcomeOf(first.definition(), eventsFor(first.definition()));
    AtomicReference<Definition> parent = new AtomicReference<>();
    List<Event> events =
        store.change(
            current -> {
              parent.set(current);
              return eventsFor(current);
            });
    Definition before = Objects.requireNonNull(parent.get());
    Definition after = before.apply(events, 0);
    Outcome outcome =
        changesTimeToLive(before, after) && !previewed.notes().isEmpty()
            ? new Outcome(events, after, previewed.doomedRows(), previewed.notes())
            : outcomeOf(before, events);
    return outcome.inStoreOfFormat(first.format());
  }

  /**
   * The events for this definition, or a refusal. It is called again for each attempt to commit.
   */
  public List<Event> eventsFor(Definition current) {
    List<Event> events = decide.apply(current);
    if (seen != null) {
      SeenVersion.check(seen, current, events);
    }
    largeIntegers.check(events);
    return events;
  }

  private Outcome outcomeOf(Definition before, List<Event> events) {
    Definition after = before.apply(events, 0);
    Duration timeToLive = after.settings().timeToLive();
    if (!changesTimeToLive(before, after)) {
      return new Outcome(events, after, null, List.of());
    }
    if (timeToLive == null) {
      return new Outcome(events, after, 0L, List.of("Without a time to live, no row expires."));
    }
    String subject =
        "With a time to live of " + Durations.format(timeToLive) + ", the next expiry removes ";
    try {
      long doomed = ExpiringRows.count(store, timeToLive);
      String rows =
          String.format(Locale.ROOT, "%,d stored %s.", doomed, doomed == 1 ? "row" : "rows");
      return new Outcome(events, after, doomed, List.of(subject + rows));
    } catch (UncheckedIOException | DamagedStoreException e) {
      // A damaged file must not keep anyone from raising the time to live.
      return new Outcome(
          events,
          after,
          null,
          List.of(subject + "all older rows, which could not be counted. " + e.getMessage()));
    }
  }

  private static boolean changesTimeToLive(Definition before, Definition after) {
    return !Objects.equals(before.settings().timeToLive(), after.settings().timeToLive());
  }
}
