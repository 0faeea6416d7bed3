package io.shardline.definition;

import java.util.List;

/**
 * The versions of the store format. Each store has its own, which rises only when the store first
 * uses something that an older release would misread or destroy. Commits and snapshots carry it, so
 * an older release is refused as soon as it reads the log.
 */
public final class StoreFormat {
  /** The version of a new store, and of every file other than commits and snapshots. */
  public static final int FIRST = 1;

  /** A column has been widened, so files may have it with a narrower type than the store. */
  public static final int WIDENED = 2;

  /** The newest that this release reads and writes. */
  public static final int NEWEST = WIDENED;

  private StoreFormat() {}

  /** The version that a store of this version has once the events are committed. */
  public static int after(int format, List<Event> events) {
    return events.stream().mapToInt(Event::requiredFormat).reduce(format, Math::max);
  }
}
