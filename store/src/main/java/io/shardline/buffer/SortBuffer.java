package io.shardline.buffer;

import io.shardline.definition.Definition;
import io.shardline.layout.HashKey;
import io.shardline.layout.Policy;
import io.shardline.manifest.WrittenFile;
import io.shardline.parquet.HashKeyBlock;
import io.shardline.parquet.writer.DataFileWriter;
import io.shardline.routing.BufferKey;
import io.shardline.routing.Packet;
import io.shardline.row.KeyColumns;
import io.shardline.row.Row;
import io.shardline.schema.Schema;
import io.shardline.storage.IoFailures;
import io.shardline.storage.Storage;
import io.shardline.vector.KeyedBatch;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** The buffered binary rows of one partition, which become one sorted file. */
final class SortBuffer {
  /** A row's overhead: its entry in {@link #places}, and at worst a key of its own in the sort. */
  private static final int BYTES_PER_ROW = 150;

  private static final int ROWS_FETCHED_TOGETHER = 32;
  private static final int CACHE_LINES_FETCHED = 4;
  private static final int CACHE_LINE_BYTES = 64;

  private final BufferKey bufferKey;
  private final Schema schema;
  private final Policy policy;
  private final KeyColumns keyColumns;
  private final Row row = new Row();
  private final List<byte[]> slabs = new ArrayList<>();
  private byte[] slab = new byte[0];
  private int slabUsed;
  private long slabBytes;

  /** For each row, its slab and offset in one number, and then its number within the shard. */
  private long[] places = new long[128];

  private int size;

  /** Written only so that the compiler keeps the reads of {@link #fetch}. */
  @SuppressWarnings("unused")
  private int fetched;

  SortBuffer(BufferKey bufferKey, Definition definition) {
    this.bufferKey = bufferKey;
    // With a column that the rows were built without, the file would hide their values in
    // __extra__; with a wider type, it would misread their bytes.
    this.schema = definition.schema().asOf(bufferKey.columns(), bufferKey.widenings());
    this.policy = definition.policyOf(bufferKey.partition());
    this.keyColumns = new KeyColumns(schema, policy);
  }

  BufferKey bufferKey() {
    return bufferKey;
  }

  long memory() {
    // Hash keys are held plain and compressed while the file is written.
    long perRow = BYTES_PER_ROW + (isHashKeyed() ? 2L * HashKey.BYTES : 0);
    return slabBytes + perRow * size;
  }

  void add(Packet packet, long firstNumber, SlabPool pool) {

    byte[] bytes = packet.rows().bytes().array();
    long number = firstNumber;
    for (int offset = 0, length; offset < packet.rows().bytes().length(); offset += length) {
      length = Row.lengthAt(bytes, offset);
      keep(bytes, offset, length, number++, pool);
    }
  }

  WrittenFile write(Storage storage, String path) {
    int[] sorted = sort();
    RowBatcher batcher = new RowBatcher(schema, size);
    try (DataFileWriter writer =
        new DataFileWriter(storage, path, bufferKey.partition(), schema, policy)) {
      for (int index = 0; index < size; index++) {
        if (index % ROWS_FETCHED_TOGETHER == 0) {
          fetch(sorted, index);
        }
        long place = places[2 * sorted[index]];
        batcher.add(slabOf(place), (int) place, places[2 * sorted[index] + 1]);
        if (batcher.isFull() || index == size - 1) {
          KeyedBatch batch = new KeyedBatch(batcher.drain(), schema, policy);
          writer.append(batch, 0, batch.rows());
        }
      }
      return isHashKeyed() ? writer.finish(hashKeys(sorted)) : writer.finish(false, Map.of());
    } catch (IOException e) {
      throw IoFailures.of("write", storage.locate(path), e);
    }
  }

  void release(SlabPool pool) {
    slabs.forEach(pool::giveBack);
  }

  /**
   * Keys are read here and not as rows arrive, so that only one partition's are in the CPU cache.
   */
  private int[] sort() {
    RowOrder order = new RowOrder(size);
    for (int index = 0; index < size; index++) {
      long place = places[2 * index];
      row.pointTo(slabOf(place), (int) place);
      order.add(keyColumns.of(row), row.time());
    }
    return order.sort();
  }

  private boolean isHashKeyed() {
    return bufferKey.placement() == BufferKey.Placement.HASH_KEY;
  }

  private HashKeyBlock hashKeys(int[] sorted) {
    HashKeyBlock keys = HashKeyBlock.ofRows(size);
    for (int index = 0; index < size; index++) {
      long place = places[2 * sorted[index]];
      row.pointTo(slabOf(place), (int) place);
      keys.set(index, row.hashKey());
    }
    return keys;
  }

  /**
   * A prefetch. Sorted rows lie anywhere in memory, and in a loop of their own the cache misses of
   * many overlap.
   */
  private void fetch(int[] sorted, int from) {
    int to = Math.min(size, from + ROWS_FETCHED_TOGETHER);
    int sum = 0;
    for (int index = from; index < to; index++) {
      long place = places[2 * sorted[index]];
      byte[] bytes = slabOf(place);
      for (int line = 0; line < CACHE_LINES_FETCHED; line++) {
        sum += bytes[Math.min(bytes.length - 1, (int) place + line * CACHE_LINE_BYTES)];
      }
    }
    fetched = sum;
  }

  private byte[] slabOf(long place) {
    return slabs.get((int) (place >>> Integer.SIZE));
  }

  private void keep(byte[] bytes, int offset, int length, long number, SlabPool pool) {
    if (length > slab.length - slabUsed) {
      slab = pool.take(length);
      slabs.add(slab);
      slabBytes += slab.length;
      slabUsed = 0;
    }
    if (2 * size == places.length) {
      places = Arrays.copyOf(places, 2 * places.length);
    }
    places[2 * size] = (long) (slabs.size() - 1) << Integer.SIZE | slabUsed;
    places[2 * size + 1] = number;
    size++;
    System.arraycopy(bytes, offset, slab, slabUsed, length);
    slabUsed += length;
  }
}
