package io.shardline.parquet;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.shardline.failure.DamagedStoreException;
import io.shardline.metadata.DataFile;
import io.shardline.metadata.Integrity;
import io.shardline.row.Schema;
import io.shardline.storage.Storage;
import java.io.IOException;
import java.util.function.LongConsumer;
import java.util.zip.CRC32C;

/**
 * Opens the data files of one store. Files never change, so their indexes are cached, within a
 * budget. Thread-safe.
 */
public final class DataFiles {
  private static final long MAX_CACHE_BYTES = 256L << 20;

  private final Storage storage;
  private final Cache<String, FileIndex> indexes =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .maximumWeight(Math.min(MAX_CACHE_BYTES, Runtime.getRuntime().maxMemory() / 8))
          .<String, FileIndex>weigher((path, index) -> index.weight())
          .build();

  public DataFiles(Storage storage) {
    this.storage = storage;
  }

  /**
   * Opens a file under the store's schema, which may have gained columns since it was written.
   *
   * @param bytesRead is told of each read from the storage
   */
  public FileRows open(DataFile file, Schema schema, LongConsumer bytesRead) {
    FileIndex index = indexes.get(file.path(), unused -> loadIndex(file, bytesRead));
    return new FileRows(file, schema, index, new PageLoader(storage, file.path(), bytesRead));
  }

  private FileIndex loadIndex(DataFile file, LongConsumer bytesRead) {
    Integrity integrity = file.written().integrity();
    byte[] bytes =
        storage.read(
            file.path(),
            integrity.indexStart(),
            Math.toIntExact(integrity.bytes() - integrity.indexStart()));
    bytesRead.accept(bytes.length);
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
