package io.shardline.iceberg;

import io.shardline.log.Snapshot;
import io.shardline.manifest.DataFile;
import io.shardline.manifest.Manifest;
import io.shardline.manifest.ShardTotals;
import io.shardline.storage.Storage;
import java.io.UncheckedIOException;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The Iceberg table as one listing of its folder found it, and the step to its next version. That
 * step is one create-if-absent, so of racing publishers one wins. Each must take the listing before
 * its snapshot of the store: then no version has an earlier commit than the one before it.
 */
public final class PublishedTable {
  private final Storage storage;
  private final MetadataFolder folder;
  private final MetadataFolder.Listing listing;

  /** The latest version, if it is ours and has its list. */
  private final @Nullable TableVersion latest;

  private final List<ManifestFile> manifests;

  /** What came of an attempt at the next version. */
  public sealed interface Outcome {
    /** The version is there. */
    record Created() implements Outcome {}

    /** Another publisher came first, or the table was deleted. */
    record Overtaken() implements Outcome {}

    /** Nothing was written, because an engine would read other values in these files. */
    record NeedsRewrite(List<DataFile> files) implements Outcome {}
  }

  public PublishedTable(Storage storage) {
    this.storage = storage;
    this.folder = new MetadataFolder(storage);
    this.listing = folder.list();
    Optional<TableVersion> version =
        listing.isPublished() ? folder.read(listing.latest()) : Optional.empty();
    Optional<List<ManifestFile>> list = version.flatMap(folder::manifestsOf);
    this.latest = list.isPresent() ? version.orElseThrow() : null;
    this.manifests = list.orElse(List.of());
  }

  public boolean exists() {
    return listing.isPublished();
  }

  /** The latest version, if it is whole and describes this store, here, at one of its commits. */
  public Optional<TableVersion> versionOf(Snapshot store) {
    return Optional.ofNullable(latest)
        .filter(version -> version.location().equals(folder.location()))
        .filter(version -> version.storeId().equals(store.definition().storeId()))
        .filter(version -> version.commit() <= store.commit())
        .filter(version -> manifests.stream().allMatch(this::isListed));
  }

  /**
   * Tries to add a version with the snapshot's files.
   *
   * @param reuse whether to keep the manifests whose files have not changed
   */
  public Outcome addVersion(
      Snapshot snapshot, Function<Manifest, List<DataFile>> load, long time, boolean reuse) {
    Map<String, ManifestFile> reusable = new HashMap<>();
    manifests.stream()
        .filter(manifest -> reuse && isListed(manifest))
        .forEach(manifest -> reusable.put(MetadataFolder.contentIdIn(manifest.name()), manifest));
    List<ManifestFile> kept = new ArrayList<>();
    Map<UUID, List<DataFile>> changed = new LinkedHashMap<>();
    for (FileGroup group : FileGroup.of(snapshot, load, folder.location())) {
      ManifestFile same = reusable.get(group.contentId().toString());
      if (same != null) {
        kept.add(same);
      } else {
        changed.put(group.contentId(), group.files().get());
      }
    }
    changed.values().removeIf(List::isEmpty);
    FileInspector inspector = new FileInspector(storage, snapshot.definition());
    inspector.inspect(changed.values().stream().flatMap(List::stream).toList());
    if (!inspector.misread().isEmpty()) {
      return new Outcome.NeedsRewrite(inspector.misread());
    }
    return write(snapshot, time, kept, changed, inspector)
        ? new Outcome.Created()
        : new Outcome.Overtaken();
  }

  /**
   * Reads all of the latest version, and says why an engine could not, as the end of a sentence.
   */
  public Optional<String> problem(Snapshot store) {
    if (!exists()) {
      return Optional.empty();
    }
    if (latest != null && !latest.location().equals(folder.location())) {
      return Optional.of("was published at " + latest.location() + ", and names the files there");
    }
    if (versionOf(store).isEmpty()) {
      return Optional.of("is damaged, or was changed by another program");
    }
    String root = storage.locate("") + "/";
    for (ManifestFile manifest : manifests) {
      List<String> files =
          folder
              .read(manifest.name())
              .filter(bytes -> bytes.length == manifest.bytes())
              .flatMap(ManifestCodec::decodeManifest)
              .orElse(List.of());
      if (files.size() != manifest.files()) {
        return Optional.of("has a damaged manifest, " + manifest.name());
      }
      for (String file : files) {
        if (!file.startsWith(root) || storage.size(file.substring(root.length())).isEmpty()) {
          return Optional.of("names the missing file " + file);
        }
      }
    }
    return Optional.empty();
  }

  private boolean write(
      Snapshot snapshot,
      long time,
      List<ManifestFile> kept,
      Map<UUID, List<DataFile>> changed,
      FileInspector inspector) {
    long number = listing.latest() + 1;
    long snapshotId = new SecureRandom().nextLong(1, Long.MAX_VALUE);
    TableVersion version =
        new TableVersion(
            number,
            folder.location(),
            snapshot.definition().storeId(),
            snapshot.commit(),
            time,
            MetadataFolder.listName(number, snapshotId),
            snapshot.total(ShardTotals::files),
            snapshot.total(ShardTotals::rows));
    List<ManifestFile> all = new ArrayList<>(kept);
    List<String> written = new ArrayList<>(List.of(version.manifestList()));
    try {
      changed.forEach(
          (contentId, files) -> {
            String name = MetadataFolder.manifestName(number, snapshotId, contentId);
            byte[] bytes =
                ManifestCodec.encodeManifest(
                    files,
                    inspector::boundsOf,
                    snapshot.definition(),
                    storage::locate,
                    snapshotId,
                    number);
            written.add(name);
            folder.createIfAbsent(name, bytes);
            long rows = DataFile.rowsIn(files);
            all.add(new ManifestFile(name, bytes.length, snapshotId, number, files.size(), rows));
          });
      folder.createIfAbsent(
          version.manifestList(), ManifestCodec.encodeList(all, version, snapshotId));
    } catch (UncheckedIOException e) {
      // They may be what has filled the disk.
      folder.delete(written);
      throw e;
    }
    // If the previous version is gone, either the table was deleted, or this number was taken and
    // has expired since. It must not be created in either case.
    boolean created =
        (!exists() || folder.has(MetadataFolder.versionName(listing.latest())))
            && folder.createIfAbsent(
                MetadataFolder.versionName(number),
                TableMetadata.encode(version, snapshotId, snapshot));
    if (!created) {
      folder.delete(written);
    }
    return created;
  }

  private boolean isListed(ManifestFile manifest) {
    return listing.names().contains(manifest.name());
  }
}
