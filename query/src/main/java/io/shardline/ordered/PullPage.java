package io.shardline.ordered;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Collects the rows of one pull, up to its limits. */
final class PullPage {
  private final long from;
  private final long until;
  private final int maxRows;
  private final Predicate<OrderedReader.Entry> takes;
  private final List<OrderedReader.Entry> rows = new ArrayList<>();
  private long bytesLeft;
  private long nextOffset;
  private boolean declined;

  PullPage(
      long from, long until, int maxRows, long maxBytes, Predicate<OrderedReader.Entry> takes) {
    this.takes = takes;
    this.from = from;
    this.until = until;
    this.maxRows = maxRows;
    this.bytesLeft = maxBytes;
    this.nextOffset = from;
  }

  long nextOffset() {
    return nextOffset;
  }

  int rowsLeft() {
    return maxRows - rows.size();
  }

  boolean isFull() {
    return nextOffset >= until || rows.size() >= maxRows || declined;
  }

  /** Takes the next row if it is wanted and fits. */
  void offer(OrderedReader.Entry row) {
    if (row.offset() >= until) {
      passTo(until);
      return;
    }
    bytesLeft -= sizeOf(row.match().columns()) + sizeOf(row.match().extra());
    declined = (bytesLeft < 0 && !rows.isEmpty()) || !takes.test(row);
    if (!declined) {
      rows.add(row);
      nextOffset = row.offset() + 1;
    }
  }

  /** Skips offsets that have no rows. */
  void passTo(long offset) {
    nextOffset = Math.min(offset, until);
  }

  Pull toPull(boolean finished) {
    return new Pull(rows, nextOffset, nextOffset - from - rows.size(), finished);
  }

  private static long sizeOf(Map<String, ?> fields) {
    long size = 0;
    for (Map.Entry<String, ?> field : fields.entrySet()) {
      size += field.getKey().getBytes(UTF_8).length;
      size += field.getValue().toString().getBytes(UTF_8).length;
    }
    return size;
  }
}
