package io.shardline.log;

import io.shardline.definition.Event;
import io.shardline.definition.StoreFormat;
import io.shardline.manifest.DataFile;
import io.shardline.manifest.RejectFile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One entry of the log.
 *
 * @param format the store's {@link StoreFormat} from this commit on
 * @param time when its rows arrived; never before the arrival of earlier rows
 * @param writer null if it only changes the definition
 * @param files the data files with its new rows
 * @param load null unless it is a bounded run's commit
 * @param removal null unless it is a delete or an undo
 */
public record Commit(
    int format,
    String storeId,
    long number,
    long time,
    List<Event> events,
    @Nullable WriterStamp writer,
    List<DataFile> files,
    List<RejectFile> rejects,
    List<InputOffset> inputOffsets,
    ShardTraffic traffic,
    Rewrite rewrite,
    @Nullable Load load,
    @Nullable Removal removal) {

  /** Stands for a commit number that a release did not store. */
  public static final long UNKNOWN = -1;

  public Commit {
    events = List.copyOf(events);
    files = List.copyOf(files);
    rejects = List.copyOf(rejects);
    inputOffsets = List.copyOf(inputOffsets);
  }

  public static Commit ofEvents(Snapshot parent, long now, List<Event> events) {
    return following(
        parent,
        now,
        events,
        null,
        List.of(),
        List.of(),
        List.of(),
        ShardTraffic.NONE,
        Rewrite.NONE);
  }

  /** Builds a writer's commit without rows. */
  public static Commit ofWriter(
      Snapshot parent, long now, WriterStamp writer, List<InputOffset> inputOffsets) {
    return following(
        parent,
        now,
        List.of(),
        writer,
        List.of(),
        List.of(),
        inputOffsets,
        ShardTraffic.NONE,
        Rewrite.NONE);
  }

  /** Builds the commit of a compaction, an expiry or the removal of damaged files. */
  public static Commit ofRewrite(Snapshot parent, long now, WriterStamp writer, Rewrite rewrite) {
    return following(
        parent,
        now,
        List.of(),
        writer,
        List.of(),
        List.of(),
        List.of(),
        ShardTraffic.NONE,
        rewrite);
  }

  /** Builds the next commit, deriving its format, number and time from the parent. */
  public static Commit following(
      Snapshot parent,
      long now,
      List<Event> events,
      @Nullable WriterStamp writer,
      List<DataFile> files,
      List<RejectFile> rejects,
      List<InputOffset> inputOffsets,
      ShardTraffic traffic,
      Rewrite rewrite) {
    return new Commit(
        StoreFormat.after(parent.format(), events),
        parent.definition().storeId(),
        parent.commit() + 1,
        parent.nextTime(now),
        events,
        writer,
        files,
        rejects,
        inputOffsets,
        traffic,
        rewrite,
        null,
        null);
  }

  public Commit recording(Load made) {
    return recording(made, null);
  }

  public Commit recording(Removal made) {
    return recording(null, made);
  }

  private Commit recording(@Nullable Load newLoad, @Nullable Removal newRemoval) {
    return new Commit(
        format,
        storeId,
        number,
        time,
        events,
        writer,
        files,
        rejects,
        inputOffsets,
        traffic,
        rewrite,
        newLoad,
        newRemoval);
  }
}
