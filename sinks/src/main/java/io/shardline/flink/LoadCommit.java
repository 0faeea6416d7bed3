package io.shardline.flink;

import io.shardline.commit.Append;
import io.shardline.commit.Committable;
import io.shardline.log.Journal;
import io.shardline.log.Load;
import io.shardline.log.Snapshot;
import io.shardline.log.WriterStamp;
import io.shardline.store.Store;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes the one commit of a bounded run, and tells the run's client which number it got. */
public final class LoadCommit {
  static final String ACCUMULATOR = "shardline.commit";

  private static final Logger LOG = LoggerFactory.getLogger(LoadCommit.class);

  private LoadCommit() {}

  /**
   * Commits the load, unless an earlier attempt has. Nothing fails after that, because a run that
   * has committed must not be reported as failed.
   *
   * @return the commit's number; empty if the run brought nothing, or the log could not be read
   */
  public static Optional<Long> make(Store store, Destination destination, Committable committable) {
    Append load =
        new Append(
            destination.writeContext(),
            WriterStamp.once(destination.run()),
            committable,
            destination.inputs());
    store.append(load);
    try {
      return load.isLoad()
          ? store.query(snapshot -> find(store, snapshot, destination.run()))
          : Optional.empty();
    } catch (RuntimeException e) {
      LOG.warn("The rows are committed, but the log of {} could not be read", store.location(), e);
      return Optional.empty();
    }
  }

  /** The number in the accumulators of a finished job, or null if it has none. */
  public static @Nullable Long numberIn(Map<String, Object> accumulators) {
    return (Long) accumulators.get(ACCUMULATOR);
  }

  /**
   * Searches by writer, since others may have committed too. Journal files are read only if needed.
   */
  private static Optional<Long> find(Store store, Snapshot snapshot, String writer) {
    return find(snapshot.delta().journal(), writer).or(() -> find(store.journal(snapshot), writer));
  }

  private static Optional<Long> find(Journal journal, String writer) {
    return journal.loads().stream()
        .filter(load -> load.writer().equals(writer))
        .map(Load::commit)
        .findAny();
  }
}
