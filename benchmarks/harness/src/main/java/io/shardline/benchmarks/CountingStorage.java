package io.shardline.benchmarks;

import io.shardline.storage.Storage;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.atomic.LongAdder;

/** Counts the bytes that are read from a storage, whatever they are for. */
final class CountingStorage implements Storage {
  private final Storage storage;
  private final LongAdder bytesRead = new LongAdder();

  CountingStorage(Storage storage) {
    this.storage = storage;
  }

  long bytesRead() {
    return bytesRead.sum();
  }

  @Override
  public Optional<byte[]> read(String path) {
    Optional<byte[]> content = storage.read(path);
    content.ifPresent(bytes -> bytesRead.add(bytes.length));
    return content;
  }

  @Override
  public byte[] read(String path, long offset, int length) {
    bytesRead.add(length);
    return storage.read(path, offset, length);
  }

  @Override
  public String locate(String path) {
    return storage.locate(path);
  }

  @Override
  public boolean createIfAbsent(String path, byte[] content) {
    return storage.createIfAbsent(path, content);
  }

  @Override
  public void replace(String path, byte[] content) {
    storage.replace(path, content);
  }

  @Override
  public OutputStream create(String path) {
    return storage.create(path);
  }

  @Override
  public OptionalLong size(String path) {
    return storage.size(path);
  }

  @Override
  public List<String> list(String folder) {
    return storage.list(folder);
  }

  @Override
  public void delete(String path) {
    storage.delete(path);
  }
}
