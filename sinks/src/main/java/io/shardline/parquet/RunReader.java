package io.shardline.parquet;

import io.shardline.layout.Policy;
import io.shardline.row.BusinessKey;
import io.shardline.row.KeyColumns;
import io.shardline.row.Row;
import io.shardline.row.RowWriter;
import io.shardline.row.Schema;
import io.shardline.row.Text;
import java.util.Iterator;

/** Steps through files in turn, and gives each row as a binary one under today's schema. */
final class RunReader implements Comparable<RunReader>, AutoCloseable {
  private final Iterator<FileRows> files;
  private final int columns;
  private final KeyColumns keyColumns;
  private final RowWriter encoder = new RowWriter(1024);
  private final Row row;
  private FileRows file;
  private int next;
  private BusinessKey key = BusinessKey.NONE;
  private long offset;

  /** There is at least one file, and each is closed when it has been read. */
  RunReader(Iterator<FileRows> files, Schema schema, Policy policy) {
    this.files = files;
    this.file = files.next();
    this.columns = schema.size();
    this.keyColumns = new KeyColumns(schema, policy);
    this.row = new Row(schema);
  }

  /** Moves to the next row with at least this offset, and says whether there was one. */
  boolean advance(long leastOffset) {
    do {
      if (next == file.file().contents().rows()) {
        if (!files.hasNext()) {
          return false;
        }
        file.close();
        file = files.next();
        next = 0;
      }
      file.moveTo(next++);
      offset = file.offset();
    } while (offset < leastOffset);
    encoder.startRow(file.time());
    for (int column = 0; column < columns; column++) {
      Object value = file.value(column);
      if (value != null) {
        encoder.addValue(column, value);
      }
    }
    file.extra().forEach((name, value) -> encoder.addExtra(Text.of(name), Text.of(value)));
    encoder.endRow();
    row.pointTo(encoder.drain().bytes().array(), 0);
    key = keyColumns.of(row);
    return true;
  }

  /** Valid, like the key, until the next move. */
  Row row() {
    return row;
  }

  BusinessKey key() {
    return key;
  }

  long offset() {
    return offset;
  }

  /** By the current rows, in the order that a file has. */
  @Override
  public int compareTo(RunReader other) {
    int order = key.compareTo(other.key);
    order = order != 0 ? order : Long.compare(row.time(), other.row.time());
    return order != 0 ? order : Long.compare(offset, other.offset);
  }

  @Override
  public void close() {
    file.close();
  }
}
