package io.shardline.merge;

import io.shardline.definition.Definition;
import io.shardline.layout.Partition;
import io.shardline.manifest.CommitIndex;
import io.shardline.manifest.DataFile;
import io.shardline.manifest.WrittenFile;
import io.shardline.parquet.Footer;
import io.shardline.parquet.writer.DataFileWriter;
import io.shardline.storage.Storage;
import io.shardline.vector.KeyedBatch;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Writes a sorted run. Once a file is large, it starts the next between two keys, so that a look-up
 * opens one file of the run. Only a key that fills a file by itself is cut.
 */
final class SortedRunWriter implements AutoCloseable {
  private final Storage storage;
  private final Supplier<String> paths;
  private final Definition definition;
  private final DataFile like;
  private final CommitIndex commits;
  private final long fileBytes;
  private final List<WrittenFile> written = new ArrayList<>();
  private @Nullable DataFileWriter open;

  private long rowBytes;

  /**
   * The files get the partition and the placement of {@code like}.
   *
   * @param fileBytes the uncompressed size of a file
   */
  SortedRunWriter(
      Storage storage,
      Supplier<String> paths,
      Definition definition,
      DataFile like,
      CommitIndex commits,
      long fileBytes) {
    this.storage = storage;
    this.paths = paths;
    this.definition = definition;
    this.like = like;
    this.commits = commits;
    this.fileBytes = fileBytes;
  }

  void append(KeyedBatch batch, int from, int to) throws IOException {
    for (int row = from; row < to; ) {
      if (open != null
          && rowBytes >= fileBytes
          && (rowBytes / 2 >= fileBytes || !batch.key(row).equals(open.lastKey()))) {
        finishFile();
      }
      open = open == null ? startFile() : open;
      int end =
          rowBytes < fileBytes
              ? batch.endAfter(fileBytes - rowBytes, row, to)
              : batch.endAfter(2 * fileBytes - rowBytes, row, batch.endOfKey(row, to));
      open.append(batch, row, end);
      rowBytes += batch.bytes(row, end);
      row = end;
    }
  }

  /** The files, in order. */
  List<WrittenFile> finish() throws IOException {
    finishFile();
    return written;
  }

  @Override
  public void close() throws IOException {
    DataFileWriter file = open;
    open = null;
    if (file != null) {
      file.close();
    }
  }

  private DataFileWriter startFile() throws IOException {
    Partition partition = like.partition();
    return new DataFileWriter(
        storage, paths.get(), partition, definition.schema(), definition.policyOf(partition));
  }

  private void finishFile() throws IOException {
    if (open != null) {
      Map<String, String> footer =
          Footer.propertiesWith(commits.within(open.contents().rowNumbers()));
      written.add(open.finish(like.written().hashKeyed(), footer));
      close();
      rowBytes = 0;
    }
  }
}
