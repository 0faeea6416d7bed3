package io.shardline.rehoming;

import io.shardline.definition.Definition;
import io.shardline.layout.Policy;
import io.shardline.layout.Shard;
import io.shardline.layout.Successors;
import io.shardline.manifest.DataFile;
import io.shardline.manifest.WrittenFile;
import io.shardline.parquet.reader.DataFileReader;
import io.shardline.parquet.reader.DataFiles;
import io.shardline.parquet.reader.PageBatch;
import io.shardline.parquet.writer.DataFileWriter;
import io.shardline.primitives.LongRange;
import io.shardline.schema.Schema;
import io.shardline.storage.IoFailures;
import io.shardline.storage.Storage;
import io.shardline.vector.FixedWidthVector;
import io.shardline.vector.KeyedBatch;
import io.shardline.vector.LoadedBatch;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Reads uncommitted files, and copies their rows into a file for each successor. It writes one
 * after another, so it holds one page and one row group however many successors there are.
 */
final class FileDivider {
  private final Storage storage;
  private final Definition definition;
  private final IntFunction<String> paths;
  private final DataFiles files;

  FileDivider(Storage storage, Definition definition, IntFunction<String> paths) {
    this.storage = storage;
    this.definition = definition;
    this.paths = paths;
    this.files = DataFiles.uncached(storage);
  }

  /** The reader's offsets are the rows' numbers. */
  DataFileReader open(WrittenFile file) {
    DataFile entry = new DataFile(file, 0, LongRange.of(0), LongRange.of(0));
    return files.open(entry, definition.schema(), bytes -> {});
  }

  boolean hasHashKeys(WrittenFile file) {
    try (DataFileReader reader = open(file)) {
      return reader.hasHashKeys();
    }
  }

  List<WrittenFile> divide(WrittenFile file, Destinations destinations, Successors successors) {
    int[] counts = destinations.counts(successors.shards().size());
    return IntStream.range(0, counts.length)
        .filter(successor -> counts[successor] > 0)
        .mapToObj(
            successor -> copy(file, destinations, successor, successors.shards().get(successor)))
        .toList();
  }

  private WrittenFile copy(
      WrittenFile file, Destinations destinations, int successor, Shard shard) {
    Schema schema = definition.schema();
    Policy policy = definition.policyOf(file.partition());
    BitSet wanted = new BitSet();
    IntStream.range(0, destinations.rows())
        .filter(row -> destinations.successor(row) == successor)
        .forEach(wanted::set);
    String path = paths.apply(shard.id());
    try (DataFileReader reader = open(file);
        DataFileWriter writer =
            new DataFileWriter(
                storage, path, file.partition().inShard(shard.id()), schema, policy)) {
      reader.checkAllColumnsAreKnown();
      reader.expect(wanted);
      for (int row = wanted.nextSetBit(0); row >= 0; ) {
        PageBatch page = reader.batchAt(row);
        int first = page.firstRow();
        KeyedBatch batch = new KeyedBatch(renumbered(page, destinations), schema, policy);
        while (row >= 0 && row < first + page.rows()) {
          int end = row + 1;
          while (end < first + page.rows() && wanted.get(end)) {
            end++;
          }
          writer.append(batch, row - first, end - first);
          row = wanted.nextSetBit(end);
        }
      }
      return writer.finish(file.hashKeyed(), Map.of());
    } catch (IOException e) {
      throw IoFailures.of("write", storage.locate(path), e);
    }
  }

  private LoadedBatch renumbered(PageBatch page, Destinations destinations) {
    long[] numbers = new long[page.rows()];
    Arrays.setAll(numbers, row -> destinations.number(page.firstRow() + row));
    return LoadedBatch.of(page, definition.schema()).withOffsets(FixedWidthVector.ofLongs(numbers));
  }
}
