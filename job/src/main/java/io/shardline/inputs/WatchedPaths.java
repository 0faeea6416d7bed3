package io.shardline.inputs;

import static java.util.Objects.requireNonNullElse;

import io.shardline.failure.RefusedException;
import io.shardline.formats.Decoding;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The files, folders and globs that are followed, as absolute paths.
 *
 * @param store whose own files are never input
 */
record WatchedPaths(List<String> inputs, String store, Decoding decoding) implements Serializable {
  /**
   * A file as it was listed.
   *
   * @param key stays the same when the file is renamed
   */
  record Entry(InputFile file, Object key, long size, FileTime modified) {
    /** Nothing if the file has gone. */
    static Optional<Entry> of(InputFile file) {
      try {
        BasicFileAttributes stat = Files.readAttributes(file.path(), BasicFileAttributes.class);
        Object key = requireNonNullElse(stat.fileKey(), file.path());
        return Optional.of(new Entry(file, key, stat.size(), stat.lastModifiedTime()));
      } catch (NoSuchFileException e) {
        return Optional.empty();
      } catch (IOException e) {
        throw file.failure(e);
      }
    }

    boolean isStillAtItsPath() {
      return of(file).filter(now -> now.key.equals(key)).isPresent();
    }

    boolean isUnchangedSince(Entry earlier) {
      return size == earlier.size && modified.equals(earlier.modified);
    }
  }

  /** A glob need not match yet; a file or a folder must be there. */
  static WatchedPaths of(List<String> inputs, String store, Decoding decoding) {
    for (String input : inputs) {
      Path path = Path.of(input);
      boolean watchable = Files.isRegularFile(path) || Files.isDirectory(path);
      if (input.equals("-") || (Files.exists(path) && !watchable)) {
        throw new RefusedException(
            "--follow watches files, folders and globs, and '" + input + "' is a pipe.");
      }
      if (input.isEmpty() || !watchable) {
        InputFinder.checkIsGlob(input);
      }
    }
    return new WatchedPaths(
        inputs.stream().map(input -> Path.of(input).toAbsolutePath().toString()).toList(),
        store,
        decoding);
  }

  /** The files that are there now, oldest first, which puts a rotated file before its successor. */
  List<Entry> list() {
    Map<Object, Entry> entries = new LinkedHashMap<>();
    for (String input : inputs) {
      for (InputFile file : InputFinder.present(input, Path.of(store))) {
        Entry.of(file.with(decoding)).ifPresent(entry -> entries.putIfAbsent(entry.key(), entry));
      }
    }
    return entries.values().stream().sorted(Comparator.comparing(Entry::modified)).toList();
  }
}
