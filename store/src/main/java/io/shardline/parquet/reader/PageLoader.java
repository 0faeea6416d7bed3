package io.shardline.parquet.reader;

import com.github.luben.zstd.ZstdDecompressCtx;
import io.shardline.failure.DamagedStoreException;
import io.shardline.parquet.reader.ColumnPages.Chunk;
import io.shardline.parquet.reader.ColumnPages.Page;
import io.shardline.primitives.Slice;
import io.shardline.storage.Storage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.IntSupplier;
import java.util.function.LongConsumer;
import java.util.zip.CRC32;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/**
 * Fetches the pages of one file, checks them and decompresses them. With each page it fetches the
 * expected ones that follow it.
 */
final class PageLoader implements AutoCloseable {
  private static final int BYTES_AHEAD = 8 << 20;
  private static final int FEWEST_BYTES_AHEAD_A_COLUMN = 64 << 10;

  private static final int LOCAL_BYTES_AHEAD_A_COLUMN = 64 << 10;

  /** A page's header and its decompressed content. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  record Loaded(PageHeader header, byte[] content) {}

  private record Block(long offset, Slice bytes) {
    boolean covers(long start, int length) {
      return offset <= start && start + length <= end();
    }

    long end() {
      return offset + bytes.length();
    }
  }

  /** The pages of a column that were last loaded without a gap: where they begin and end. */
  private record Streak(long start, long end) {}

  private final Storage storage;
  private final String path;
  private final LongConsumer bytesRead;
  private final int bytesAhead;
  private final NavigableMap<Long, Block> prefetched = new TreeMap<>();
  private final Map<ColumnPages, Block> ahead = new HashMap<>();
  private final Map<ColumnPages, Streak> streaks = new HashMap<>();
  private BitSet expected = new BitSet();

  private @Nullable ZstdDecompressCtx context;
  private Storage.@Nullable OpenFile file;

  PageLoader(Storage storage, String path, int bytesAhead, LongConsumer bytesRead) {
    this.storage = storage;
    this.path = path;
    this.bytesRead = bytesRead;
    this.bytesAhead = bytesAhead;
  }

  PageLoader duplicate() {
    PageLoader other = new PageLoader(storage, path, bytesAhead, bytesRead);
    other.prefetched.putAll(prefetched);
    return other;
  }

  static int bytesAheadAColumn(Storage storage, int columns) {
    return storage.isRemote()
        ? Math.max(FEWEST_BYTES_AHEAD_A_COLUMN, BYTES_AHEAD / columns)
        : LOCAL_BYTES_AHEAD_A_COLUMN;
  }

  void expect(BitSet rows) {
    expected = rows;
  }

  /** Where the pages of the expected rows are, in these columns. */
  List<Storage.Range> expectedRanges(List<ColumnPages> columns) {
    List<Storage.Range> ranges = new ArrayList<>();
    for (ColumnPages column : columns) {
      column.forEachExtent(
          expected, (offset, length) -> ranges.add(new Storage.Range(path, offset, length)));
    }
    return ranges;
  }

  void addPrefetched(long offset, byte[] bytes) {
    bytesRead.accept(bytes.length);
    prefetched.put(offset, new Block(offset, Slice.of(bytes)));
  }

  Loaded load(ColumnPages column, Page page) throws IOException {
    Streak last = streaks.get(column);
    long start = last != null && last.end() == page.offset() ? last.start() : page.offset();
    streaks.put(column, new Streak(start, page.offset() + page.length()));
    // On a disk the read-ahead grows with the run of adjacent pages: a column that is read only
    // where a condition holds would waste it, and a second read is cheap.
    int wanted =
        storage.isRemote()
            ? bytesAhead
            : (int) Math.min(bytesAhead, 8 * (page.offset() - start - page.length()));
    Block block = ahead.get(column);
    if (block == null || !block.covers(page.offset(), page.length())) {
      block =
          fetch(
              page.offset(), page.length(), () -> column.lengthOfAdjacent(page, expected, wanted));
      ahead.put(column, block);
    }
    if (page.offset() + page.length() == block.end()) {
      ahead.remove(column);
    }
    return decode(block, page.offset(), page.length());
  }

  Loaded loadDictionary(Chunk chunk) throws IOException {
    Block block =
        fetch(chunk.dictionaryOffset(), chunk.dictionaryLength(), chunk::dictionaryLength);
    return decode(block, chunk.dictionaryOffset(), chunk.dictionaryLength());
  }

  byte[] read(long offset, int length) {
    if (file == null) {
      file = storage.openForReading(path);
    }
    byte[] bytes = file.read(offset, length);
    bytesRead.accept(length);
    return bytes;
  }

  String location() {
    return storage.locate(path);
  }

  /** Wraps a failure of decoding in an exception that names the file. */
  RuntimeException failure(Exception cause) {
    return cause instanceof UncheckedIOException named
        ? named
        : new DamagedStoreException(location(), "is corrupted", cause);
  }

  @Override
  public void close() {
    prefetched.clear();
    ahead.clear();
    if (context != null) {
      context.close();
    }
    if (file != null) {
      file.close();
      file = null;
    }
  }

  private Block fetch(long offset, int length, IntSupplier lengthToFetch) {
    Map.Entry<Long, Block> held = prefetched.floorEntry(offset);
    if (held != null && held.getValue().covers(offset, length)) {
      return held.getValue();
    }
    return new Block(offset, Slice.of(read(offset, lengthToFetch.getAsInt())));
  }

  private Loaded decode(Block block, long offset, int length) throws IOException {
    byte[] stored = block.bytes().array();
    int end = (int) (offset - block.offset()) + length;
    ByteArrayInputStream in = new ByteArrayInputStream(stored, end - length, length);
    PageHeader header = Util.readPageHeader(in);
    int start = end - in.available();
    CRC32 checksum = new CRC32();
    checksum.update(stored, start, end - start);
    if ((int) checksum.getValue() != header.getCrc()) {
      throw new IOException("The page at byte " + offset + " fails its checksum");
    }
    if (context == null) {
      context = new ZstdDecompressCtx();
    }
    int size = header.getUncompressed_page_size();
    byte[] content = new byte[size + PageDecoder.SLACK];
    if (context.decompressByteArray(content, 0, size, stored, start, end - start) != size) {
      throw new IOException("The page at byte " + offset + " is shorter than its header says");
    }
    return new Loaded(header, content);
  }
}
