package io.shardline.store;

import java.security.SecureRandom;
import java.util.HexFormat;

/** Names the files that one task writes. Not thread-safe. */
public final class FileNames {
  private final String writer;

  /** Keeps this start of the task off the names of all other tasks and starts. */
  private final String task = HexFormat.of().toHexDigits(new SecureRandom().nextLong());

  private long sequence;
  private long next;

  /** The sequence is that of the first commit which may name the files. */
  public FileNames(String writer, long sequence) {
    this.writer = writer;
    this.sequence = sequence;
  }

  public void advanceTo(long nextSequence) {
    sequence = nextSequence;
  }

  public String nextDataFile(int shard) {
    return StorePaths.shardFolder(shard) + "/" + nextName() + ".parquet";
  }

  String nextRejectFile() {
    return StorePaths.REJECTS + "/" + nextName() + ".avro";
  }

  private String nextName() {
    return StorePaths.prefixOf(writer, sequence) + task + "." + next++;
  }
}
