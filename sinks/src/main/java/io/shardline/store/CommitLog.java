package io.shardline.store;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.shardline.avro.Codecs;
import io.shardline.failure.DamagedStoreException;
import io.shardline.failure.UnknownOutcomeException;
import io.shardline.metadata.Commit;
import io.shardline.metadata.Event;
import io.shardline.metadata.Snapshot;
import io.shardline.storage.Storage;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The numbered commits of a store. A commit is one create-if-absent of the next number.
 *
 * <p>Commits up to the floor may have been deleted, and a slow writer may then create one of those
 * numbers again. So a writer checks the floor after it creates, and a reader after it reaches the
 * end.
 */
final class CommitLog {
  static final int SNAPSHOT_INTERVAL = 32;

  private static final long NONE = -1;
  private static final Logger LOG = LoggerFactory.getLogger(CommitLog.class);

  private final Storage storage;
  private final AvroFiles files;
  private final Manifests manifests;
  private @Nullable Snapshot known;

  CommitLog(Storage storage, Manifests manifests) {
    this.storage = storage;
    this.files = new AvroFiles(storage);
    this.manifests = manifests;
  }

  /** The store as of its last commit, or nothing if it has none. */
  synchronized Optional<Snapshot> latest() {
    Snapshot start = known;
    if (start == null || start.tail().commits() > SNAPSHOT_INTERVAL) {
      long hint = latestSnapshot();
      if (hint > (start == null ? NONE : start.commit() - start.tail().commits())) {
        // A snapshot that has been trimmed away shows in the floor, below.
        start = files.find(StorePaths.snapshot(hint), Codecs.SNAPSHOT).orElse(start);
      }
    }
    Snapshot end = replay(start);
    for (long floor = floor(); floor > numberOf(start); floor = floor()) {
      start = files.read(StorePaths.snapshot(floor), Codecs.SNAPSHOT);
      end = replay(start);
    }
    if (known == null) {
      checkNoGapAfter(numberOf(end));
    }
    known = end;
    return Optional.ofNullable(end);
  }

  /** Makes the commit that follows its parent. False means that another writer did first. */
  boolean append(Snapshot parent, Commit commit) {
    Snapshot next = parent.apply(commit);
    if (!create(
        StorePaths.commit(commit.number()), Codecs.COMMIT.encode(commit), commit.number())) {
      return false;
    }
    remember(
        commit.number() > 0 && commit.number() % SNAPSHOT_INTERVAL == 0
            ? writeSnapshot(next)
            : next);
    return true;
  }

  private boolean create(String path, byte[] content, long number) {
    try {
      return createOrReadBack(path, content) && number > floor();
    } catch (UncheckedIOException e) {
      throw new UnknownOutcomeException(storage.locate(path), e);
    }
  }

  /** No two encodings are the same bytes, because each Avro container has a random marker. */
  private boolean createOrReadBack(String path, byte[] content) {
    try {
      return storage.createIfAbsent(path, content);
    } catch (UncheckedIOException e) {
      return Arrays.equals(storage.read(path).orElseThrow(() -> e), content);
    }
  }

  private synchronized void remember(Snapshot snapshot) {
    if (snapshot.commit() > numberOf(known)) {
      known = snapshot;
    }
  }

  /** The commit stands without its snapshot, so a failure here only makes the tail longer. */
  private Snapshot writeSnapshot(Snapshot snapshot) {
    try {
      Snapshot folded = manifests.fold(snapshot);
      files.write(StorePaths.snapshot(folded.commit()), Codecs.SNAPSHOT, folded);
      storage.replace(
          StorePaths.LATEST_SNAPSHOT, Long.toString(folded.commit()).getBytes(US_ASCII));
      return folded;
    } catch (UncheckedIOException | DamagedStoreException e) {
      LOG.warn("No snapshot was written for commit {}", snapshot.commit(), e);
      return snapshot;
    }
  }

  private @Nullable Snapshot replay(@Nullable Snapshot start) {
    Snapshot snapshot = start;
    while (true) {
      String path = StorePaths.commit(numberOf(snapshot) + 1);
      Optional<Commit> next = files.find(path, Codecs.COMMIT);
      if (next.isEmpty()) {
        return snapshot;
      }
      Commit commit = next.get();
      if (commit.number() != numberOf(snapshot) + 1) {
        throw new DamagedStoreException(storage.locate(path), "holds commit " + commit.number());
      }
      snapshot =
          (snapshot != null ? snapshot : Snapshot.before((Event.Created) commit.events().get(0)))
              .apply(commit);
    }
  }

  /**
   * Lost commits must not pass for the end of the log. From the next snapshot on, the hint tells.
   */
  private void checkNoGapAfter(long last) {
    String next = StorePaths.commit(last + 1);
    long lastProbed = Math.max(last + 2, (last / SNAPSHOT_INTERVAL + 1) * SNAPSHOT_INTERVAL);
    boolean goesOn =
        latestSnapshot() > last
            || LongStream.rangeClosed(last + 2, lastProbed)
                .anyMatch(number -> storage.read(StorePaths.commit(number)).isPresent());
    if (goesOn && storage.read(next).isEmpty() && floor() <= last) {
      throw files.missing(next);
    }
  }

  /** Only a hint: it may be behind, and without it the whole log is read. */
  private long latestSnapshot() {
    return storage
        .read(StorePaths.LATEST_SNAPSHOT)
        .map(bytes -> numberIn(new String(bytes, US_ASCII)))
        .orElse(NONE);
  }

  private long floor() {
    return storage.list(StorePaths.FLOORS).stream()
        .mapToLong(CommitLog::numberIn)
        .max()
        .orElse(NONE);
  }

  private static long numberIn(String text) {
    return text.matches("0*\\d{1,18}") ? Long.parseLong(text) : NONE;
  }

  private static long numberOf(@Nullable Snapshot snapshot) {
    return snapshot == null ? NONE : snapshot.commit();
  }
}
