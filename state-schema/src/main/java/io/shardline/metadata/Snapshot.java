package io.shardline.metadata;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToLongFunction;

/**
 * A store as of one commit. What grows with the store's age is behind manifests and stored
 * journals; the tail holds what the commits since then added.
 */
public record Snapshot(
    long commit,
    long time,
    Definition definition,
    Map<Integer, ShardTotals> totals,
    Map<String, WriterMark> writers,
    List<Manifest> manifests,
    List<Journal.Stored> journals,
    Tail tail) {
  static final long BEFORE_CREATION = -1;

  /** The files and the journal of the last few commits. */
  public record Tail(int commits, List<DataFile> files, Journal journal) {
    public static final Tail EMPTY = new Tail(0, List.of(), Journal.EMPTY);

    public Tail {
      files = List.copyOf(files);
    }
  }

  public Snapshot {
    totals = Map.copyOf(totals);
    writers = Map.copyOf(writers);
    manifests = List.copyOf(manifests);
    journals = List.copyOf(journals);
  }

  /** What a store's first commit is applied to. */
  public static Snapshot before(Event.Created creation) {
    return new Snapshot(
        BEFORE_CREATION,
        0,
        creation.define(0),
        Map.of(),
        Map.of(),
        List.of(),
        List.of(),
        Tail.EMPTY);
  }

  public ShardTotals totalsOf(int shard) {
    return totals.getOrDefault(shard, ShardTotals.EMPTY);
  }

  public long total(ToLongFunction<ShardTotals> measure) {
    return totals.values().stream().mapToLong(measure).sum();
  }

  /** The input bytes a second that streaming jobs are writing to the shard. */
  public long load(int shard, long now) {
    return writers.values().stream().mapToLong(writer -> writer.load(shard, now)).sum();
  }

  /** The writer's last stamp, unless it has never committed or has expired. */
  Optional<WriterStamp> writer(String id, long now) {
    return Optional.ofNullable(writers.get(id))
        .filter(writer -> !writer.hasExpired(now))
        .map(WriterMark::last);
  }

  /** Whether explicit hash keys placed any of the last rows of a writable shard. */
  public boolean takesHashKeys() {
    return definition.table().writable().stream()
        .anyMatch(shard -> totalsOf(shard.id()).hashKeyed());
  }

  public Snapshot apply(Commit next) {
    if (next.number() != commit + 1) {
      throw new IllegalArgumentException("Commit " + next.number() + " does not follow " + commit);
    }
    Map<Integer, ShardTotals> newTotals = new HashMap<>(totals);
    for (DataFile file : next.files()) {
      int shard = file.lane().shard();
      newTotals.put(shard, newTotals.getOrDefault(shard, ShardTotals.EMPTY).plus(file));
    }
    Map<String, WriterMark> newWriters = new HashMap<>(writers);
    newWriters.values().removeIf(writer -> writer.hasExpired(next.time()));
    WriterStamp writer = next.writer();
    if (writer != null) {
      newWriters.put(writer.id(), new WriterMark(writer, next.time(), next.traffic()));
    }
    return new Snapshot(
        next.number(),
        next.time(),
        definition.apply(next.events(), next.time()),
        newTotals,
        newWriters,
        manifests,
        journals,
        new Tail(
            tail.commits() + 1,
            Lists.concat(tail.files(), next.files()),
            Journal.concat(List.of(tail.journal(), Journal.of(next)))));
  }

  /** The same store, once its tail has been written into these manifests and journals. */
  public Snapshot withoutTail(List<Manifest> allManifests, List<Journal.Stored> allJournals) {
    return new Snapshot(
        commit, time, definition, totals, writers, allManifests, allJournals, Tail.EMPTY);
  }

  /** Arrival never goes backwards, whatever the writers' clocks say. */
  long nextTime(long now) {
    return Math.max(time, now);
  }
}
