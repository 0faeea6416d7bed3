package io.shardline.log;

import io.shardline.manifest.DataFile;
import io.shardline.manifest.RejectFile;
import java.util.List;
import java.util.stream.Stream;

/**
 * A change of the live files that adds no new rows: a compaction, an expiry, a delete, or the
 * removal of damaged files.
 *
 * @param damaged whether the files are removed as damaged, which the history records
 */
public record Rewrite(
    List<DataFile> removed, List<DataFile> added, List<String> removedRejects, boolean damaged) {
  public static final Rewrite NONE = removing(List.of());

  public Rewrite {
    removed = List.copyOf(removed);
    added = List.copyOf(added);
    removedRejects = List.copyOf(removedRejects);
  }

  public Rewrite(List<DataFile> removed, List<DataFile> added, List<String> removedRejects) {
    this(removed, added, removedRejects, false);
  }

  public static Rewrite removingRejects(List<RejectFile> files) {
    return new Rewrite(List.of(), List.of(), files.stream().map(RejectFile::path).toList());
  }

  public static Rewrite removing(List<DataFile> files) {
    return new Rewrite(files, List.of(), List.of());
  }

  public static Rewrite concat(List<Rewrite> parts) {
    return new Rewrite(
        parts.stream().flatMap(part -> part.removed.stream()).toList(),
        parts.stream().flatMap(part -> part.added.stream()).toList(),
        parts.stream().flatMap(part -> part.removedRejects.stream()).toList(),
        parts.stream().anyMatch(Rewrite::damaged));
  }

  public Rewrite ofDamaged() {
    return new Rewrite(removed, added, removedRejects, true);
  }

  public long rowsRemoved() {
    return DataFile.rowsIn(removed);
  }

  public long rowsAdded() {
    return DataFile.rowsIn(added);
  }

  public boolean isEmpty() {
    return equals(NONE);
  }

  /** The paths of the data and reject files that it removes. */
  public Stream<String> removedPaths() {
    return Stream.concat(removed.stream().map(DataFile::path), removedRejects.stream());
  }
}
