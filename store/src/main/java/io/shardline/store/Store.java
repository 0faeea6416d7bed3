package io.shardline.store;

import io.shardline.avro.Codecs;
import io.shardline.commit.Append;
import io.shardline.commit.Rehoming;
import io.shardline.commit.WriteContext;
import io.shardline.definition.Definition;
import io.shardline.definition.Event;
import io.shardline.failure.DamagedStoreException;
import io.shardline.failure.RefusedException;
import io.shardline.layout.Resharding;
import io.shardline.log.Commit;
import io.shardline.log.InputOffset;
import io.shardline.log.Journal;
import io.shardline.log.Load;
import io.shardline.log.Loads;
import io.shardline.log.Removal;
import io.shardline.log.Rewrite;
import io.shardline.log.Snapshot;
import io.shardline.log.WriterIds;
import io.shardline.log.WriterStamp;
import io.shardline.manifest.DataFile;
import io.shardline.manifest.Manifest;
import io.shardline.manifest.Reject;
import io.shardline.manifest.RejectFile;
import io.shardline.option.Caller;
import io.shardline.primitives.Micros;
import io.shardline.rehoming.LateFiles;
import io.shardline.request.StoreRequest;
import io.shardline.storage.Storage;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.security.SecureRandom;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A handle to a store, which need not exist yet. Thread-safe, and safe across processes. */
public final class Store {
  private final Storage storage;
  private final InstantSource localClock;
  private final InstantSource clock;
  private final Manifests manifests;
  private final CommitLog log;

  /** Trusts the clock without comparing it with the storage's, for tests and benchmarks. */
  public Store(Storage storage, InstantSource clock) {
    this(storage, clock, clock);
  }

  private Store(Storage storage, InstantSource localClock, InstantSource clock) {
    this.storage = storage;
    this.localClock = localClock;
    this.clock = clock;
    this.manifests = new Manifests(storage);
    this.log = new CommitLog(storage, manifests);
  }

  public static Store at(String location) {
    return on(Storage.at(location), InstantSource.system());
  }

  /** A store that checks the process's clock against the storage's before it relies on it. */
  public static Store on(Storage storage, InstantSource localClock) {
    return new Store(storage, localClock, new StorageClock(storage, localClock));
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
    return find().orElseThrow(() -> noStore("."));
  }

  /** Evaluates a function of the latest snapshot, with the retries of {@link MissingFileRetry}. */
  public <T> T query(Function<Snapshot, T> question) {
    return new MissingFileRetry(this).call(snapshot(), question);
  }

  /** As {@link #snapshot()}, for the start of a request: the refusal says how to make a store. */
  public Snapshot snapshot(Caller caller) {
    String advice = caller.command("ingest") + " or " + caller.command("create") + " makes one.";
    return find().orElseThrow(() -> noStore("; " + advice));
  }

  private RefusedException noStore(String ending) {
    return new RefusedException("There is no store at " + location() + ending);
  }

  public StoreFolder folder() {
    return new StoreFolder(storage);
  }

  /** Generates the id of a writer that starts now. */
  public String newWriterId() {
    // The client that submits a job need not be able to write. The job checks its own clock.
    return WriterIds.of(nowIfWritable(), new SecureRandom().nextLong());
  }

  /** Like {@link #find}, but refuses a location that holds other files instead of a store. */
  public Optional<Snapshot> findOrVacant() {
    Optional<Snapshot> snapshot = find();
    if (snapshot.isEmpty()) {
      folder().checkVacant();
    }
    return snapshot;
  }

  /** Plans the context of a run that infers no columns in advance. Commits nothing. */
  public WriteContext writeContextFor(StoreRequest request) {
    return request.writeContext(findOrVacant().map(Snapshot::definition), newStoreId(), List.of());
  }

  public static String newStoreId() {
    return UUID.randomUUID().toString();
  }

  public Snapshot create(StoreRequest request) {
    return create(request.creation(newStoreId(), List.of()));
  }

  public Snapshot create(Event.Created creation) {
    Snapshot before = Snapshot.before(creation);
    if (findOrVacant().isEmpty()
        && log.append(before, Commit.ofEvents(before, now(), List.of(creation)))) {
      return snapshot();
    }
    throw new RefusedException("There is a store at " + location() + " already.");
  }

  /**
   * Commits the events that the function derives from the definition. The function is called again
   * after each lost race, so it always validates the definition that its events are applied to.
   */
  public List<Event> change(Function<Definition, List<Event>> decide) {
    return commit(parent -> commitOf(parent, decide.apply(parent.definition())))
        .map(Commit::events)
        .orElse(List.of());
  }

  /** Commits a run's outstanding setup events, and returns the resulting definition. */
  public Definition prepare(WriteContext writeContext) {
    commit(
        () -> parentFor(writeContext),
        parent -> commitOf(parent, writeContext.eventsAfter(parent)));
    return snapshot().definition();
  }

  public Resharding reshard(Function<Definition, Resharding> decide) {
    List<Event> events =
        change(definition -> List.of(new Event.Resharded(decide.apply(definition))));
    return ((Event.Resharded) events.get(0)).change();
  }

  /**
   * Commits a writer's files and input offsets. Rows for a shard that has become readonly go to its
   * successors. Idempotent.
   */
  public void append(Append append) {
    FileNames names = new FileNames(append.writer().id(), append.writer().sequence());
    Rehoming rehoming = new LateFiles(storage, names::nextDataFile, append.committable());
    commit(
        () -> parentFor(append.writeContext()),
        parent -> {
          StoredOffsets stored = new StoredOffsets(parent, manifests);
          Optional<Commit> commit = append.after(parent, stored::find, rehoming, this::now);
          if (commit.isPresent()) {
            append.checkContinuesNoUndoneLoad(stored::find, () -> new Loads(journal(parent)));
          }
          return commit.map(
              made ->
                  append.isLoad()
                      ? made.recording(Load.of(made, append.inputs(), stored::committed))
                      : made);
        });
  }

  /**
   * Makes the commit of a delete or an undo. Idempotent.
   *
   * @param decide builds the commit that follows a snapshot, or none to give up
   */
  public Optional<Removal> remove(WriterStamp writer, Function<Snapshot, Optional<Commit>> decide) {
    return commitOnce(writer, decide).map(Commit::removal);
  }

  /**
   * Commits, atomically, those of the rewrites whose removed files are all still live.
   *
   * @param holds whether the rewrites are still justified under the latest definition
   * @return those that were committed
   */
  public List<Rewrite> rewrite(
      WriterStamp writer, List<Rewrite> rewrites, Predicate<Definition> holds) {
    List<Rewrite> possible = new ArrayList<>();
    commitOnce(
        writer,
        parent -> {
          possible.clear();
          if (holds.test(parent.definition())) {
            possible.addAll(stillPossible(rewrites, parent));
          }
          return possible.isEmpty()
              ? Optional.empty()
              : Optional.of(Commit.ofRewrite(parent, now(), writer, Rewrite.concat(possible)));
        });
    return possible;
  }

  /**
   * Makes at most one commit under the stamp. An attempt can seem lost although it took effect, if
   * the log was trimmed past it; its commit is then returned, and not made again.
   */
  private Optional<Commit> commitOnce(
      WriterStamp writer, Function<Snapshot, Optional<Commit>> decide) {
    AtomicReference<@Nullable Commit> lastTried = new AtomicReference<>();
    commit(
        parent -> {
          if (writer.isCommittedIn(parent, now())) {
            return Optional.empty();
          }
          Optional<Commit> commit = decide.apply(parent);
          lastTried.set(commit.orElse(null));
          return commit;
        });
    return Optional.ofNullable(lastTried.get());
  }

  /** The optimistic commit loop: derives a commit from the latest snapshot until one succeeds. */
  Optional<Commit> commit(Function<Snapshot, Optional<Commit>> decide) {
    return commit(this::snapshot, decide);
  }

  private Optional<Commit> commit(
      Supplier<Snapshot> latest, Function<Snapshot, Optional<Commit>> decide) {
    MissingFileRetry retry = new MissingFileRetry(this);
    for (Backoff backoff = new Backoff(location()); ; backoff.pause()) {
      Snapshot parent = latest.get();
      try {
        Optional<Commit> commit = decide.apply(parent);
        if (commit.isEmpty() || log.append(parent, commit.get())) {
          return commit;
        }
      } catch (DamagedStoreException e) {
        retry.throwUnlessWorthRetrying(e);
      }
    }
  }

  public List<DataFile> files(Manifest manifest) {
    return manifests.load(manifest);
  }

  public Stream<DataFile> files(List<Manifest> all) {
    return manifests.load(all);
  }

  /** The live files, by shard and then by offset. */
  public List<DataFile> files(Snapshot snapshot) {
    return files(snapshot, shard -> true);
  }

  /** The live files of some shards, by shard and then by offset. */
  public List<DataFile> files(Snapshot snapshot, IntPredicate shards) {
    return snapshot
        .files(manifest -> shards.test(manifest.partition().shard()), this::files)
        .filter(file -> shards.test(file.partition().shard()))
        .sorted(DataFile.BY_SHARD_AND_OFFSET)
        .toList();
  }

  /** All that the commits have recorded besides data files, as of the snapshot. */
  public Journal journal(Snapshot snapshot) {
    return manifests.journal(snapshot);
  }

  /** Visits the rejects, oldest first, with one reject file in memory at a time. */
  public void forEachReject(Snapshot snapshot, Consumer<Reject> action) {
    journal(snapshot).rejects().forEach(file -> rejects(file).forEach(action));
  }

  public List<Reject> rejects(RejectFile file) {
    return new AvroFiles(storage).read(file.path(), Codecs.REJECTS);
  }

  /**
   * Deletes the files that a writer made for a commit, unless it made that commit. The writer must
   * have stopped, and with a known outcome.
   *
   * @return false if the commit was made, or may have been
   */
  public boolean discard(WriterStamp writer) {
    Optional<Snapshot> snapshot = find();
    if (snapshot
        .filter(
            found ->
                found.hasCommittedThrough(writer.id(), writer.sequence())
                    || !found.wouldRemember(writer.id()))
        .isPresent()) {
      return false;
    }
    folder().deleteFilesOf(writer);
    if (snapshot.isEmpty()) {
      folder().deleteIfEmpty();
    }
    return true;
  }

  /** The latest offsets of all inputs, by input; none if the store has not been created. */
  public Map<String, InputOffset> inputOffsets() {
    return find().map(this::journal).orElse(Journal.EMPTY).inputOffsets();
  }

  /** Returns a look-up of input offsets, which loads journals newest first and only as needed. */
  public Function<String, Optional<InputOffset>> inputOffsetsOf(Snapshot snapshot) {
    return new StoredOffsets(snapshot, manifests)::find;
  }

  CommitLog log() {
    return log;
  }

  /** Those of the rewrites that remove only live files. */
  public List<Rewrite> stillPossible(List<Rewrite> rewrites, Snapshot snapshot) {
    Rewrite all = Rewrite.concat(rewrites);
    Set<String> live =
        snapshot
            .files(manifest -> all.removed().stream().anyMatch(manifest::mayList), this::files)
            .map(DataFile::path)
            .collect(Collectors.toCollection(HashSet::new));
    if (!all.removedRejects().isEmpty()) {
      journal(snapshot).rejects().forEach(file -> live.add(file.path()));
    }
    return rewrites.stream()
        .filter(rewrite -> rewrite.removedPaths().allMatch(live::contains))
        .toList();
  }

  private Snapshot parentFor(WriteContext writeContext) {
    return find().or(() -> writeContext.creation().map(Snapshot::before)).orElseGet(this::snapshot);
  }

  private Optional<Commit> commitOf(Snapshot parent, List<Event> events) {
    return events.isEmpty()
        ? Optional.empty()
        : Optional.of(Commit.ofEvents(parent, now(), events));
  }

  /**
   * The time for a commit, or for deciding what has expired, in microseconds since 1970. On a disk
   * it needs the right to write.
   *
   * @throws RefusedException if this process's clock and the storage's disagree
   */
  public long now() {
    return Micros.of(clock.instant());
  }

  /** As {@link #now}, but falls back on {@link #localTime} if a disk refuses to be written. */
  public long nowIfWritable() {
    try {
      return now();
    } catch (UncheckedIOException e) {
      // Not for an outage: the writer could commit once it is over, with an id from an unchecked
      // clock.
      if (!(e.getCause() instanceof FileSystemException)) {
        throw e;
      }
      return localTime();
    }
  }

  /** The unchecked time of this process, for what only reads. */
  public long localTime() {
    return Micros.of(localClock.instant());
  }
}
