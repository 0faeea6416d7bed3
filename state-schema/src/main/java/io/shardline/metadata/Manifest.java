package io.shardline.metadata;

import io.shardline.layout.HashRange;
import io.shardline.layout.Lane;
import java.util.List;

/**
 * An immutable list of one lane's files, with the bounds that tell a planner whether to load it.
 */
public record Manifest(String path, Lane lane, int files, HashRange hashes, Span times) {
  public static Manifest of(String path, List<DataFile> files) {
    return new Manifest(
        path,
        files.get(0).lane(),
        files.size(),
        files.stream().map(file -> file.contents().hashes()).reduce(HashRange::span).orElseThrow(),
        files.stream().map(file -> file.contents().times()).reduce(Span::span).orElseThrow());
  }
}
