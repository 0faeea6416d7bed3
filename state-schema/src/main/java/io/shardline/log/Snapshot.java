package io.shardline.log;

import io.shardline.definition.Definition;
import io.shardline.definition.Event;
import io.shardline.definition.StoreFormat;
import io.shardline.failure.ConflictException;
import io.shardline.layout.Shard;
import io.shardline.manifest.DataFile;
import io.shardline.manifest.Manifest;
import io.shardline.manifest.ShardTotals;
import io.shardline.primitives.Micros;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/**
 * A store as of one commit. Whatever grows with the store's age is in manifest and journal files;
 * the delta holds the changes since those were written.
 *
 * @param format the store's {@link StoreFormat}
 */
public record Snapshot(
    int format,
    long commit,
    long time,
    Definition definition,
    Map<Integer, ShardTotals> totals,
    Map<String, WriterLease> writers,
    List<Manifest> manifests,
    List<Journal.Stored> journals,
    SnapshotDelta delta) {
  /** How far the clock of a process that writes may be from that of the storage. */
  public static final Duration CLOCK_TOLERANCE = Duration.ofMinutes(15);

  public static final long BEFORE_CREATION = -1;

  public Snapshot {
    totals = Map.copyOf(totals);
    writers = Map.copyOf(writers);
    manifests = List.copyOf(manifests);
    journals = List.copyOf(journals);
  }

  /** The empty snapshot to which a store's first commit is applied. */
  public static Snapshot before(Event.Created creation) {
    return new Snapshot(
        StoreFormat.FIRST,
        BEFORE_CREATION,
        0,
        creation.define(0),
        Map.of(),
        Map.of(),
        List.of(),
        List.of(),
        SnapshotDelta.EMPTY);
  }

  public ShardTotals totalsOf(int shard) {
    return totals.getOrDefault(shard, ShardTotals.EMPTY);
  }

  public long total(ToLongFunction<ShardTotals> measure) {
    return totals.values().stream().mapToLong(measure).sum();
  }

  /** The last commit that the manifests and journal files cover, or -1 if there is none. */
  public long base() {
    return commit - delta.commits();
  }

  /**
   * The live files of the wanted manifests, and all files of the delta.
   *
   * @param load called only for wanted manifests
   */
  public Stream<DataFile> files(
      Predicate<Manifest> wanted, Function<List<Manifest>, Stream<DataFile>> load) {
    return Stream.concat(
        load.apply(manifests.stream().filter(wanted).toList()).filter(delta::keeps),
        delta.files().stream());
  }

  /** The shards that have not expired. */
  public List<Shard> shards() {
    return definition.table().shards().stream().filter(shard -> !hasExpired(shard)).toList();
  }

  /** Whether the shard is readonly and its rows have expired. A writer of 1.0.0 can revive it. */
  public boolean hasExpired(Shard shard) {
    ShardTotals held = totalsOf(shard.id());
    if (shard.writable() || held.rows() > 0) {
      return false;
    }
    Duration timeToLive = definition.settings().timeToLive();
    return held.nextOffset() > 0
        || (timeToLive != null
            && time - definition.table().children(shard.id()).get(0).createdAt()
                > Micros.of(timeToLive));
  }

  /** Whether the writer has reached the sequence, so that it can commit no more files of it. */
  public boolean hasCommittedThrough(String writer, long sequence) {
    WriterLease lease = writers.get(writer);
    return lease != null && lease.last().sequence() >= sequence;
  }

  /**
   * Builds the {@link #revocation} of a writer if it has been inactive for too long. A writer older
   * than the store is never revoked: its files may be all that is left of an earlier store.
   */
  public Optional<Commit> revocationOf(String writer, long now) {
    WriterLease lease = writers.get(writer);
    boolean abandoned =
        lease == null
            ? WriterIds.isOlderThan(WriterLease.REVOCABLE_AFTER, writer, now)
                && !WriterIds.wasCreatedBefore(writer, definition.table().shard(0).createdAt())
            : !lease.last().isRevocation()
                && now - lease.renewedAt() > Micros.of(WriterLease.REVOCABLE_AFTER);
    return abandoned ? Optional.of(revocation(writer, now)) : Optional.empty();
  }

  /** Builds the commit that fences a writer for good, so that a sweep may delete its files. */
  public Commit revocation(String writer, long now) {
    return Commit.ofWriter(this, now, WriterStamp.revoking(writer), List.of());
  }

  /** Whether the writer has committed, and its lease has neither expired nor been revoked. */
  public boolean hasLiveWriter(String id, long now) {
    return writer(id, now).isPresent();
  }

  /** Whether the writer is so recent that, had it committed, its lease would still be here. */
  public boolean wouldRemember(String writer) {
    return !WriterIds.isOlderThan(WriterLease.EXPIRY, writer, time);
  }

  /** The input bytes a second that streaming jobs are writing to the shard. */
  public long load(int shard, long now) {
    return writers.values().stream()
        .mapToLong(writer -> writer.currentTraffic(now).bytesPerSecond(shard))
        .sum();
  }

  /** The write requests a second that the jobs are taking for the shard. */
  public long requests(int shard, long now) {
    return writers.values().stream()
        .mapToLong(writer -> writer.currentTraffic(now).requestsPerSecond(shard))
        .sum();
  }

  boolean hasRevoked(String writer) {
    WriterLease lease = writers.get(writer);
    return lease != null && lease.last().isRevocation();
  }

  /** The writer's last stamp, unless it has never committed, has expired or was revoked. */
  public Optional<WriterStamp> writer(String id, long now) {
    return Optional.ofNullable(writers.get(id))
        .filter(writer -> !writer.hasExpired(now) && !writer.last().isRevocation())
        .map(WriterLease::last);
  }

  /** Whether explicit hash keys placed any of the last rows of a writable shard. */
  public boolean usesHashKeys() {
    return definition.table().writable().stream()
        .anyMatch(shard -> totalsOf(shard.id()).hashKeyed());
  }

  /** Fails if the store was dropped and created again, which commit numbers alone cannot show. */
  public void checkIsOf(String storeId) {
    if (!definition.storeId().equals(storeId)) {
      throw new ConflictException(
          "The store was dropped and created anew while this was using it; start again, without any"
              + " state.");
    }
  }

  public Snapshot apply(Commit next) {
    checkIsOf(next.storeId());
    if (next.number() != commit + 1) {
      throw new IllegalArgumentException("Commit " + next.number() + " does not follow " + commit);
    }
    Map<String, WriterLease> newWriters = new HashMap<>(writers);
    WriterStamp writer = next.writer();
    if (writer != null) {
      // Only writers' commits expire leases, so a wrong clock in any other commit does no harm.
      WriterLease.forgetExpired(newWriters, next.time());
      newWriters.put(writer.id(), new WriterLease(writer, next.time(), next.traffic()));
    }
    return new Snapshot(
        Math.max(format, next.format()),
        next.number(),
        next.time(),
        definition.apply(next.events(), next.time()),
        totalsAfter(next),
        newWriters,
        manifests,
        journals,
        delta.plus(next));
  }

  /** The same snapshot after its delta has been folded into these manifests and journals. */
  public Snapshot withoutDelta(List<Manifest> allManifests, List<Journal.Stored> allJournals) {
    return new Snapshot(
        format,
        commit,
        time,
        definition,
        totals,
        writers,
        allManifests,
        allJournals,
        SnapshotDelta.EMPTY);
  }

  /**
   * The time of the next commit. It goes backwards only after a commit that was dated far in the
   * future, and even then never before the arrival of earlier rows.
   */
  public long nextTime(long now) {
    long earliest =
        time - now <= Micros.of(CLOCK_TOLERANCE)
            ? time
            : totals.values().stream().mapToLong(ShardTotals::lastWrite).max().orElse(now);
    return Math.max(earliest, now);
  }

  private Map<Integer, ShardTotals> totalsAfter(Commit next) {
    Map<Integer, ShardTotals> after = new HashMap<>(totals);
    count(next.files(), ShardTotals::plusArrived, after);
    count(next.rewrite().added(), ShardTotals::plusRewritten, after);
    count(next.rewrite().removed(), ShardTotals::minus, after);
    return after;
  }

  private static void count(
      List<DataFile> files,
      BiFunction<ShardTotals, DataFile, ShardTotals> change,
      Map<Integer, ShardTotals> totals) {
    for (DataFile file : files) {
      int shard = file.partition().shard();
      totals.put(shard, change.apply(totals.getOrDefault(shard, ShardTotals.EMPTY), file));
    }
  }
}
