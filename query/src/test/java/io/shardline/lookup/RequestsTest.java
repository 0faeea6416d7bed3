package io.shardline.lookup;

import static io.shardline.testing.LogRecord.at;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shardline.failure.DamagedStoreException;
import io.shardline.predicate.Condition;
import io.shardline.scan.Outcome;
import io.shardline.scan.Scan;
import io.shardline.storage.Storage;
import io.shardline.store.Store;
import io.shardline.testing.ForwardingStorage;
import io.shardline.testing.TestStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a look-up asks of its storage. */
class RequestsTest {
  @TempDir Path folder;

  @Test
  void aNewProcessNeedsEightRoundsWithManyCommitsManifestsAndFiles() {
    TestStore store = new TestStore(folder, 1, List.of("trace"));
    // Three snapshots leave two manifests, and 20 commits follow them.
    for (int commit = 0; commit < 116; commit++) {
      store.write(
          at(commit, "trace", "a"), at(commit, "trace", "m" + commit), at(commit, "trace", "z"));
    }
    Remote remote = new Remote(store.store().storage());

    Outcome outcome = find(remote, "m40");

    assertThat(store.store().snapshot().manifests()).hasSize(2);
    assertThat(outcome.plan().files()).hasSizeGreaterThan(64);
    assertThat(outcome.rows()).isEqualTo(1);
    assertThat(remote.rounds).isEqualTo(8);
  }

  @Test
  void eachFileIsOpenedOnceAndClosedAlsoIfAnotherIsDamaged() throws IOException {
    TestStore store = new TestStore(folder, 1, List.of("trace"));
    for (int commit = 0; commit < 3; commit++) {
      store.write(at(commit, "trace", "a"));
    }
    List<String> opened = new ArrayList<>();
    List<String> closed = new ArrayList<>();
    Storage watched =
        new ForwardingStorage(store.store().storage()) {
          @Override
          public OpenFile openForReading(String path) {
            opened.add(path);
            OpenFile file = super.openForReading(path);
            return new OpenFile() {
              @Override
              public byte[] read(long offset, int length) {
                return file.read(offset, length);
              }

              @Override
              public void close() {
                closed.add(path);
              }
            };
          }
        };

    assertThat(find(watched, "a").rows()).isEqualTo(3);
    assertThat(opened).hasSize(3).doesNotHaveDuplicates().isEqualTo(closed);

    Path second = folder.resolve(opened.get(1));
    byte[] bytes = Files.readAllBytes(second);
    Arrays.fill(bytes, 4, 60, (byte) 0);
    Files.write(second, bytes);
    assertThatThrownBy(() -> find(watched, "a")).isInstanceOf(DamagedStoreException.class);
    assertThat(opened).hasSize(5).isEqualTo(closed);
  }

  private static Outcome find(Storage storage, String trace) {
    return new Lookup(new Store(storage, Clock.systemUTC()))
        .find(Condition.equal("trace", trace), Scan.NO_LIMIT, match -> {});
  }

  /** Counts the requests that follow one another. */
  private static final class Remote extends ForwardingStorage {
    int rounds;

    Remote(Storage storage) {
      super(storage);
    }

    @Override
    public boolean isRemote() {
      return true;
    }

    @Override
    public <A, B> List<B> together(List<A> items, Function<A, B> request) {
      int before = rounds;
      List<B> answers = super.together(items, request);
      rounds = before + (items.size() + REQUESTS_AT_ONCE - 1) / REQUESTS_AT_ONCE;
      return answers;
    }

    @Override
    public Optional<byte[]> read(String path) {
      rounds++;
      return super.read(path);
    }

    @Override
    public byte[] read(String path, long offset, int length) {
      rounds++;
      return super.read(path, offset, length);
    }

    @Override
    public OptionalLong size(String path) {
      rounds++;
      return super.size(path);
    }

    @Override
    public List<String> list(String folder) {
      rounds++;
      return super.list(folder);
    }
  }
}
