package io.shardline.maintenance;

import io.shardline.failure.DamagedStoreException;
import io.shardline.inbox.InboxAudit;
import io.shardline.log.Rewrite;
import io.shardline.log.Snapshot;
import io.shardline.manifest.DataFile;
import io.shardline.manifest.RejectFile;
import io.shardline.manifest.ShardTotals;
import io.shardline.storage.IoFailures;
import io.shardline.storage.Storage;
import io.shardline.store.LogAudit;
import io.shardline.store.MissingFileRetry;
import io.shardline.store.Store;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What reading the whole of a store found. Damage to the log is thrown instead, because without the
 * log nothing else can be judged.
 *
 * @param format the store's format version
 * @param files how many data files were read
 */
public record Verification(
    int format, long files, long rows, List<Damage> damage, InboxAudit inbox) {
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
    return new MissingFileRetry(store).call(LogAudit.check(store), snapshot -> of(store, snapshot));
  }

  private static Verification of(Store store, Snapshot snapshot) {
    Storage storage = store.storage();
    FileAudit audit = new FileAudit(storage, snapshot.definition());
    List<DataFile> files = store.files(snapshot);
    List<RejectFile> rejects = store.journal(snapshot).rejects();
    List<Damage> damage = new ArrayList<>();
    for (DataFile file : files) {
      String location = storage.locate(file.path());
      Rewrite removal = Rewrite.removing(List.of(file));
      audit
          .problemOf(file)
          .map(problem -> new Damage(location, problem, file.contents().rows(), removal))
          .ifPresent(damage::add);
    }
    for (RejectFile file : rejects) {
      String location = storage.locate(file.path());
      Rewrite removal = Rewrite.removingRejects(List.of(file));
      problemOf(file, store)
          .map(problem -> new Damage(location, problem, file.rejects(), removal))
          .ifPresent(damage::add);
    }
    // Maintenance may have replaced and deleted a file while the others were read.
    List<Rewrite> removals = damage.stream().map(Damage::removal).toList();
    Set<Rewrite> possible = Set.copyOf(store.query(after -> store.stillPossible(removals, after)));
    damage.removeIf(found -> !possible.contains(found.removal()));
    return new Verification(
        snapshot.format(),
        files.size(),
        snapshot.total(ShardTotals::rows),
        damage,
        InboxAudit.of(store));
  }

  public boolean isWhole() {
    return damage.isEmpty() && inbox.damage().isEmpty();
  }

  /** Removes the damaged files, and so their rows, from the store. Its history records the loss. */
  public void removeDamaged(Store store) {
    RewriteCommitter.commitRemovals(
        store, damage.stream().map(found -> found.removal().ofDamaged()).toList());
    inbox.damage().forEach(found -> found.drop(store.storage()));
    new Publisher(store).republish();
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
