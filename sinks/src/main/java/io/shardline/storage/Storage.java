package io.shardline.storage;

import io.shardline.failure.RefusedException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;

/**
 * Files under one root, by relative paths with forward slashes. Implementations are thread-safe,
 * and fail with {@link UncheckedIOException}.
 */
public interface Storage {
  static Storage at(String location) {
    if (location.matches("[A-Za-z][A-Za-z0-9+.-]+://.*")) {
      for (StorageScheme scheme :
          ServiceLoader.load(StorageScheme.class, Storage.class.getClassLoader())) {
        if (location.startsWith(scheme.scheme() + "://")) {
          return scheme.open(location);
        }
      }
      throw new RefusedException(
          location + " is not a local folder, and a store can only be in one.");
    }
    if (location.isEmpty()) {
      throw new RefusedException("The name of the store is empty.");
    }
    return new LocalStorage(Path.of(location));
  }

  /** The full name of a path, for people and other programs. The empty path is the root. */
  String locate(String path);

  /**
   * Makes the whole file appear at once, durably, unless the path is taken. Of racing calls exactly
   * one returns true. After a failure the file may or may not exist.
   */
  boolean createIfAbsent(String path, byte[] content);

  /** Replaces the whole file at once. */
  void replace(String path, byte[] content);

  /** Starts a file under a name that nobody else uses. It is durable once the stream is closed. */
  OutputStream create(String path);

  Optional<byte[]> read(String path);

  /** Exactly that range; fails if the file is missing or shorter. */
  byte[] read(String path, long offset, int length);

  /** The names directly in a folder; none if there is no such folder. */
  List<String> list(String folder);

  /** Deletes a file, or a folder if it is empty. One that is not there is no failure. */
  void delete(String path);
}
