package io.shardline.parquet.reader;

import io.shardline.failure.DamagedStoreException;
import io.shardline.manifest.DataFile;
import io.shardline.manifest.Integrity;
import io.shardline.memory.CachePool;
import io.shardline.memory.MemoryLoan;
import io.shardline.memory.ProcessMemory;
import io.shardline.schema.Schema;
import io.shardline.storage.Storage;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * Opens the data files of one store. Files never change, so their indexes are cached, within the
 * process's memory budget. Thread-safe.
 */
public final class DataFiles {
  /** For each file. */
  private static final int MAX_PREFETCHED_BYTES = 1 << 20;

  /** Fetching so much between two ranges costs less than a second request. */
  private static final int BRIDGED_GAP = 16 << 10;

  private static final CachePool NO_CACHE = new CachePool(0);

  private final Storage storage;
  private final CachePool.PooledCache<String, FileIndex> indexes;

  public DataFiles(Storage storage) {
    this(storage, ProcessMemory.CACHES);
  }

  private DataFiles(Storage storage, CachePool caches) {
    this.storage = storage;
    this.indexes = caches.newCache(FileIndex::weight);
  }

  public int cachedIndexes() {
    return indexes.size();
  }

  /** Evicts the indexes of all other files. */
  public void retainOnly(List<DataFile> files) {
    indexes.retainAll(files.stream().map(DataFile::path).collect(Collectors.toSet()));
  }

  /** The most that {@link #prefetch} holds for a file. */
  public long prefetchedBytesAFile() {
    return storage.isRemote() ? MAX_PREFETCHED_BYTES : 0;
  }

  /** For files that are read only once. */
  public static DataFiles uncached(Storage storage) {
    return new DataFiles(storage, NO_CACHE);
  }

  /**
   * About the heap that an open file takes for its index and for the pages that it fetches ahead.
   */
  public long memoryToOpen(DataFile file, Schema schema) {
    return FileIndex.weightOf(indexRange(file).length())
        + Math.min(
            file.bytes(),
            (long) schema.size() * PageLoader.bytesAheadAColumn(storage, schema.size()));
  }

  /**
   * Opens a file under the store's schema, which may have gained or widened columns since it was
   * written.
   *
   * @param bytesRead gets the size of each read from the storage
   */
  public DataFileReader open(DataFile file, Schema schema, LongConsumer bytesRead) {
    return open(List.of(file), schema, bytesRead).get(0);
  }

  /** Opens the files with one round of requests, or none if their indexes are cached. */
  public List<DataFileReader> open(List<DataFile> files, Schema schema, LongConsumer bytesRead) {
    List<@Nullable FileIndex> cached = new ArrayList<>(files.size());
    List<Storage.Range> lacking = new ArrayList<>();
    for (DataFile file : files) {
      FileIndex index = indexes.getIfPresent(file.path());
      cached.add(index);
      if (index == null) {
        lacking.add(indexRange(file));
      }
    }
    Iterator<byte[]> fetched = storage.read(lacking).iterator();
    int bytesAhead = PageLoader.bytesAheadAColumn(storage, schema.size());
    List<DataFileReader> readers = new ArrayList<>(files.size());
    for (DataFile file : files) {
      FileIndex index = cached.get(readers.size());
      if (index == null) {
        byte[] bytes = fetched.next();
        bytesRead.accept(bytes.length);
        index = parseIndex(file, bytes);
        indexes.put(file.path(), index);
      }
      readers.add(
          new DataFileReader(
              file, schema, index, new PageLoader(storage, file.path(), bytesAhead, bytesRead)));
    }
    return readers;
  }

  /**
   * As many of the first files as one round of requests and the loan have room for, but at least
   * one.
   */
  public List<DataFile> firstRound(List<DataFile> files, MemoryLoan memory) {
    int count = 0;
    long bytes = 0;
    while (count < Math.min(files.size(), Storage.REQUESTS_AT_ONCE)) {
      DataFile file = files.get(count);
      bytes += indexes.has(file.path()) ? 0 : FileIndex.weightOf(indexRange(file).length());
      if (!memory.cover(bytes) && count > 0) {
        break;
      }
      count++;
    }
    return files.subList(0, count);
  }

  /**
   * From a remote storage, fetches the pages of the {@linkplain DataFileReader#expect expected}
   * rows with one round of requests. Files with many such pages are left to fetch them as they go.
   *
   * @param columns the positions of the columns that will be read
   */
  public void prefetch(List<DataFileReader> files, BitSet columns) {
    if (!storage.isRemote()) {
      return;
    }
    Map<Storage.Range, DataFileReader> wanted = new LinkedHashMap<>();
    for (DataFileReader file : files) {
      List<Storage.Range> ranges = joined(file.expectedRanges(columns));
      if (ranges.stream().mapToLong(Storage.Range::length).sum() <= MAX_PREFETCHED_BYTES) {
        ranges.forEach(range -> wanted.put(range, file));
      }
    }
    Iterator<byte[]> fetched = storage.read(List.copyOf(wanted.keySet())).iterator();
    wanted.forEach((range, file) -> file.addPrefetched(range.offset(), fetched.next()));
  }

  private static List<Storage.Range> joined(List<Storage.Range> ranges) {
    Deque<Storage.Range> joined = new ArrayDeque<>();
    for (Storage.Range next :
        ranges.stream().sorted(Comparator.comparingLong(Storage.Range::offset)).toList()) {
      Storage.Range last = joined.peekLast();
      if (last != null
          && next.offset() - last.offset() - last.length() <= BRIDGED_GAP
          && last.length() <= MAX_PREFETCHED_BYTES) {
        joined.removeLast();
        joined.add(
            new Storage.Range(
                last.path(),
                last.offset(),
                Math.toIntExact(next.offset() + next.length() - last.offset())));
      } else {
        joined.add(next);
      }
    }
    return List.copyOf(joined);
  }

  private static Storage.Range indexRange(DataFile file) {
    Integrity integrity = file.written().integrity();
    return new Storage.Range(
        file.path(),
        integrity.indexStart(),
        Math.toIntExact(integrity.bytes() - integrity.indexStart()));
  }

  private FileIndex parseIndex(DataFile file, byte[] bytes) {
    Integrity integrity = file.written().integrity();
    CRC32C checksum = new CRC32C();
    checksum.update(bytes);
    if ((int) checksum.getValue() != integrity.indexChecksum()) {
      throw new DamagedStoreException(storage.locate(file.path()), "is corrupted");
    }
    try {
      return new FileIndex(bytes, integrity.indexStart());
    } catch (IOException e) {
      throw new DamagedStoreException(storage.locate(file.path()), "has an unreadable footer", e);
    }
  }
}
