package io.shardline.log;

import io.shardline.layout.Partition;
import io.shardline.manifest.DataFile;
import io.shardline.manifest.Manifest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * The changes of the latest commits, which are not in a manifest or journal file yet.
 *
 * @param files those that the commits added and that are still live
 * @param removed by path, the files that manifests list but that are no longer live
 */
public record SnapshotDelta(
    int commits, List<DataFile> files, Map<String, DataFile> removed, Journal journal) {
  public static final SnapshotDelta EMPTY =
      new SnapshotDelta(0, List.of(), Map.of(), Journal.EMPTY);

  public SnapshotDelta {
    files = List.copyOf(files);
    removed = Map.copyOf(removed);
  }

  /** Whether a file that a manifest lists is still live. */
  public boolean keeps(DataFile listed) {
    return removed.isEmpty() || !removed.containsKey(listed.path());
  }

  /** Returns a function that gives the removed files which a manifest may list. */
  public Function<Manifest, List<DataFile>> removedByManifest() {
    Map<Partition, List<DataFile>> byPartition =
        removed.values().stream().collect(Collectors.groupingBy(DataFile::partition));
    return manifest ->
        byPartition.getOrDefault(manifest.partition(), List.of()).stream()
            .filter(manifest::mayList)
            .toList();
  }

  SnapshotDelta plus(Commit commit) {
    Map<String, DataFile> allRemoved = new HashMap<>(removed);
    commit.rewrite().removed().forEach(file -> allRemoved.put(file.path(), file));
    List<DataFile> live = new ArrayList<>();
    for (DataFile file : files) {
      if (allRemoved.remove(file.path()) == null) {
        live.add(file);
      }
    }
    live.addAll(commit.files());
    live.addAll(commit.rewrite().added());
    return new SnapshotDelta(
        commits + 1, live, allRemoved, Journal.concat(List.of(journal, Journal.of(commit))));
  }
}
