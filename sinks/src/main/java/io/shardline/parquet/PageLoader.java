package io.shardline.parquet;

import com.github.luben.zstd.ZstdDecompressCtx;
import io.shardline.failure.DamagedStoreException;
import io.shardline.row.Text;
import io.shardline.storage.Storage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.LongConsumer;
import java.util.zip.CRC32;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/** Fetches the pages of one file, checks them and decompresses them. */
final class PageLoader implements AutoCloseable {
  /** A page's header and its plain content, in an array of its own. */
  record Loaded(PageHeader header, Text content) {}

  private final Storage storage;
  private final String path;
  private final LongConsumer bytesRead;
  private @Nullable ZstdDecompressCtx context;

  PageLoader(Storage storage, String path, LongConsumer bytesRead) {
    this.storage = storage;
    this.path = path;
    this.bytesRead = bytesRead;
  }

  Loaded load(long offset, int length) throws IOException {
    byte[] stored = storage.read(path, offset, length);
    bytesRead.accept(length);
    ByteArrayInputStream in = new ByteArrayInputStream(stored);
    PageHeader header = Util.readPageHeader(in);
    int start = length - in.available();
    CRC32 checksum = new CRC32();
    checksum.update(stored, start, length - start);
    if ((int) checksum.getValue() != header.getCrc()) {
      throw new IOException("The page at byte " + offset + " fails its checksum");
    }
    if (context == null) {
      context = new ZstdDecompressCtx();
    }
    return new Loaded(
        header,
        Text.of(
            context.decompress(stored, start, length - start, header.getUncompressed_page_size())));
  }

  /** Names the file in whatever goes wrong while it is decoded. */
  RuntimeException failure(Exception cause) {
    return cause instanceof UncheckedIOException named
        ? named
        : new DamagedStoreException(storage.locate(path), "is corrupted", cause);
  }

  @Override
  public void close() {
    if (context != null) {
      context.close();
    }
  }
}
