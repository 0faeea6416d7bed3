package io.shardline.store;

import io.shardline.metadata.WriterStamp;

/** Names the files that one task writes for one commit. Not thread-safe. */
public final class FileNames {
  private final String prefix;
  private int next;

  /** The attempt keeps a restarted task off the names that it used before. */
  public FileNames(WriterStamp writer, int task, int attempt) {
    this.prefix = StorePaths.prefixOf(writer) + task + "." + attempt + ".";
  }

  public String nextDataFile(int shard) {
    return StorePaths.shardFolder(shard) + "/" + prefix + next++ + ".parquet";
  }

  String nextRejectFile() {
    return StorePaths.REJECTS + "/" + prefix + next++ + ".avro";
  }
}
