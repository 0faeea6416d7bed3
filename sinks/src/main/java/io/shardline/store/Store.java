package io.shardline.store;

import io.shardline.avro.Codecs;
import io.shardline.failure.RefusedException;
import io.shardline.layout.Resharding;
import io.shardline.metadata.Append;
import io.shardline.metadata.Basis;
import io.shardline.metadata.Commit;
import io.shardline.metadata.DataFile;
import io.shardline.metadata.Definition;
import io.shardline.metadata.Event;
import io.shardline.metadata.Journal;
import io.shardline.metadata.Manifest;
import io.shardline.metadata.Mark;
import io.shardline.metadata.Reject;
import io.shardline.metadata.Snapshot;
import io.shardline.metadata.WriterStamp;
import io.shardline.row.Micros;
import io.shardline.storage.Storage;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A store, or the place for one. Thread-safe; any number of processes may use the same store. */
public final class Store {
  private final Storage storage;
  private final Clock clock;
  private final Manifests manifests;
  private final CommitLog log;

  public Store(Storage storage, Clock clock) {
    this.storage = storage;
    this.clock = clock;
    this.manifests = new Manifests(storage);
    this.log = new CommitLog(storage, manifests);
  }

  public static Store at(String location) {
    return new Store(Storage.at(location), Clock.systemUTC());
  }

  public Storage storage() {
    return storage;
  }

  public String location() {
    return storage.locate("");
  }

  /** The store as of its last commit, or nothing if it has not been created. */
  public Optional<Snapshot> find() {
    return log.latest();
  }

  public Snapshot snapshot() {
    return find()
        .orElseThrow(
            () ->
                new RefusedException(
                    "There is no store at "
                        + location()
                        + "; 'shardline ingest' or 'shardline create' makes one."));
  }

  /** Refuses a folder that holds anything but what a killed first run may have left. */
  public void checkVacant() {
    Set<String> ours = Set.of(StorePaths.LOG, StorePaths.DATA, StorePaths.REJECTS);
    if (storage.list("").stream().anyMatch(name -> !ours.contains(name) && !name.startsWith("."))) {
      throw new RefusedException(
          location() + " holds other files and is not a store; name an empty or a new folder.");
    }
  }

  public Snapshot create(Event.Created creation) {
    Snapshot before = Snapshot.before(creation);
    if (find().isEmpty()) {
      checkVacant();
      if (log.append(before, Commit.ofEvents(before, now(), List.of(creation)))) {
        return snapshot();
      }
    }
    throw new RefusedException("There is a store at " + location() + " already.");
  }

  /**
   * Commits the events that the function derives from the definition. It is asked again whenever
   * another commit comes first, so what it validates is what the events are applied to.
   */
  public List<Event> change(Function<Definition, List<Event>> decide) {
    return commit(this::snapshot, parent -> commitOf(parent, decide.apply(parent.definition())))
        .map(Commit::events)
        .orElse(List.of());
  }

  /** Commits what is left of a run's setup, and returns the definition that has it. */
  public Definition prepare(Basis basis) {
    commit(() -> parentFor(basis), parent -> commitOf(parent, basis.eventsAfter(parent)));
    return snapshot().definition();
  }

  public Resharding reshard(Function<Definition, Resharding> decide) {
    List<Event> events =
        change(definition -> List.of(new Event.Resharded(decide.apply(definition))));
    return ((Event.Resharded) events.get(0)).change();
  }

  /** Commits a writer's files and marks, unless it has before. */
  public void append(Append append) {
    commit(() -> parentFor(append.basis()), parent -> append.after(parent, marksOf(parent), now()));
  }

  /** Makes the commit that follows from the latest snapshot, deciding anew after each lost race. */
  Optional<Commit> commit(Supplier<Snapshot> latest, Function<Snapshot, Optional<Commit>> decide) {
    while (true) {
      Snapshot parent = latest.get();
      Optional<Commit> commit = decide.apply(parent);
      if (commit.isEmpty() || log.append(parent, commit.get())) {
        return commit;
      }
    }
  }

  public List<DataFile> files(Manifest manifest) {
    return manifests.load(manifest);
  }

  /** The live files, by shard and then by offset. */
  public List<DataFile> files(Snapshot snapshot) {
    return Stream.concat(
            snapshot.manifests().stream().flatMap(manifest -> files(manifest).stream()),
            snapshot.tail().files().stream())
        .sorted(DataFile.BY_SHARD_AND_OFFSET)
        .toList();
  }

  /** All events, rejects and marks. */
  public Journal journal(Snapshot snapshot) {
    return Journal.concat(
        Stream.concat(
                snapshot.journals().stream().map(manifests::load),
                Stream.of(snapshot.tail().journal()))
            .toList());
  }

  /** Hands over the rejects, oldest first, with one file of them in memory at a time. */
  public void forEachReject(Snapshot snapshot, Consumer<Reject> action) {
    AvroFiles files = new AvroFiles(storage);
    journal(snapshot)
        .rejects()
        .forEach(file -> files.read(file.path(), Codecs.REJECTS).forEach(action));
  }

  /**
   * Deletes the files that a writer made for a commit, unless it made that commit. The writer must
   * have stopped, and with a known outcome.
   *
   * @return false if the commit was made
   */
  public boolean discard(WriterStamp writer) {
    Optional<Snapshot> snapshot = find();
    if (snapshot
        .map(found -> found.writers().get(writer.id()))
        .filter(mark -> mark.last().sequence() >= writer.sequence())
        .isPresent()) {
      return false;
    }
    List<String> folders = new ArrayList<>(List.of(StorePaths.REJECTS));
    storage.list(StorePaths.DATA).stream()
        .filter(name -> name.startsWith("shard-"))
        .forEach(name -> folders.add(StorePaths.DATA + "/" + name));
    for (String folder : folders) {
      storage.list(folder).stream()
          .filter(name -> name.startsWith(StorePaths.prefixOf(writer.id(), writer.sequence())))
          .forEach(name -> storage.delete(folder + "/" + name));
    }
    if (snapshot.isEmpty()) {
      folders.addAll(List.of(StorePaths.DATA, StorePaths.LOG, ""));
      folders.forEach(storage::delete);
    }
    return true;
  }

  /** Finds an input's mark, without loading the journals that are older than it. */
  public Function<String, Optional<Mark>> marksOf(Snapshot snapshot) {
    return input -> {
      Mark mark = snapshot.tail().journal().marks().get(input);
      for (int i = snapshot.journals().size() - 1; mark == null && i >= 0; i--) {
        mark = manifests.load(snapshot.journals().get(i)).marks().get(input);
      }
      return Optional.ofNullable(mark);
    };
  }

  private Snapshot parentFor(Basis basis) {
    return find().or(() -> basis.creation().map(Snapshot::before)).orElseGet(this::snapshot);
  }

  private Optional<Commit> commitOf(Snapshot parent, List<Event> events) {
    return events.isEmpty()
        ? Optional.empty()
        : Optional.of(Commit.ofEvents(parent, now(), events));
  }

  /** The store's clock, in microseconds since 1970. */
  public long now() {
    return Micros.of(clock.instant());
  }
}
