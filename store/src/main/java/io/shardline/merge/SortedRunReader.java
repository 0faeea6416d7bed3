package io.shardline.merge;

import io.shardline.key.BusinessKey;
import io.shardline.layout.Policy;
import io.shardline.parquet.FileLimits;
import io.shardline.parquet.reader.DataFileReader;
import io.shardline.parquet.reader.PageBatch;
import io.shardline.primitives.Slice;
import io.shardline.schema.Schema;
import io.shardline.vector.KeyedBatch;
import io.shardline.vector.LoadedBatch;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A merge's cursor over the files of one sorted run. It holds one page of all columns. */
final class SortedRunReader implements Comparable<SortedRunReader>, AutoCloseable {
  /** A page is larger than this only if its last row is. */
  static final int MAX_PARKED_BYTES = FileLimits.PAGE_BYTES / 4 * 5;

  private static final int PARKED_KEY_BYTES = 4096;

  private final Iterator<DataFileReader> laterFiles;
  private final Schema schema;
  private final Policy policy;
  private DataFileReader file;

  /** Null while it is parked at a large row. */
  private @Nullable KeyedBatch page;

  private int pageStart;
  private int row;

  // What the current row is sorted by. Without a page, the key's fields may be cut.
  private BusinessKey key = BusinessKey.NONE;
  private long time;
  private long offset;

  /** Starts at the first row. Each file is closed when it has been read. */
  SortedRunReader(
      DataFileReader first, Iterator<DataFileReader> laterFiles, Schema schema, Policy policy) {
    this.laterFiles = laterFiles;
    this.file = first;
    this.schema = schema;
    this.policy = policy;
    moveTo(0);
  }

  /** The page of the current row. */
  KeyedBatch page() {
    if (page == null) {
      PageBatch batch = file.batchAt(pageStart + row);
      row += pageStart - batch.firstRow();
      pageStart = batch.firstRow();
      page = new KeyedBatch(LoadedBatch.of(batch, schema), schema, policy);
      key = page.key(row);
    }
    return page;
  }

  /** The position in its file at which the {@link #page} begins. */
  int pageStart() {
    return pageStart;
  }

  /** The current row's position in its {@link #page}. */
  int row() {
    return row;
  }

  /**
   * The end of the rows of this page that sort before the other reader's current row. This reader's
   * own current row must be among them.
   */
  int endBefore(SortedRunReader other) {
    KeyedBatch current = page();
    // Galloping, because runs take turns after a few rows far more often than after a whole page.
    int known = row;
    int step = 1;
    while (known + step < current.rows() && isBefore(current, known + step, other)) {
      known += step;
      step *= 2;
    }
    int end = Math.min(current.rows(), known + step);
    while (end - known > 1) {
      int middle = (known + end) >>> 1;
      if (isBefore(current, middle, other)) {
        known = middle;
      } else {
        end = middle;
      }
    }
    return end;
  }

  /**
   * Moves to a row of the page, or at its end to the next page. Returns false at the end of the
   * run.
   */
  boolean moveTo(int position) {
    row = position;
    if (page != null && row == page.rows()) {
      page = null;
      key = BusinessKey.NONE;
      if (pageStart + row == file.rows()) {
        file.close();
        if (!laterFiles.hasNext()) {
          return false;
        }
        file = laterFiles.next();
        pageStart = 0;
        row = 0;
      }
    }
    KeyedBatch current = page();
    key = current.key(row);
    time = current.batch().times().getLong(row);
    offset = current.batch().offsets().getLong(row);
    return true;
  }

  /**
   * Frees the memory of a large record while other runs take their turn, so that a merge holds one
   * such record and not one for each run. It is decoded again when it is needed.
   */
  void park() {
    if (page == null || page.bytes(0, page.rows()) <= MAX_PARKED_BYTES) {
      return;
    }
    if (row < page.rows() - 1) {
      page = new KeyedBatch(page.batch().copyOfFirst(page.rows() - 1), schema, policy);
      key = page.key(row);
    } else {
      List<Slice> starts =
          key.fields().stream().map(text -> text.prefix(PARKED_KEY_BYTES)).toList();
      key = starts.isEmpty() ? BusinessKey.NONE : BusinessKey.of(starts);
      page = null;
    }
  }

  /** Orders readers by their current rows. */
  @Override
  public int compareTo(SortedRunReader other) {
    boolean undecided = page == null && mayDifferAfterCut(key, other.key);
    return -other.compareTo(undecided ? wholeKey() : key, time, offset);
  }

  @Override
  public void close() {
    file.close();
  }

  private static boolean isBefore(KeyedBatch page, int row, SortedRunReader other) {
    return other.compareTo(
            page.key(row), page.batch().times().getLong(row), page.batch().offsets().getLong(row))
        > 0;
  }

  /** The order of a data file: by key, then time, then offset. */
  private int compareTo(BusinessKey otherKey, long otherTime, long otherOffset) {
    int order =
        (page == null && mayDifferAfterCut(key, otherKey) ? wholeKey() : key).compareTo(otherKey);
    order = order != 0 ? order : Long.compare(time, otherTime);
    return order != 0 ? order : Long.compare(offset, otherOffset);
  }

  /** Decodes the parked row for its key, and parks again. */
  private BusinessKey wholeKey() {
    BusinessKey whole = page().key(row);
    park();
    return whole;
  }

  /** Whether two keys are equal up to where a parked one may have been cut. */
  private static boolean mayDifferAfterCut(BusinessKey left, BusinessKey right) {
    for (int field = 0; field < left.fields().size(); field++) {
      Slice one = left.fields().get(field);
      Slice other = right.fields().get(field);
      if (Math.min(one.length(), other.length()) >= PARKED_KEY_BYTES) {
        return one.hasAt(0, other.slice(0, PARKED_KEY_BYTES));
      } else if (!one.equals(other)) {
        return false;
      }
    }
    return false;
  }
}
