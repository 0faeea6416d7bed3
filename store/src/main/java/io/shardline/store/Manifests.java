package io.shardline.store;

import io.shardline.avro.Codecs;
import io.shardline.layout.Partition;
import io.shardline.log.Journal;
import io.shardline.log.Snapshot;
import io.shardline.log.SnapshotDelta;
import io.shardline.manifest.DataFile;
import io.shardline.manifest.Manifest;
import io.shardline.memory.CachePool;
import io.shardline.memory.ProcessMemory;
import io.shardline.primitives.Lists;
import io.shardline.storage.Storage;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Reads, caches and writes the immutable files that snapshots refer to: manifests and journals. A
 * new file is merged with its predecessors unless they are much larger, as in a size-tiered LSM
 * tree, so each entry is rewritten only a few times and a snapshot has few files.
 */
final class Manifests {
  private static final int MAX_ENTRIES = 4096;
  private static final int LOADED_TOGETHER = 16;

  /** About the heap that an entry of a manifest or a journal takes. */
  private static final long ENTRY_BYTES = 600;

  private final AvroFiles files;
  private final CachePool.PooledCache<String, List<DataFile>> manifests =
      ProcessMemory.CACHES.newCache(entries -> ENTRY_BYTES * entries.size());
  private final CachePool.PooledCache<String, Journal> journals =
      ProcessMemory.CACHES.newCache(journal -> ENTRY_BYTES * journal.size());

  Manifests(Storage storage) {
    this.files = new AvroFiles(storage);
  }

  List<DataFile> load(Manifest manifest) {
    return manifests.get(manifest.path(), path -> files.read(path, Codecs.MANIFEST));
  }

  /** The entries of the manifests, in order. Those that are not cached are fetched together. */
  Stream<DataFile> load(List<Manifest> all) {
    return Lists.chunks(all, LOADED_TOGETHER).stream()
        .flatMap(some -> loadTogether(some).stream())
        .flatMap(List::stream);
  }

  private List<List<DataFile>> loadTogether(List<Manifest> some) {
    return some.stream().allMatch(manifest -> manifests.has(manifest.path()))
        ? some.stream().map(this::load).toList()
        : files.storage().together(some, this::load);
  }

  Journal load(Journal.Stored journal) {
    return journals.get(journal.path(), path -> files.read(path, Codecs.JOURNAL));
  }

  /** Evicts the files that the snapshot no longer refers to. */
  void retainOnly(Snapshot latest) {
    manifests.retainAll(
        latest.manifests().stream().map(Manifest::path).collect(Collectors.toSet()));
    journals.retainAll(
        latest.journals().stream().map(Journal.Stored::path).collect(Collectors.toSet()));
  }

  /** Merges the snapshot's journals and delta into one journal. */
  Journal journal(Snapshot snapshot) {
    return merge(snapshot.journals(), snapshot.delta().journal()).withoutTombstones();
  }

  /** Writes the snapshot's delta into manifests and journals, and returns the result. */
  Snapshot fold(Snapshot snapshot) {
    SnapshotDelta delta = snapshot.delta();
    Function<Manifest, List<DataFile>> removed = delta.removedByManifest();
    Map<Partition, List<Manifest>> byPartition = new LinkedHashMap<>();
    List<DataFile> unlisted = new ArrayList<>();
    for (Manifest manifest : snapshot.manifests()) {
      if (!removed.apply(manifest).isEmpty() && !load(manifest).stream().allMatch(delta::keeps)) {
        load(manifest).stream().filter(delta::keeps).forEach(unlisted::add);
      } else {
        byPartition
            .computeIfAbsent(manifest.partition(), unused -> new ArrayList<>())
            .add(manifest);
      }
    }
    unlisted.addAll(delta.files());
    unlisted.stream()
        .collect(Collectors.groupingBy(DataFile::partition))
        .forEach(
            (partition, added) ->
                addManifests(
                    byPartition.computeIfAbsent(partition, unused -> new ArrayList<>()),
                    added,
                    snapshot.commit()));
    List<Journal.Stored> stored = new ArrayList<>(snapshot.journals());
    if (delta.journal().size() > 0) {
      addJournal(stored, delta.journal(), snapshot.commit());
    }
    return snapshot.withoutDelta(
        byPartition.values().stream().flatMap(List::stream).toList(), stored);
  }

  private void addManifests(List<Manifest> partition, List<DataFile> added, long commit) {
    List<DataFile> entries = new ArrayList<>();
    removeLast(
            partition,
            Manifest::files,
            added.size(),
            (next, size) -> next <= size && size + next <= MAX_ENTRIES)
        .forEach(manifest -> entries.addAll(load(manifest)));
    entries.addAll(added);
    for (List<DataFile> part : Lists.chunks(entries, MAX_ENTRIES)) {
      String path = StorePaths.newManifest(commit);
      files.write(path, Codecs.MANIFEST, part);
      partition.add(Manifest.of(path, part));
    }
  }

  /**
   * Keeps each journal more than twice as large as the next. A merge drops superseded input offsets
   * and expired rejects, so those never outnumber the live entries by much.
   */
  private void addJournal(List<Journal.Stored> stored, Journal added, long commit) {
    List<Journal.Stored> absorbed =
        removeLast(stored, Journal.Stored::size, added.size(), (next, size) -> next <= 2L * size);
    Journal merged = merge(absorbed, added);
    Journal journal = stored.isEmpty() ? merged.withoutTombstones() : merged;
    String path = StorePaths.newJournal(commit);
    files.write(path, Codecs.JOURNAL, journal);
    stored.add(new Journal.Stored(path, journal.size()));
  }

  private Journal merge(List<Journal.Stored> older, Journal newest) {
    return Journal.concat(
        Stream.concat(older.stream().map(this::load), Stream.of(newest)).toList());
  }

  /** Removes and returns the trailing files that a new file of this size absorbs. */
  private static <T> List<T> removeLast(
      List<T> earlier,
      ToIntFunction<T> sizeOf,
      int newSize,
      BiPredicate<Integer, Integer> absorbs) {
    int first = earlier.size();
    for (int size = newSize; first > 0; first--) {
      int next = sizeOf.applyAsInt(earlier.get(first - 1));
      if (!absorbs.test(next, size)) {
        break;
      }
      size += next;
    }
    List<T> last = earlier.subList(first, earlier.size());
    List<T> removed = List.copyOf(last);
    last.clear();
    return removed;
  }
}
