package io.shardline.metadata;

import io.shardline.layout.HashRange;
import io.shardline.layout.Lane;
import java.util.List;
import java.util.function.Function;

/**
 * An immutable list of one lane's files, with the bounds that tell a planner whether to load it.
 */
public record Manifest(
    String path, Lane lane, int files, HashRange hashes, Span times, Span offsets, Span commits) {
  public static Manifest of(String path, List<DataFile> files) {
    return new Manifest(
        path,
        files.get(0).lane(),
        files.size(),
        files.stream().map(file -> file.contents().hashes()).reduce(HashRange::span).orElseThrow(),
        spanOf(files, file -> file.contents().times()),
        spanOf(files, DataFile::offsets),
        spanOf(files, DataFile::commits));
  }

  public boolean mayList(DataFile file) {
    return lane.equals(file.lane()) && offsets.overlaps(file.offsets());
  }

  private static Span spanOf(List<DataFile> files, Function<DataFile, Span> bounds) {
    return files.stream().map(bounds).reduce(Span::span).orElseThrow();
  }
}
