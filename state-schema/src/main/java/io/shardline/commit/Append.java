package io.shardline.commit;

import io.shardline.definition.Event;
import io.shardline.failure.ConflictException;
import io.shardline.log.Commit;
import io.shardline.log.InputOffset;
import io.shardline.log.Loads;
import io.shardline.log.Rewrite;
import io.shardline.log.ShardTraffic;
import io.shardline.log.Snapshot;
import io.shardline.log.WriterStamp;
import io.shardline.manifest.DataFile;
import io.shardline.manifest.WrittenFile;
import io.shardline.primitives.Lists;
import io.shardline.primitives.LongRange;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * A writer's request to commit a committable exactly once.
 *
 * @param inputs what a bounded run has read, as the user named it
 */
public record Append(
    WriteContext writeContext, WriterStamp writer, Committable committable, List<String> inputs) {

  public Append(WriteContext writeContext, WriterStamp writer, Committable committable) {
    this(writeContext, writer, committable, List.of());
  }

  /** Whether it is the one commit of a bounded run, and has something to undo. */
  public boolean isLoad() {
    return writer.token() == 0 && !committable.isEmpty();
  }

  /**
   * Builds the commit that follows the snapshot, or none if it is a repeat or would be empty.
   *
   * @param clock is asked again after the rehoming, which may take long
   * @throws ConflictException if it would duplicate rows, or the definition is now incompatible
   */
  public Optional<Commit> after(
      Snapshot current,
      Function<String, Optional<InputOffset>> storedOffsets,
      Rehoming rehoming,
      LongSupplier clock) {
    long now = clock.getAsLong();
    if (writer.isCommittedIn(current, now)) {
      return Optional.empty();
    }
    List<Event> events = writeContext.eventsAfter(current);
    List<InputOffset> inputOffsets = committable.inputOffsetsAfter(storedOffsets);
    if (events.isEmpty() && committable.isEmpty()) {
      return Optional.empty();
    }
    List<List<WrittenFile>> numberedTogether = new ArrayList<>();
    ShardTraffic traffic = committable.traffic();
    // Ids only grow, so this is the order in which a hash key's rows were routed.
    for (List<WrittenFile> files : byShard(committable.files())) {
      int shard = shardOf(files);
      if (current.definition().table().shard(shard).writable()) {
        numberedTogether.add(files);
      } else {
        List<List<WrittenFile>> moved =
            byShard(rehoming.rehome(files, current.definition().apply(events, now)));
        numberedTogether.addAll(moved);
        traffic =
            traffic.moved(
                shard, moved.stream().collect(Collectors.toMap(Append::shardOf, Append::rowsOf)));
        now = clock.getAsLong();
      }
    }
    long time = current.nextTime(now);
    return Optional.of(
        Commit.following(
            current,
            now,
            events,
            writer,
            assignOffsets(numberedTogether, current, time),
            committable.rejects().stream()
                .map(file -> file.committedIn(current.commit() + 1, time))
                .toList(),
            inputOffsets,
            traffic,
            Rewrite.NONE));
  }

  /**
   * Refuses to go on from an input offset that an undo has removed since this run began. The
   * compare-and-set cannot see that, because it takes an input without an offset for a new one.
   *
   * @param loads is asked only if such an offset is missing
   */
  public void checkContinuesNoUndoneLoad(
      Function<String, Optional<InputOffset>> storedOffsets, Supplier<Loads> loads) {
    List<OffsetUpdate> continued =
        committable.offsetUpdates().stream()
            .filter(update -> update.from() > 0 && storedOffsets.apply(update.input()).isEmpty())
            .toList();
    if (continued.isEmpty()) {
      return;
    }
    Loads remembered = loads.get();
    if (continued.stream()
        .anyMatch(
            update -> remembered.hasUndoneSince(writer.id(), update.input(), update.from()))) {
      throw new ConflictException(
          "This run continued the input of a load that has been undone meanwhile; run it again,"
              + " without any Flink state, to take all of that input.");
    }
  }

  /** Gives each list of files in turn the offsets that follow its shard's earlier rows. */
  private static List<DataFile> assignOffsets(
      List<List<WrittenFile>> numberedTogether, Snapshot current, long time) {
    Map<Integer, Long> nextOffsets = new HashMap<>();
    List<DataFile> placed = new ArrayList<>();
    for (List<WrittenFile> files : numberedTogether) {
      int shard = shardOf(files);
      LongRange numbers =
          files.stream()
              .map(file -> file.contents().rowNumbers())
              .reduce(LongRange::span)
              .orElseThrow();
      long base =
          nextOffsets.getOrDefault(shard, current.totalsOf(shard).nextOffset()) - numbers.min();
      nextOffsets.put(shard, base + numbers.max() + 1);
      for (WrittenFile file : files) {
        placed.add(
            new DataFile(
                file.under(current.definition().schema()),
                base,
                LongRange.of(current.commit() + 1),
                LongRange.of(time)));
      }
    }
    return placed;
  }

  private static List<List<WrittenFile>> byShard(List<WrittenFile> files) {
    return Lists.groups(files, file -> file.partition().shard())
        .sorted(Comparator.comparingInt(Append::shardOf))
        .toList();
  }

  private static int shardOf(List<WrittenFile> files) {
    return files.get(0).partition().shard();
  }

  private static long rowsOf(List<WrittenFile> files) {
    return files.stream().mapToLong(file -> file.contents().rows()).sum();
  }
}
