package io.shardline.parquet.reader;

import static java.util.Objects.requireNonNull;

import io.shardline.manifest.CommitIndex;
import io.shardline.manifest.DataFile;
import io.shardline.parquet.HashKeyBlock;
import io.shardline.parquet.ParquetSchema;
import io.shardline.primitives.LongRange;
import io.shardline.schema.Column;
import io.shardline.schema.ColumnType;
import io.shardline.schema.FieldNames;
import io.shardline.schema.Schema;
import io.shardline.storage.Storage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.parquet.column.ColumnDescriptor;
import org.jspecify.annotations.Nullable;

/**
 * An open data file, read page by page as column batches under the store's schema. Not thread-safe.
 */
public final class DataFileReader implements AutoCloseable {
  private final DataFile file;
  private final Schema schema;
  private final FileIndex index;
  private final PageLoader loader;

  private final Map<Integer, ColumnReader> columns = new HashMap<>();
  private final Map<ColumnDescriptor, ColumnReader> systemColumns = new HashMap<>();
  private @Nullable BitSet evolvedColumnsInExtra;
  private @Nullable CommitIndex commitIndex;

  DataFileReader(DataFile file, Schema schema, FileIndex index, PageLoader loader) {
    this.file = file;
    this.schema = schema;
    this.index = index;
    this.loader = loader;
  }

  /** A second reader of the file, for another thread. */
  public DataFileReader duplicate() {
    return new DataFileReader(file, schema, index, loader.duplicate());
  }

  public DataFile file() {
    return file;
  }

  public int rows() {
    return Math.toIntExact(file.contents().rows());
  }

  /** Searches the file's page indexes and bloom filters. */
  public PageSearch search() {
    return new PageSearch(index, rows());
  }

  /** The rows of the pages that may have any of these offsets. */
  public BitSet mayHaveOffsets(LongRange offsets) {
    return search()
        .mayBeNumbered(
            new LongRange(offsets.min() - file.offsetBase(), offsets.max() - file.offsetBase()));
  }

  /** False for a column that was added after the file was written. */
  public boolean hasColumn(int column) {
    return storedType(column) != null;
  }

  /** Whether a plain Parquet reader, with null for a column that the file lacks, sees the same. */
  public boolean readsAsStored() {
    return evolvedColumnsInExtra().isEmpty()
        && IntStream.range(0, schema.size())
            .allMatch(column -> hasAsTyped(column) || !hasColumn(column));
  }

  /** The least and the greatest value of a column that is stored as BIGINT, if it has any. */
  public Optional<LongRange> rangeOf(Column column) {
    return index.typeOf(column.name()) == ColumnType.BIGINT
        ? index.pages(column).integerRange()
        : Optional.empty();
  }

  /** Announces the rows that will be read, so that adjacent pages are fetched with one request. */
  public void expect(BitSet rows) {
    loader.expect(rows);
  }

  /** The page that holds a row. Nothing is read until one of its columns is asked for. */
  public PageBatch batchAt(int row) {
    ColumnPages.Page page = index.pages(ParquetSchema.TIME).holding(row);
    return new PageBatch(this, page.firstRow(), page.endRow() - page.firstRow());
  }

  /** Reads all pages in order. */
  public void forEachBatch(Consumer<PageBatch> action) {
    forEachBatch(search().all(), action);
  }

  /** Reads, in order, the pages that have any of the rows. */
  public void forEachBatch(BitSet rows, Consumer<PageBatch> action) {
    expect(rows);
    for (int row = rows.nextSetBit(0); row >= 0; ) {
      PageBatch batch = batchAt(row);
      action.accept(batch);
      row = rows.nextSetBit(batch.firstRow() + batch.rows());
    }
  }

  /** Which commit brought each of the file's rows. */
  public CommitIndex commitIndex() {
    if (commitIndex == null) {
      try {
        commitIndex =
            file.commits().min() == file.commits().max()
                ? CommitIndex.of(file)
                : index.commitIndex();
      } catch (IOException e) {
        throw loader.failure(e);
      }
    }
    return commitIndex;
  }

  /** The uncompressed size of the file's largest row group. */
  public long largestRowGroup() {
    return index.largestRowGroup();
  }

  /** Only a writer's own files have them, if hash keys placed their rows. */
  public boolean hasHashKeys() {
    return index.hashKeysStart().isPresent();
  }

  public HashKeyBlock hashKeys() {
    long start = index.hashKeysStart().orElseThrow();
    int length = Math.toIntExact(file.written().integrity().indexStart() - start);
    try {
      return HashKeyBlock.decode(loader.read(start, length), rows());
    } catch (IOException e) {
      throw loader.failure(e);
    }
  }

  /** A rewrite copies only the schema's columns, so the values of any other would be lost. */
  public void checkAllColumnsAreKnown() {
    List<String> unknown =
        index
            .fields()
            .filter(name -> !FieldNames.isReserved(name) && !schema.has(name))
            .sorted()
            .toList();
    if (!unknown.isEmpty()) {
      throw new IllegalStateException(
          loader.location()
              + " cannot be rewritten under a definition that lacks its columns "
              + unknown);
    }
  }

  /** Also frees its dictionaries and buffers, because callers keep lists of closed readers. */
  @Override
  public void close() {
    columns.clear();
    systemColumns.clear();
    loader.close();
  }

  Schema schema() {
    return schema;
  }

  /** Whether the file has the column, with the type that it has in the schema. */
  boolean hasAsTyped(int column) {
    return storedType(column) == schema.column(column).type();
  }

  /**
   * The columns that the file lacks or has with another type, and that may take values out of its
   * {@code __extra__} or put some there.
   */
  BitSet evolvedColumnsInExtra() {
    if (evolvedColumnsInExtra == null) {
      evolvedColumnsInExtra = new BitSet();
      for (int position = 0; position < schema.size(); position++) {
        Column column = schema.column(position);
        ColumnType stored = storedType(position);
        if (!hasAsTyped(position)
            && ((stored != null && !stored.widensTo(column.type()))
                || file.contents().extraFields().mayHave(column.name()))) {
          evolvedColumnsInExtra.set(position);
        }
      }
    }
    return evolvedColumnsInExtra;
  }

  /** Reads a column that the file has, with the type that it has there. */
  ColumnReader reader(int position) {
    Column column = schema.column(position);
    return columns.computeIfAbsent(
        position,
        unused ->
            newReader(ParquetSchema.descriptor(column), requireNonNull(storedType(position))));
  }

  ColumnReader reader(ColumnDescriptor systemColumn, ColumnType type) {
    return systemColumns.computeIfAbsent(systemColumn, unused -> newReader(systemColumn, type));
  }

  /** Where the pages of the expected rows are, in the system columns and in those given. */
  List<Storage.Range> expectedRanges(BitSet wantedColumns) {
    List<ColumnDescriptor> stored =
        new ArrayList<>(List.of(ParquetSchema.TIME, ParquetSchema.ROW_NUMBER));
    wantedColumns.stream()
        .filter(this::hasColumn)
        .forEach(column -> stored.add(ParquetSchema.descriptor(schema.column(column))));
    if (!file.contents().extraFields().isEmpty()) {
      stored.addAll(List.of(ParquetSchema.EXTRA_NAMES, ParquetSchema.EXTRA_VALUES));
    }
    return loader.expectedRanges(stored.stream().map(index::pages).toList());
  }

  void addPrefetched(long offset, byte[] bytes) {
    loader.addPrefetched(offset, bytes);
  }

  private ColumnReader newReader(ColumnDescriptor column, ColumnType type) {
    return new ColumnReader(column, type, index.pages(column), loader);
  }

  /** Null for a column that the file lacks. */
  private @Nullable ColumnType storedType(int position) {
    return index.typeOf(schema.column(position).name());
  }
}
