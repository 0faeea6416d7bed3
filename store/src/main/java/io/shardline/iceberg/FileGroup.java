package io.shardline.iceberg;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.shardline.log.Snapshot;
import io.shardline.log.SnapshotDelta;
import io.shardline.manifest.DataFile;
import io.shardline.manifest.Manifest;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * The live files that share one Iceberg manifest: those of one of the store's manifests, or of one
 * commit since. So a publication writes about as much as the store's own log has since the last.
 *
 * @param contentId differs whenever the Iceberg manifest would, and is known without the files
 */
record FileGroup(UUID contentId, Supplier<List<DataFile>> files) {
  /**
   * Divides a snapshot's files.
   *
   * @param table the table's absolute place
   */
  static List<FileGroup> of(
      Snapshot snapshot, Function<Manifest, List<DataFile>> load, String table) {
    SnapshotDelta delta = snapshot.delta();
    String context = table + "\n" + TableSchema.id(snapshot.definition().schema());
    Function<Manifest, List<DataFile>> removed = delta.removedByManifest();
    List<FileGroup> groups = new ArrayList<>();
    for (Manifest manifest : snapshot.manifests()) {

      groups.add(
          new FileGroup(
              idOf(context + "\n" + manifest.path(), removed.apply(manifest)),
              () -> load.apply(manifest).stream().filter(delta::keeps).toList()));
    }
    delta.files().stream()
        .collect(
            Collectors.groupingBy(file -> file.commits().max(), TreeMap::new, Collectors.toList()))
        .values()
        .forEach(files -> groups.add(new FileGroup(idOf(context, files), () -> files)));
    return groups;
  }

  private static UUID idOf(String context, List<DataFile> files) {
    String paths = files.stream().map(DataFile::path).sorted().collect(Collectors.joining("\n"));
    return UUID.nameUUIDFromBytes((context + "\n" + paths).getBytes(UTF_8));
  }
}
