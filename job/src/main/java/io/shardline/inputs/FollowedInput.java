package io.shardline.inputs;

import io.shardline.checkpoint.FollowPosition;
import io.shardline.commit.OffsetUpdate;
import io.shardline.failure.ConflictException;
import io.shardline.failure.RefusedException;
import io.shardline.formats.Decoding;
import io.shardline.log.InputOffset;
import io.shardline.store.Store;
import java.io.UncheckedIOException;
import java.time.Clock;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** Files, folders and globs that a streaming run watches. */
public final class FollowedInput implements Input {
  private final WatchedPaths paths;

  private final List<String> ignored;
  private final List<OffsetUpdate> initialOffsets;

  /**
   * Refuses inputs that cannot be watched.
   *
   * @param again whether to ignore the stored offsets and ingest everything again
   */
  public FollowedInput(
      List<String> inputs,
      String store,
      Decoding decoding,
      Collection<InputOffset> storedOffsets,
      boolean again) {
    this.paths = WatchedPaths.of(inputs, store, decoding);

    this.ignored =
        storedOffsets.stream()
            .filter(offset -> again && FileOffsets.isOfFile(offset))
            .map(InputOffset::input)
            .toList();
    FileOffsets offsets = new FileOffsets(again ? storedOffsets : List.of());
    this.initialOffsets =
        offsets.removalOf(
            offsets.heads().stream().flatMap(head -> offsets.repeated(head).stream()).toList());
  }

  @Override
  public void sample(Sampling sampling) {
    List<ListedFile> chosen =
        Sampler.choose(
            paths.list().files().stream()
                .sorted(Comparator.comparing(ListedFile::modified))
                .toList());
    for (ListedFile listed : chosen) {
      try (ChunkReader reader = openAtStart(listed.file().with(paths.decoding()).measured())) {
        new Sampler(sampling.share(chosen.size())).addFirst(reader);
      } catch (RefusedException | ConflictException | UncheckedIOException e) {
        // It may be half written. The job tries again, and reports a failure that persists.
      }
    }
  }

  private static ChunkReader openAtStart(InputFile file) {

    return new ChunkReader(file, file.dialect(), FileOffsets.NO_OFFSET, !file.isCompressed());
  }

  @Override
  public List<OffsetUpdate> initialOffsets() {
    return initialOffsets;
  }

  /** The source has parallelism 1, so that two readers cannot ingest a file and its copy. */
  @Override
  public SingleOutputStreamOperator<Piece> read(
      StreamExecutionEnvironment flink, String uidPrefix) {
    return sourceOf(paths, ignored).addTo(flink, "follow files", uidPrefix + "follow-files");
  }

  @Override
  public DataStream<Piece> distribute(DataStream<Piece> pieces, boolean inOrder) {
    return inOrder
        ? pieces.partitionCustom(
            (head, routers) -> Math.floorMod(head.hashCode(), routers), FollowedInput::headOf)
        : pieces.rebalance();
  }

  /** The head stays the same when a file is renamed, compressed or grows. */
  private static String headOf(Piece piece) {
    return piece instanceof Chunk chunk ? FileOffsets.headIn(chunk.reached()) : "";
  }

  private static ContinuousSource sourceOf(WatchedPaths paths, List<String> ignored) {
    return new ContinuousSource(
        new FollowPosition(ignored),
        position ->
            new Follower(
                paths,
                Store.at(paths.store()).inputOffsets().values(),
                position.ignored(),
                Clock.systemUTC()));
  }
}
