package io.shardline.read;

import io.shardline.storage.Storage;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.ConcurrentHashMap;

/** Notes how much is read of each file. */
final class RecordingStorage implements Storage {
  private final Storage storage;
  private final Map<String, Long> bytesRead = new ConcurrentHashMap<>();

  RecordingStorage(Storage storage) {
    this.storage = storage;
  }

  List<String> filesRead(String folder) {
    return bytesRead.keySet().stream().filter(path -> path.startsWith(folder + "/")).toList();
  }

  long bytesRead(String folder) {
    return filesRead(folder).stream().mapToLong(bytesRead::get).sum();
  }

  @Override
  public Optional<byte[]> read(String path) {
    Optional<byte[]> content = storage.read(path);
    bytesRead.merge(path, content.map(bytes -> (long) bytes.length).orElse(0L), Long::sum);
    return content;
  }

  @Override
  public byte[] read(String path, long offset, int length) {
    bytesRead.merge(path, (long) length, Long::sum);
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
