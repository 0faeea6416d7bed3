package io.shardline.benchmarks;

import io.shardline.storage.Storage;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;

/** Counts the rounds of requests to a storage that follow one another. */
final class CountingStorage implements Storage {
  private final Storage storage;

  private final LongAdder rounds = new LongAdder();

  /** Whether this thread makes one of the requests of a round that has been counted. */
  private final ThreadLocal<Boolean> inRound = ThreadLocal.withInitial(() -> false);

  CountingStorage(Storage storage) {
    this.storage = storage;
  }

  long rounds() {
    return rounds.sum();
  }

  @Override
  public Optional<byte[]> read(String path) {
    count();
    return storage.read(path);
  }

  @Override
  public byte[] read(String path, long offset, int length) {
    count();
    return storage.read(path, offset, length);
  }

  @Override
  public <A, B> List<B> together(List<A> items, Function<A, B> request) {
    rounds.add((items.size() + REQUESTS_AT_ONCE - 1) / REQUESTS_AT_ONCE);
    return storage.together(
        items,
        item -> {
          inRound.set(true);
          try {
            return request.apply(item);
          } finally {
            inRound.remove();
          }
        });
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
    count();
    return storage.size(path);
  }

  @Override
  public List<String> list(String folder) {
    count();
    return storage.list(folder);
  }

  @Override
  public List<String> listAfter(String folder, String name) {
    count();
    return storage.listAfter(folder, name);
  }

  @Override
  public boolean isRemote() {
    return storage.isRemote();
  }

  @Override
  public void delete(String path) {
    storage.delete(path);
  }

  private void count() {
    if (!inRound.get()) {
      rounds.increment();
    }
  }
}
