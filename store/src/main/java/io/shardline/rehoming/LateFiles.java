package io.shardline.rehoming;

import io.shardline.commit.Committable;
import io.shardline.commit.Rehoming;
import io.shardline.definition.Definition;
import io.shardline.layout.Shard;
import io.shardline.layout.Successors;
import io.shardline.manifest.WrittenFile;
import io.shardline.storage.IoFailures;
import io.shardline.storage.Storage;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Rehomes the files of one committable, for all attempts to commit it. If a shard's rows can all go
 * to one successor, only their entries change. Otherwise they are numbered anew, and so rewritten.
 *
 * <p>It always starts from the writer's own files and never changes them, so it can be repeated
 * after a lost race or a failover. Not thread-safe.
 */
public final class LateFiles implements Rehoming {
  private record Move(int shard, Successors successors) {}

  private final Storage storage;
  private final IntFunction<String> paths;
  private final List<WrittenFile> all;
  private final Map<Move, List<WrittenFile>> done = new HashMap<>();
  private @Nullable Boolean lacksHashKeys;

  /** The function names a new file of a shard, so that it is swept as the committable's own are. */
  public LateFiles(Storage storage, IntFunction<String> paths, Committable committable) {
    this.storage = storage;
    this.paths = paths;
    this.all = committable.files();
  }

  @Override
  public List<WrittenFile> rehome(List<WrittenFile> files, Definition definition) {
    FileDivider divider = new FileDivider(storage, definition, paths);
    int shard = files.get(0).partition().shard();
    try {
      return done.computeIfAbsent(
          new Move(shard, definition.table().successors(shard)),
          move -> lacksHashKeys(divider) ? files : move(files, move.successors(), divider));
    } catch (UncheckedIOException e) {
      // Another attempt may have made this commit, and a sweep followed. The commit loop finds out.
      throw IoFailures.missingFile(e).<RuntimeException>map(IoFailures::missing).orElse(e);
    }
  }

  private static List<WrittenFile> move(
      List<WrittenFile> files, Successors successors, FileDivider divider) {
    Renumbering renumbering = new Renumbering(files, successors, divider);
    List<Shard> receivers = renumbering.receivers();
    if (receivers.size() == 1) {
      return files.stream().map(file -> file.inShard(receivers.get(0).id())).toList();
    }
    return files.stream()
        .flatMap(
            file -> divider.divide(file, renumbering.destinationsOf(file), successors).stream())
        .toList();
  }

  /**
   * Release 1.0.0 kept no hash keys, so a committable that is restored from it stays where it was
   * written. One release wrote all of its files.
   */
  private boolean lacksHashKeys(FileDivider divider) {
    if (lacksHashKeys == null) {
      lacksHashKeys =
          all.stream()
              .filter(WrittenFile::hashKeyed)
              .limit(1)
              .anyMatch(file -> !divider.hasHashKeys(file));
    }
    return lacksHashKeys;
  }
}
