package io.shardline.commit;

import io.shardline.log.InputOffset;
import io.shardline.log.ShardTraffic;
import io.shardline.manifest.RejectFile;
import io.shardline.manifest.WrittenFile;
import io.shardline.primitives.Lists;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * The files and input offsets that subtasks send to the committer, to be committed atomically.
 *
 * @param offsetUpdates at most one for each input
 */
public record Committable(
    List<WrittenFile> files,
    List<RejectFile> rejects,
    List<OffsetUpdate> offsetUpdates,
    ShardTraffic traffic) {

  public Committable {
    files = List.copyOf(files);
    rejects = List.copyOf(rejects);
    offsetUpdates = List.copyOf(offsetUpdates);
  }

  public static Committable ofFiles(List<WrittenFile> files, ShardTraffic traffic) {
    return new Committable(files, List.of(), List.of(), traffic);
  }

  public static Committable ofOffsetUpdates(List<OffsetUpdate> offsetUpdates) {
    return new Committable(List.of(), List.of(), offsetUpdates, ShardTraffic.NONE);
  }

  /** Merges committables that were produced over a period of {@code micros}. */
  public static Committable merge(List<Committable> parts, long micros) {
    Map<String, OffsetUpdate> offsetUpdates = new LinkedHashMap<>();

    for (Committable part : parts) {
      part.offsetUpdates.forEach(
          update -> offsetUpdates.merge(update.input(), update, OffsetUpdate::span));
    }
    return new Committable(
        parts.stream().flatMap(part -> part.files.stream()).toList(),
        parts.stream().flatMap(part -> part.rejects.stream()).toList(),
        List.copyOf(offsetUpdates.values()),
        ShardTraffic.sum(parts.stream().map(Committable::traffic).toList(), micros));
  }

  /** Returns this committable with the run's initial offset updates applied before its own. */
  public Committable after(List<OffsetUpdate> initialOffsets) {
    Map<String, OffsetUpdate> all = new LinkedHashMap<>();
    for (OffsetUpdate update : Lists.concat(initialOffsets, offsetUpdates)) {
      all.merge(update.input(), update, (first, next) -> new OffsetUpdate(first.from(), next.to()));
    }
    return new Committable(files, rejects, List.copyOf(all.values()), traffic);
  }

  public boolean isEmpty() {
    return files.isEmpty() && rejects.isEmpty() && offsetUpdates.isEmpty();
  }

  /**
   * Validates the offset updates against the store, and returns the new offsets.
   *
   * @throws ConflictException if another run has changed one of them
   */
  List<InputOffset> inputOffsetsAfter(Function<String, Optional<InputOffset>> storedOffsets) {
    offsetUpdates.forEach(update -> update.check(storedOffsets.apply(update.input())));
    return offsetUpdates.stream().map(OffsetUpdate::to).toList();
  }
}
