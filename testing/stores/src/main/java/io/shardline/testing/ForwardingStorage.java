package io.shardline.testing;

import io.shardline.storage.Storage;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * A real storage, for a test to override the operations that it watches or breaks. The default
 * methods are not forwarded, so that every read and delete goes through those operations.
 */
public class ForwardingStorage implements Storage {
  private final Storage real;

  public ForwardingStorage(Storage real) {
    this.real = real;
  }

  @Override
  public String locate(String path) {
    return real.locate(path);
  }

  @Override
  public boolean createIfAbsent(String path, byte[] content) {
    return real.createIfAbsent(path, content);
  }

  @Override
  public void replace(String path, byte[] content) {
    real.replace(path, content);
  }

  @Override
  public OutputStream create(String path) {
    return real.create(path);
  }

  @Override
  public Optional<byte[]> read(String path) {
    return real.read(path);
  }

  @Override
  public byte[] read(String path, long offset, int length) {
    return real.read(path, offset, length);
  }

  @Override
  public OptionalLong size(String path) {
    return real.size(path);
  }

  @Override
  public List<String> list(String folder) {
    return real.list(folder);
  }

  @Override
  public void delete(String path) {
    real.delete(path);
  }
}
