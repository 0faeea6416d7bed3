package io.shardline.read;

import io.shardline.storage.Storage;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Supplier;

/**
 * A folder that does something else before each operation, and after those that may have been
 * carried out although they fail.
 */
record InterruptedStorage(Storage real, Runnable interruption) implements Storage {
  @Override
  public String locate(String path) {
    return real.locate(path);
  }

  @Override
  public boolean createIfAbsent(String path, byte[] content) {
    boolean created = after(() -> real.createIfAbsent(path, content));
    interruption.run();
    return created;
  }

  @Override
  public void replace(String path, byte[] content) {
    interruption.run();
    real.replace(path, content);
  }

  @Override
  public OutputStream create(String path) {
    return after(() -> real.create(path));
  }

  @Override
  public Optional<byte[]> read(String path) {
    return after(() -> real.read(path));
  }

  @Override
  public byte[] read(String path, long offset, int length) {
    return after(() -> real.read(path, offset, length));
  }

  @Override
  public OptionalLong size(String path) {
    return after(() -> real.size(path));
  }

  @Override
  public List<String> list(String folder) {
    return after(() -> real.list(folder));
  }

  @Override
  public void delete(String path) {
    interruption.run();
    real.delete(path);
  }

  private <T> T after(Supplier<T> operation) {
    interruption.run();
    return operation.get();
  }
}
