package io.shardline.parquet;

import io.shardline.layout.Lane;
import io.shardline.layout.Policy;
import io.shardline.metadata.WrittenFile;
import io.shardline.row.BusinessKey;
import io.shardline.row.Row;
import io.shardline.row.Schema;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.jspecify.annotations.Nullable;

/** Writes one Parquet file from rows that come sorted by key and then by time. */
final class DataFileWriter implements Closeable {
  private final Schema schema;
  private final Policy policy;
  private final ParquetProperties properties;
  private final ChecksummedFile out;
  private final ParquetFileWriter file;
  private final PageCompressor compressor = new PageCompressor();
  private final ContentsTracker tracker = new ContentsTracker();
  private RowGroupWriter rowGroup;
  private @Nullable BusinessKey lastKey;

  DataFileWriter(OutputStream stream, Schema schema, Policy policy) throws IOException {
    this.schema = schema;
    this.policy = policy;
    this.properties = Encodings.properties(schema, policy);
    this.rowGroup = new RowGroupWriter(schema, policy, properties, compressor);
    this.out = new ChecksummedFile(stream);
    this.file =
        new ParquetFileWriter(
            out, ParquetSchema.of(schema), ParquetFileWriter.Mode.CREATE, 0, 0, null, properties);
    file.start();
  }

  void add(BusinessKey key, Row row, long number) throws IOException {
    if (rowGroup.isFull()) {
      rowGroup.writeTo(file);
      rowGroup = new RowGroupWriter(schema, policy, properties, compressor);
    }
    if (rowGroup.isEmpty() || !key.equals(lastKey)) {
      rowGroup.addKey(key);
      tracker.addKey(key);
      lastKey = key;
    }
    rowGroup.add(row, number);
    tracker.add(row, number);
  }

  WrittenFile finish(String path, Lane lane, boolean hashKeyed) throws IOException {
    rowGroup.writeTo(file);
    out.startIndex();
    file.end(Map.of());
    return new WrittenFile(path, lane, hashKeyed, out.integrity(), tracker.contents());
  }

  @Override
  public void close() {
    compressor.release();
  }
}
