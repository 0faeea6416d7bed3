package io.shardline.log;

import static java.util.Objects.requireNonNull;

import io.shardline.manifest.DataFile;
import io.shardline.manifest.RejectFile;
import java.util.List;
import java.util.function.Function;

/**
 * The commit of a bounded run, with all that is needed to undo it.
 *
 * @param inputs the first few of its inputs, as the user named them
 * @param moreInputs how many others it had
 */
public record Load(
    long commit,
    long time,
    String writer,
    long rows,
    long rejects,
    List<String> inputs,
    int moreInputs,
    List<OffsetChange> offsets) {

  /** How many input offsets the loads that a store remembers may have together. */
  public static final int MOST_OFFSETS_KEPT = 100_000;

  private static final int MOST_KEPT = 10_000;

  private static final int MOST_INPUTS_NAMED = 5;

  /** One input's offset before the load and after it. Either may be a tombstone. */
  public record OffsetChange(CommittedOffset before, InputOffset after) {}

  public Load {
    inputs = List.copyOf(inputs);
    offsets = List.copyOf(offsets);
  }

  /** Describes a bounded run's commit, given the offsets that the store had before it. */
  public static Load of(
      Commit commit, List<String> inputs, Function<String, CommittedOffset> offsetsBefore) {
    int named = Math.min(inputs.size(), MOST_INPUTS_NAMED);
    return new Load(
        commit.number(),
        commit.time(),
        requireNonNull(commit.writer()).id(),
        DataFile.rowsIn(commit.files()),
        commit.rejects().stream().mapToLong(RejectFile::rejects).sum(),
        inputs.subList(0, named),
        inputs.size() - named,
        commit.inputOffsets().stream()
            .map(after -> new OffsetChange(offsetsBefore.apply(after.input()), after))
            .toList());
  }

  /** Those that a store remembers: the newest always, and earlier ones up to the limits. */
  static List<Load> kept(List<Load> oldestFirst) {
    int first = oldestFirst.size();
    for (long offsets = 0; first > Math.max(0, oldestFirst.size() - MOST_KEPT); first--) {
      offsets += oldestFirst.get(first - 1).offsets.size();
      if (offsets > MOST_OFFSETS_KEPT && first < oldestFirst.size()) {
        break;
      }
    }
    return oldestFirst.subList(first, oldestFirst.size());
  }

  public boolean wrote(RejectFile file) {
    return file.commit() == commit;
  }

  public List<InputOffset> offsetsBefore() {
    return offsets.stream().map(change -> change.before().offset().forEveryRelease()).toList();
  }
}
