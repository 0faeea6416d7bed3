package io.shardline.storage;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import io.shardline.failure.RefusedException;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.stream.Stream;

/** A folder of a POSIX file system. */
final class LocalStorage implements Storage {
  private static final int BUFFER_BYTES = 1 << 16;

  private final Path root;

  LocalStorage(Path root) {
    this.root = root.toAbsolutePath().normalize();
    if (Files.exists(this.root) && !Files.isDirectory(this.root)) {
      throw new RefusedException(
          root + " is a file, and a store is a folder; name the store first.");
    }
  }

  @Override
  public String locate(String path) {
    return root.resolve(path).toString();
  }

  /** A rename would replace a file that appeared meanwhile; a hard link fails instead. */
  @Override
  public boolean createIfAbsent(String path, byte[] content) {
    Path target = root.resolve(path);
    try {
      Path staged = stage(target, content);
      try {
        Files.createLink(target, staged);
      } catch (FileAlreadyExistsException e) {
        return false;
      } finally {
        Files.delete(staged);
      }
      sync(folderOf(target));
      return true;
    } catch (IOException e) {
      throw failure("write", path, e);
    }
  }

  @Override
  public void replace(String path, byte[] content) {
    Path target = root.resolve(path);
    try {
      Files.move(stage(target, content), target, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw failure("write", path, e);
    }
  }

  @Override
  public OutputStream create(String path) {
    try {
      return openDurable(root.resolve(path));
    } catch (IOException e) {
      throw failure("write", path, e);
    }
  }

  @Override
  public Optional<byte[]> read(String path) {
    try {
      return Optional.of(Files.readAllBytes(root.resolve(path)));
    } catch (NoSuchFileException e) {
      return Optional.empty();
    } catch (IOException e) {
      throw failure("read", path, e);
    }
  }

  @Override
  public byte[] read(String path, long offset, int length) {
    ByteBuffer buffer = ByteBuffer.allocate(length);
    try (FileChannel file = FileChannel.open(root.resolve(path), READ)) {
      while (buffer.hasRemaining()) {
        if (file.read(buffer, offset + buffer.position()) < 0) {
          throw IoFailures.endsEarly(locate(path));
        }
      }
      return buffer.array();
    } catch (IOException e) {
      throw failure("read", path, e);
    }
  }

  @Override
  public OptionalLong size(String path) {
    try {
      return OptionalLong.of(Files.size(root.resolve(path)));
    } catch (NoSuchFileException e) {
      return OptionalLong.empty();
    } catch (IOException e) {
      throw failure("read", path, e);
    }
  }

  @Override
  public List<String> list(String folder) {
    try (Stream<Path> entries = Files.list(root.resolve(folder))) {
      return entries.map(entry -> entry.getFileName().toString()).sorted().toList();
    } catch (NoSuchFileException e) {
      return List.of();
    } catch (IOException e) {
      throw failure("list", folder, e);
    }
  }

  @Override
  public void delete(String path) {
    try {
      Files.deleteIfExists(root.resolve(path));
    } catch (DirectoryNotEmptyException e) {
      // Someone else has files in it, so it stays.
    } catch (IOException e) {
      throw failure("delete", path, e);
    }
  }

  private static Path stage(Path target, byte[] content) throws IOException {
    Path staged = target.resolveSibling("." + UUID.randomUUID() + ".tmp");
    try (OutputStream out = openDurable(staged)) {
      out.write(content);
    } catch (IOException e) {
      Files.deleteIfExists(staged);
      throw e;
    }
    return staged;
  }

  private static OutputStream openDurable(Path file) throws IOException {
    makeFolder(folderOf(file));
    FileChannel channel = FileChannel.open(file, CREATE_NEW, WRITE);
    return new BufferedOutputStream(Channels.newOutputStream(channel), BUFFER_BYTES) {
      @Override
      public void close() throws IOException {
        if (channel.isOpen()) {
          try (channel) {
            flush();
            channel.force(true);
          }
          sync(folderOf(file));
        }
      }
    };
  }

  /** A file outlasts a power cut only if each folder on the way to it does. */
  private static void makeFolder(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      makeFolder(folderOf(folder));
      Files.createDirectories(folder);
      sync(folderOf(folder));
    }
  }

  private static void sync(Path folder) throws IOException {
    try (FileChannel channel = FileChannel.open(folder, READ)) {
      channel.force(true);
    }
  }

  private static Path folderOf(Path path) {
    return requireNonNull(path.getParent());
  }

  private UncheckedIOException failure(String action, String path, IOException cause) {
    return IoFailures.of(action, locate(path), cause);
  }
}
