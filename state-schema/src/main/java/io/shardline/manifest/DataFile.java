package io.shardline.manifest;

import io.shardline.layout.Partition;
import io.shardline.primitives.LongRange;
import java.util.Comparator;
import java.util.List;

/**
 * The manifest entry of a committed Parquet file.
 *
 * @param offsetBase what to add to a row's number to get its offset in the shard
 * @param commits the range of the commits that added its rows
 * @param arrivals the range of those commits' times
 */
public record DataFile(
    WrittenFile written,
    long offsetBase,
    LongRange commits,
    LongRange arrivals,
    SortedRunPart runPart) {
  public static final Comparator<DataFile> BY_SHARD_AND_OFFSET =
      Comparator.<DataFile>comparingInt(file -> file.partition().shard())
          .thenComparingLong(file -> file.offsetBase + file.contents().rowNumbers().min());

  /** The entry of a file that has not been compacted. */
  public DataFile(WrittenFile written, long offsetBase, LongRange commits, LongRange arrivals) {
    this(written, offsetBase, commits, arrivals, SortedRunPart.alone(written.path()));
  }

  public static long rowsIn(List<DataFile> files) {
    return files.stream().mapToLong(file -> file.contents().rows()).sum();
  }

  public String path() {
    return written.path();
  }

  public Partition partition() {
    return written.partition();
  }

  public Contents contents() {
    return written.contents();
  }

  public long bytes() {
    return written.integrity().bytes();
  }

  public LongRange offsets() {
    LongRange numbers = contents().rowNumbers();
    return new LongRange(offsetBase + numbers.min(), offsetBase + numbers.max());
  }
}
