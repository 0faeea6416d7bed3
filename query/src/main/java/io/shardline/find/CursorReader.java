package io.shardline.find;

import io.shardline.layout.RangeTable;
import io.shardline.layout.Shard;
import io.shardline.listing.Amounts;
import io.shardline.log.Cursor;
import io.shardline.log.Snapshot;
import io.shardline.ordered.OrderedReader;
import io.shardline.predicate.Condition;
import io.shardline.store.Store;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Reads a store or a shard in arrival order, and tells of rows that are gone and of its end. */
public final class CursorReader {
  /** Takes what is read. */
  public interface Listener {
    void row(OrderedReader.Entry entry);

    /** All rows that the store had have been handed over. */
    void caughtUp();

    void note(String sentence);
  }

  private final Store store;
  private final Listener listener;
  private final Future<?> stop;

  /** Reading ends early once {@code stop} completes. */
  public CursorReader(Store store, Listener listener, Future<?> stop) {
    this.store = store;
    this.listener = listener;
    this.stop = stop;
  }

  /**
   * Returns the cursor to go on from.
   *
   * @param follow whether to wait for later commits, for as long as any can have rows to read
   */
  public Cursor read(Cursor start, long limit, boolean follow) throws InterruptedException {
    try (OrderedReader reader = new OrderedReader(store, start, Condition.always(), limit)) {
      Optional<String> end;
      do {
        // Checked first: a shard that is readonly before a pass is read to its end by that pass.
        end = endOf(start.shard(), store.snapshot());
        catchUp(reader);
      } while (follow && end.isEmpty() && !reader.isDone() && !awaitStop());
      end.ifPresent(listener::note);
      return reader.cursor();
    }
  }

  private void catchUp(OrderedReader reader) {
    try {
      for (boolean more = true; more && !stop.isDone(); ) {
        more = reader.step(listener::row);
      }
      listener.caughtUp();
    } finally {
      long missed = reader.takeMissed();
      if (missed > 0) {
        listener.note(
            "Missed "
                + Amounts.count(missed, "row")
                + " that the store no longer has; rows go when they expire or are deleted, or"
                + " with a damaged file.");
      }
    }
  }

  /** Says where the rows go on, if one shard is read and it takes no more. */
  private static Optional<String> endOf(@Nullable Integer id, Snapshot snapshot) {
    RangeTable table = snapshot.definition().table();
    if (id == null || table.shard(id).writable()) {
      return Optional.empty();
    }
    return Optional.of(
        "Shard %s %s; its children are %s."
            .formatted(
                id,
                snapshot.hasExpired(table.shard(id)) ? "has expired" : "is readonly",
                table.children(id).stream().map(Shard::id).toList()));
  }

  /** Waits for one poll interval, and returns whether a stop was requested. */
  private boolean awaitStop() throws InterruptedException {
    try {
      stop.get(OrderedReader.POLL_INTERVAL.toMillis(), TimeUnit.MILLISECONDS);
      return true;
    } catch (TimeoutException | ExecutionException e) {
      return stop.isDone();
    }
  }
}
