package io.shardline.parquet.writer;

import io.shardline.key.BusinessKey;
import io.shardline.layout.Partition;
import io.shardline.layout.Policy;
import io.shardline.manifest.Contents;
import io.shardline.manifest.Integrity;
import io.shardline.manifest.WrittenFile;
import io.shardline.parquet.FileLimits;
import io.shardline.parquet.HashKeyBlock;
import io.shardline.parquet.ParquetSchema;
import io.shardline.schema.Schema;
import io.shardline.storage.Storage;
import io.shardline.vector.KeyedBatch;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;
import org.apache.parquet.hadoop.ParquetFileWriter;

/** Writes one Parquet file from column batches that are sorted by key and then by time. */
public final class DataFileWriter implements Closeable {
  private final String path;
  private final Partition partition;
  private final Schema schema;
  private final Policy policy;
  private final OutputStream stream;
  private final ChecksummedFile out;
  private final ParquetFileWriter file;
  private final PageCompressor compressor;
  private final ContentsTracker tracker = new ContentsTracker();
  private final SortingColumns sorting;
  private RowGroupWriter rowGroup;
  private BusinessKey key = BusinessKey.NONE;

  /** Creates the file. The policy is that of the partition's epoch. */
  public DataFileWriter(
      Storage storage, String path, Partition partition, Schema schema, Policy policy)
      throws IOException {
    this.path = path;
    this.partition = partition;
    this.schema = schema;
    this.policy = policy;
    this.stream = storage.create(path);
    this.compressor = new PageCompressor();
    this.rowGroup = new RowGroupWriter(schema, policy, compressor);
    this.sorting = new SortingColumns(schema, policy);
    this.out = new ChecksummedFile(stream);
    this.file =
        new ParquetFileWriter(
            out,
            ParquetSchema.of(schema),
            ParquetFileWriter.Mode.CREATE,
            0,
            0,
            FileLimits.BOUND_BYTES,
            FileLimits.BOUND_BYTES,
            /* pageWriteChecksumEnabled= */ true);
    file.start();
  }

  /** Appends a range of the batch's rows. Their offsets become the column {@code __row__}. */
  public void append(KeyedBatch batch, int from, int to) throws IOException {
    for (int row = from; row < to; ) {
      if (rowGroup.isFull()) {
        rowGroup.writeTo(file);
        rowGroup = new RowGroupWriter(schema, policy, compressor);
      }
      boolean startsRowGroup = rowGroup.isEmpty();
      int end = rowGroup.append(batch, row, to);
      addKeys(batch, row, end, startsRowGroup);
      row = end;
    }
    tracker.add(batch.batch(), from, to);
  }

  /** The key of the last row. */
  public BusinessKey lastKey() {
    return key;
  }

  public Contents contents() {
    return tracker.contents();
  }

  public WrittenFile finish(boolean hashKeyed, Map<String, String> footer) throws IOException {
    rowGroup.writeTo(file);
    return writeIndex(hashKeyed, footer);
  }

  /** Finishes a file whose rows were placed by these hash keys. */
  public WrittenFile finish(HashKeyBlock hashKeys) throws IOException {
    rowGroup.writeTo(file);
    long start = out.getPos();
    out.write(hashKeys.encode());
    return writeIndex(true, HashKeyBlock.propertiesWith(start));
  }

  private WrittenFile writeIndex(boolean hashKeyed, Map<String, String> footer) throws IOException {
    out.startIndex();
    file.end(footer);
    // Parquet's writer has no way to set sorting columns.
    Integrity integrity =
        out.finish(
            metadata ->
                metadata
                    .getRow_groups()
                    .forEach(group -> group.setSorting_columns(sorting.columns())));
    return new WrittenFile(
        path, partition, hashKeyed, integrity, tracker.contents(), schema.widenings().size());
  }

  @Override
  public void close() throws IOException {
    compressor.release();
    stream.close();
  }

  private void addKeys(KeyedBatch batch, int from, int to, boolean startsRowGroup) {
    for (int row = from; row < to; ) {
      if (row > from || startsRowGroup || !batch.key(row).equals(key)) {
        key = batch.key(row).copy();
        rowGroup.addKey(key);
        tracker.addKey(key);
      }
      int end = batch.endOfKey(row, to);
      sorting.add(batch.batch(), row, end);
      row = end;
    }
  }
}
