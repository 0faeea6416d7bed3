package io.shardline.ingest;

import io.shardline.storage.IoFailures;
import io.shardline.storage.Storage;
import io.shardline.storage.StorageScheme;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.ConcurrentHashMap;

/** Local stores under names that make their storage fail, wherever in this JVM it is opened. */
public final class FaultyScheme implements StorageScheme {
  private static final String PREFIX = "faulty://";
  private static final Map<String, Faults> FAULTS = new ConcurrentHashMap<>();

  enum Step {
    BEFORE_CREATE,
    AFTER_CREATE,
    REPLACE,
    OPEN_FILE,
    CLOSE_FILE,
    READ,
    LIST
  }

  interface Faults {
    void at(Step step) throws IOException;
  }

  /** Returns the name under which the folder has these faults. */
  static String inject(Path folder, Faults faults) {
    FAULTS.put(PREFIX + folder, faults);
    return PREFIX + folder;
  }

  @Override
  public String scheme() {
    return "faulty";
  }

  @Override
  public Storage open(String location) {
    return new FaultyStorage(Storage.at(location.substring(PREFIX.length())), FAULTS.get(location));
  }

  private record FaultyStorage(Storage storage, Faults faults) implements Storage {
    @Override
    public String locate(String path) {
      return PREFIX + storage.locate(path);
    }

    @Override
    public boolean createIfAbsent(String path, byte[] content) {
      pass(Step.BEFORE_CREATE, path);
      boolean created = storage.createIfAbsent(path, content);
      pass(Step.AFTER_CREATE, path);
      return created;
    }

    @Override
    public void replace(String path, byte[] content) {
      pass(Step.REPLACE, path);
      storage.replace(path, content);
    }

    @Override
    public OutputStream create(String path) {
      pass(Step.OPEN_FILE, path);
      return new java.io.BufferedOutputStream(storage.create(path)) {
        @Override
        public void close() throws IOException {
          super.close();
          faults.at(Step.CLOSE_FILE);
        }
      };
    }

    @Override
    public Optional<byte[]> read(String path) {
      pass(Step.READ, path);
      return storage.read(path);
    }

    @Override
    public byte[] read(String path, long offset, int length) {
      pass(Step.READ, path);
      return storage.read(path, offset, length);
    }

    @Override
    public OptionalLong size(String path) {
      pass(Step.READ, path);
      return storage.size(path);
    }

    @Override
    public List<String> list(String folder) {
      pass(Step.LIST, folder);
      return storage.list(folder);
    }

    @Override
    public void delete(String path) {
      storage.delete(path);
    }

    private void pass(Step step, String path) {
      try {
        faults.at(step);
      } catch (IOException e) {
        throw IoFailures.of("use", locate(path), e);
      }
    }
  }
}
