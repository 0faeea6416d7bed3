package io.shardline.log;

import static java.util.Objects.requireNonNull;

import io.shardline.failure.RefusedException;
import io.shardline.option.Caller;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** The loads that a store remembers, and which of them can be undone. */
public final class Loads {
  private final Journal journal;
  private final Map<Long, Load> byCommit = new HashMap<>();
  private final Map<Long, Removal> undosByLoad = new HashMap<>();

  /** By the commit of an undo: for each input, the commit whose offset it put back. */
  private final Map<Long, Map<String, Long>> restored = new HashMap<>();

  /** By {@link InputOffset#origin}, the last commit that has set an offset and still counts. */
  private final Map<String, Long> lastCommits = new HashMap<>();

  /** The journal is that of the whole store. */
  public Loads(Journal journal) {
    this.journal = journal;
    journal.loads().forEach(load -> byCommit.put(load.commit(), load));
    for (Removal removal : journal.removals()) {
      Load load = byCommit.get(removal.undone());
      if (load != null) {
        undosByLoad.put(load.commit(), removal);
        restored.put(
            removal.commit(),
            load.offsets().stream()
                .map(Load.OffsetChange::before)
                .collect(Collectors.toMap(CommittedOffset::input, CommittedOffset::commit)));
      }
    }
    journal
        .offsets()
        .values()
        .forEach(stored -> lastCommits.merge(stored.offset().origin(), setBy(stored), Math::max));
  }

  /** The load that made this commit, or a refusal that says why it cannot be undone. */
  public Load undoable(long commit, Caller caller) {
    Load load = byCommit.get(commit);
    if (load == null) {
      throw new RefusedException(
          ("Commit %s is no load that can be undone; %s lists those. The store has no record of"
                  + " what streaming jobs and release 1.0.0 wrote, so use %s for their rows.")
              .formatted(commit, caller.command("history --loads"), caller.command("delete")));
    }
    refusalOf(load)
        .ifPresent(
            sentence -> {
              throw new RefusedException(sentence);
            });
    return load;
  }

  /** Why the load cannot be undone, if it cannot. */
  public Optional<String> refusalOf(Load load) {
    Removal undo = undosByLoad.get(load.commit());
    if (undo != null) {
      return Optional.of(
          "Load %s is undone already, by commit %s.".formatted(load.commit(), undo.commit()));
    }
    long later =
        load.offsets().stream()
            .mapToLong(change -> lastCommits.getOrDefault(change.after().origin(), Commit.UNKNOWN))
            .max()
            .orElse(Commit.UNKNOWN);
    if (later <= load.commit()
        && load.offsets().stream().allMatch(change -> isCurrent(change, load))) {
      return Optional.empty();
    }
    return Optional.of(
        "Load %s cannot be undone, because a later run has continued its input or taken it again%s."
            .formatted(
                load.commit(),
                later > load.commit() && byCommit.containsKey(later)
                    ? "; undo load " + later + " first"
                    : ""));
  }

  /** Whether a load that left the input at this position was undone after the writer began. */
  public boolean hasUndoneSince(String writer, String input, long position) {
    return undosByLoad.entrySet().stream()
        .filter(undo -> WriterIds.wasCreatedBefore(writer, undo.getValue().time()))
        .flatMap(undo -> requireNonNull(byCommit.get(undo.getKey())).offsets().stream())
        .map(Load.OffsetChange::after)
        .anyMatch(left -> left.input().equals(input) && left.position() == position);
  }

  /** Whether the input's offset is still the one that the load left. */
  private boolean isCurrent(Load.OffsetChange change, Load load) {
    CommittedOffset stored = journal.offsets().get(change.after().input());
    return stored == null ? change.after().isTombstone() : setBy(stored) == load.commit();
  }

  /**
   * The commit that set an offset. An undo does not count: it stands for the commit whose offset it
   * put back, so a load can be undone once those after it are.
   */
  private long setBy(CommittedOffset stored) {
    long commit = stored.commit();
    while (restored.containsKey(commit)) {
      commit = restored.get(commit).getOrDefault(stored.input(), Commit.UNKNOWN);
    }
    return commit;
  }
}
