package io.shardline.lifecycle;

import io.shardline.layout.HashRange;
import io.shardline.manifest.DataFile;
import io.shardline.primitives.Lists;
import io.shardline.primitives.LongRange;
import java.util.Comparator;
import java.util.List;

/**
 * Files of one partition whose rows, read one file after another, are sorted by key and then time.
 */
public record SortedRun(List<DataFile> files) {
  public SortedRun {
    files = files.stream().sorted(Comparator.comparingInt(file -> file.runPart().part())).toList();
  }

  /** Groups files into their sorted runs, in order of first appearance. */
  public static List<SortedRun> of(List<DataFile> files) {
    return Lists.groups(files, file -> file.runPart().run()).map(SortedRun::new).toList();
  }

  public DataFile first() {
    return files.get(0);
  }

  public int rewrites() {
    return first().runPart().rewrites();
  }

  public long bytes() {
    return files.stream().mapToLong(DataFile::bytes).sum();
  }

  long rows() {
    return DataFile.rowsIn(files);
  }

  LongRange arrivals() {
    return files.stream().map(DataFile::arrivals).reduce(LongRange::span).orElseThrow();
  }

  HashRange hashes() {
    return files.stream()
        .map(file -> file.contents().hashes())
        .reduce(HashRange::span)
        .orElseThrow();
  }
}
