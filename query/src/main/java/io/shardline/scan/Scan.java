package io.shardline.scan;

import io.shardline.predicate.Condition;
import io.shardline.schema.Schema;
import java.io.Serializable;
import java.util.List;

/**
 * What a reader wants of a store. A {@link Scanner} reads it in the order of the files, and a
 * {@code SortedScan} by time or by arrival. A reader that resumes has its cursor in the condition.
 *
 * @param limit how many rows are wanted at most
 * @param widenings how many of the store's widenings the reader knows of
 */
public record Scan(Condition condition, Projection projection, long limit, int widenings)
    implements Serializable {
  public static final long NO_LIMIT = Long.MAX_VALUE;

  /** Reads each column with the type that it has then. */
  public Scan(Condition condition, Projection projection, long limit) {
    this(condition, projection, limit, Integer.MAX_VALUE);
  }

  /** All fields of all matching rows. */
  public static Scan of(Condition condition) {
    return new Scan(condition, Projection.ALL, NO_LIMIT);
  }

  public Scan and(Condition more) {
    return new Scan(Condition.and(List.of(more, condition)), projection, limit, widenings);
  }

  public Scan withLimit(long rows) {
    return new Scan(condition, projection, rows, widenings);
  }

  /** The extra row tells whether the limit leaves any out. */
  public Scan withOneMoreRow() {
    return limit == NO_LIMIT ? this : withLimit(limit + 1);
  }

  /** The store's schema without the widenings that came after the reader was planned. */
  Schema typesIn(Schema latest) {
    return latest.asOf(latest.size(), Math.min(widenings, latest.widenings().size()));
  }
}
