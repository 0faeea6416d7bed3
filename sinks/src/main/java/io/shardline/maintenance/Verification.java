package io.shardline.maintenance;

import io.shardline.failure.DamagedStoreException;
import io.shardline.metadata.DataFile;
import io.shardline.metadata.RejectFile;
import io.shardline.metadata.Rewrite;
import io.shardline.metadata.ShardTotals;
import io.shardline.metadata.Snapshot;
import io.shardline.parquet.FileAudit;
import io.shardline.storage.IoFailures;
import io.shardline.storage.Storage;
import io.shardline.store.LogAudit;
import io.shardline.store.Store;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What reading the whole of a store found. Damage to the log is thrown instead, because without the
 * log nothing else can be judged.
 *
 * @param files how many data files were read
 */
public record Verification(long files, long rows, List<Damage> damage) {
  /**
   * A file that is not as it was written.
   *
   * @param problem the rest of a sentence about it
   * @param rows the rows or rejects that it should have
   * @param removal takes it out of the store
   */
  public record Damage(String location, String problem, long rows, Rewrite removal) {}

  public Verification {
    damage = List.copyOf(damage);
  }

  public static Verification of(Store store) {
    Snapshot snapshot = LogAudit.check(store);
    Storage storage = store.storage();
    FileAudit audit = new FileAudit(storage, snapshot.definition());
    List<DataFile> files = store.files(snapshot);
    List<Damage> damage = new ArrayList<>();
    for (DataFile file : files) {
      audit
          .problemOf(file)
          .ifPresent(
              problem ->
                  damage.add(
                      new Damage(
                          storage.locate(file.path()),
                          problem,
                          file.contents().rows(),
                          Rewrite.removing(List.of(file)))));
    }
    for (RejectFile file : store.journal(snapshot).rejects()) {
      problemOf(file, store)
          .ifPresent(
              problem ->
                  damage.add(
                      new Damage(
                          storage.locate(file.path()),
                          problem,
                          file.rejects(),
                          new Rewrite(List.of(), List.of(), List.of(file.path())))));
    }
    // Upkeep may have replaced and deleted a file while the others were read.
    Snapshot after = store.snapshot();
    damage.removeIf(found -> !store.removesOnlyLiveFiles(found.removal(), after));
    return new Verification(files.size(), snapshot.total(ShardTotals::rows), damage);
  }

  /** Takes the damaged files, and so their rows, out of the store. */
  public void removeDamaged(Store store) {
    Rewrites rewrites = new Rewrites(store);
    damage.forEach(found -> rewrites.add(found.removal()));
    rewrites.commit(definition -> true);
  }

  private static Optional<String> problemOf(RejectFile file, Store store) {
    try {
      return store.rejects(file).size() == file.rejects()
          ? Optional.empty()
          : Optional.of("has other rejects than its entry");
    } catch (DamagedStoreException e) {
      return Optional.of(
          IoFailures.missingFile(e).isPresent() ? "is missing" : "is cut or corrupted");
    }
  }
}
