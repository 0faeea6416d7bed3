package io.shardline.inputs;

import io.shardline.formats.Frame;
import io.shardline.formats.RecordParser;
import io.shardline.row.NoRecordException;
import io.shardline.row.RawRecord;
import io.shardline.row.Sample;
import java.util.List;
import java.util.stream.IntStream;

/** Shows a sample the records of chunks, up to its part of the limits. */
public final class Sampler {
  private static final int RECORDS = 20_000;
  private static final int BYTES = 32 << 20;
  private static final int FILES = 200;

  private final Sample sample;
  private final RawRecord record = new RawRecord();
  private int recordsLeft;
  private long bytesLeft;

  /** For one of so many files or partitions that share the sample. */
  public Sampler(Sample sample, int parts) {
    this.sample = sample;
    this.recordsLeft = recordsOfEach(parts);
    this.bytesLeft = BYTES / parts;
  }

  public static int recordsOfEach(int parts) {
    return Math.max(1, RECORDS / parts);
  }

  /** Files from all over the list, few enough to sample. */
  static <T> List<T> choose(List<T> files) {
    int count = Math.min(files.size(), FILES);
    return IntStream.range(0, count)
        .mapToObj(index -> files.get((int) ((long) index * files.size() / count)))
        .toList();
  }

  /** Says whether it wants more. */
  public boolean add(Chunk chunk) {
    RecordParser parser = chunk.dialect().newParser();
    for (Frame frame : chunk.frames()) {
      if (recordsLeft-- <= 0 || bytesLeft < 0) {
        return false;
      }
      try {
        if (parser.parse(chunk.bytes().array(), frame, record)) {
          sample.add(record);
          bytesLeft -= frame.end() - frame.start();
        }
      } catch (NoRecordException e) {
        // The job will reject it, with this reason.
      }
    }
    return true;
  }

  void addFirst(ChunkReader reader) {
    Chunk chunk = reader.next();
    while (chunk != null && add(chunk)) {
      chunk = reader.next();
    }
  }
}
