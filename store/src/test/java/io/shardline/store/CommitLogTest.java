package io.shardline.store;

import static io.shardline.storage.TestFolder.outage;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shardline.avro.Codecs;
import io.shardline.commit.Append;
import io.shardline.commit.Committable;
import io.shardline.commit.OffsetUpdate;
import io.shardline.commit.WriterState;
import io.shardline.failure.DamagedStoreException;
import io.shardline.failure.UnknownOutcomeException;
import io.shardline.log.Commit;
import io.shardline.log.CommittedOffset;
import io.shardline.log.InputOffset;
import io.shardline.log.Journal;
import io.shardline.log.Load;
import io.shardline.log.Snapshot;
import io.shardline.log.WriterStamp;
import io.shardline.manifest.DataFile;
import io.shardline.manifest.Manifest;
import io.shardline.manifest.ShardTotals;
import io.shardline.storage.IoFailures;
import io.shardline.storage.Storage;
import io.shardline.storage.TestFolder;
import java.io.IOException;
import java.io.SyncFailedException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CommitLogTest extends StoreFixture {
  @Test
  void openingReadsOneSnapshotAndABoundedDelta() {
    filled(5 * INTERVAL);
    List<String> read = new ArrayList<>();
    Store store =
        open(
            new TestFolder(folder) {
              @Override
              public Optional<byte[]> read(String path) {
                read.add(path);
                return super.read(path);
              }
            });
    assertThat(store.snapshot().total(ShardTotals::rows)).isEqualTo(5L * INTERVAL);
    assertThat(read).hasSizeLessThan(INTERVAL + 8).noneMatch(path -> path.contains("manifests"));
  }

  @Test
  void onlyTheManifestsOfTheLatestSnapshotStayInMemory() {
    Store reader = filled(INTERVAL + 1);
    Manifest replaced = reader.snapshot().manifests().get(0);
    List<DataFile> entries = reader.files(replaced);
    assertThat(reader.files(replaced)).isSameAs(entries);

    fill(open(), "later", 3 * INTERVAL);
    // The first call reads the commits. The second sees a long delta, and loads the new snapshot.
    reader.snapshot();

    assertThat(reader.snapshot().manifests()).doesNotContain(replaced);
    assertThat(reader.files(replaced)).isNotSameAs(entries).isEqualTo(entries);
  }

  @Test
  void createThatWasWrittenButReportedAsFailedCountsOnce() {
    filled(1);
    Store store =
        open(
            new TestFolder(folder) {
              @Override
              public boolean createIfAbsent(String path, byte[] content) {
                super.createIfAbsent(path, content);
                throw outage();
              }
            });
    store.reshard(definition -> definition.table().rerange(4, definition.policy()));
    assertThat(open().snapshot().commit()).isEqualTo(1);
  }

  @Test
  void failedCreateIsNotMistakenForARivalsCommitOfThatNumber() {
    Store store =
        open(
            new TestFolder(folder) {
              @Override
              public boolean createIfAbsent(String path, byte[] content) {
                if (path.equals(StorePaths.commit(0))) {
                  filled(1);
                  throw outage();
                }
                return super.createIfAbsent(path, content);
              }
            });
    store.append(rows("writer", 1, 0, 1));
    assertThat(committedFiles()).containsExactly("filler-1", "writer-1");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void outcomeThatCannotBeReadBackIsUnknownAndSafeToRepeat(boolean written) {
    filled(1);
    Store store =
        open(
            new TestFolder(folder) {
              private boolean away;

              @Override
              public boolean createIfAbsent(String path, byte[] content) {
                away = true;
                if (written) {
                  super.createIfAbsent(path, content);
                }
                throw outage();
              }

              @Override
              public Optional<byte[]> read(String path) {
                if (away) {
                  throw outage();
                }
                return super.read(path);
              }
            });
    Append append = rows("writer", 1, 0, 1);
    assertThatThrownBy(() -> store.append(append))
        .isInstanceOf(UnknownOutcomeException.class)
        .hasMessageContaining(StorePaths.commit(1));
    assertThat(committedFiles()).hasSize(written ? 2 : 1);
    open().append(append);
    assertThat(committedFiles()).containsExactly("filler-1", "writer-1");
  }

  @Test
  void commitWhoseFolderCouldNotBeSyncedIsNotCalledDurable() {
    filled(1);
    Store store =
        open(
            new TestFolder(folder) {
              @Override
              public boolean createIfAbsent(String path, byte[] content) {
                super.createIfAbsent(path, content);
                throw new UncheckedIOException(new SyncFailedException("Input/output error"));
              }
            });

    assertThatThrownBy(() -> store.append(rows("writer", 1, 0, 1)))
        .isInstanceOf(UnknownOutcomeException.class);
  }

  @Test
  void commitThatWasCertainlyNotWrittenIsNotCalledUnknown() {
    filled(1);
    Store store =
        open(
            new TestFolder(folder) {
              @Override
              public boolean createIfAbsent(String path, byte[] content) {
                throw IoFailures.notWritten(outage());
              }
            });

    assertThatThrownBy(() -> store.append(rows("writer", 1, 0, 1)))
        .isInstanceOf(UncheckedIOException.class)
        .hasMessageNotContaining("may");
  }

  @Test
  @Timeout(60)
  void aStalledListingHoldsUpNoOtherThreadAndDoesNotTurnTheCacheBack() throws Exception {
    filled(1);
    AtomicBoolean stallNext = new AtomicBoolean();
    CompletableFuture<Void> stalled = new CompletableFuture<>();
    Semaphore released = new Semaphore(0);
    Store store =
        open(
            new TestFolder(folder) {
              @Override
              public List<String> list(String path) {
                List<String> names = super.list(path);
                if (stallNext.getAndSet(false)) {
                  stalled.complete(null);
                  released.acquireUninterruptibly();
                }
                return names;
              }

              @Override
              public boolean isRemote() {
                return true;
              }
            });
    store.snapshot();
    stallNext.set(true);
    CompletableFuture<Snapshot> slow = CompletableFuture.supplyAsync(store::snapshot);
    stalled.get();

    try {
      CompletableFuture.runAsync(() -> fill(store, "fast", 2), task -> new Thread(task).start())
          .get();
    } finally {
      released.release();
    }

    assertThat(slow.get().commit()).isZero();
    assertThat(store.snapshot().commit()).isEqualTo(2);
  }

  @Test
  void supersededInputOffsetsAreNotCarriedForEver() {
    int inputs = 2500;
    Store store = filled(1);
    StreamWriter job = StreamWriter.start(store, WriterState.initial("job"), List.of());
    for (int round = 1; round <= 6; round++) {
      long position = round;
      job.prepare(
          round,
          Committable.ofOffsetUpdates(
              IntStream.range(0, inputs)
                  .mapToObj(
                      input ->
                          new OffsetUpdate(
                              position - 1, new InputOffset("partition" + input, position, 0)))
                  .toList()));
      job.commitThrough(round);
      fill(store, "filler" + round, INTERVAL);
    }

    Snapshot snapshot = open().snapshot();
    assertThat(offsetsInJournals(store).stream().mapToInt(count -> count).sum()).isEqualTo(inputs);
    assertThat(open().journal(snapshot).inputOffsets().values())
        .hasSize(inputs)
        .allMatch(inputOffset -> inputOffset.position() == 6);
  }

  @Test
  void removedInputOffsetStaysHiddenUntilItLeavesTheOldestJournal() {
    List<InputOffset> inputOffsets =
        IntStream.range(0, 100).mapToObj(n -> new InputOffset("file" + n, 7, 0)).toList();
    Store store = filled(1);
    commitAndFold(store, "taking", inputOffsets.stream().map(OffsetUpdate::creating).toList());

    commitAndFold(store, "one", List.of(OffsetUpdate.removing(inputOffsets.get(0))));
    assertThat(store.snapshot().journals()).hasSize(2);
    assertThat(store.inputOffsetsOf(store.snapshot()).apply("file0")).isEmpty();
    assertThat(store.journal(store.snapshot()).inputOffsets()).hasSize(99);

    commitAndFold(
        store, "most", inputOffsets.stream().limit(90).map(OffsetUpdate::removing).toList());
    assertThat(offsetsInJournals(store)).containsExactly(10);
    assertThat(store.journal(store.snapshot()).inputOffsets().values())
        .containsExactlyInAnyOrderElementsOf(inputOffsets.subList(90, 100));
  }

  @Test
  void theOldestLoadsAreForgottenOnceTheirOffsetsAreTooMany() {
    List<Load.OffsetChange> half =
        Collections.nCopies(
            Load.MOST_OFFSETS_KEPT / 2,
            new Load.OffsetChange(CommittedOffset.absent("file"), new InputOffset("file", 1, 0)));
    List<Journal> journals =
        LongStream.range(0, 3)
            .mapToObj(commit -> new Load(commit, 0, "writer", 1, 0, List.of(), 0, half))
            .map(
                load ->
                    new Journal(
                        List.of(),
                        List.of(),
                        List.of(),
                        Map.of(),
                        List.of(),
                        List.of(load),
                        List.of()))
            .toList();

    assertThat(Journal.concat(journals).loads()).extracting(Load::commit).containsExactly(1L, 2L);
  }

  private static List<Integer> offsetsInJournals(Store store) {
    Manifests files = new Manifests(store.storage());
    return store.snapshot().journals().stream()
        .map(journal -> files.load(journal).offsets().size())
        .toList();
  }

  private void commitAndFold(Store store, String writer, List<OffsetUpdate> offsetUpdates) {
    store.append(append(WriterStamp.once(writer), Committable.ofOffsetUpdates(offsetUpdates)));
    fill(store, "after-" + writer, INTERVAL);
  }

  @Test
  void commitStandsWhenItsSnapshotCannotBeWritten() {
    fill(
        open(
            new TestFolder(folder) {
              @Override
              public boolean createIfAbsent(String path, byte[] content) {
                if (path.equals(StorePaths.snapshot(INTERVAL))) {
                  throw outage();
                }
                return super.createIfAbsent(path, content);
              }
            }),
        "writer",
        INTERVAL + 2);
    assertThat(committedFiles()).hasSize(INTERVAL + 2);
  }

  @Test
  void slowWriterThatTakesATrimmedNumberCommitsAgainAboveTheFloor() {
    filled(1);
    Store slow =
        open(
            new TestFolder(folder) {
              @Override
              public boolean createIfAbsent(String path, byte[] content) {
                if (path.equals(StorePaths.commit(1))) {
                  fill(open(), "fast", INTERVAL + 2);
                  trimTo(INTERVAL);
                }
                return super.createIfAbsent(path, content);
              }
            });
    slow.append(rows("slow", 1, 0, 1));
    assertThat(committedFiles()).hasSize(INTERVAL + 4).endsWith("slow-1");
  }

  @Test
  void laggingReaderGoesOnFromTheFloorAndIgnoresAStrayCommitBelowIt() throws IOException {
    Store reader = filled(1);
    Commit stray =
        rows("stray", 1, 0, 1)
            .after(
                reader.snapshot(), input -> Optional.empty(), (files, definition) -> files, () -> 0)
            .orElseThrow();
    fill(open(), "fast", INTERVAL + 2);
    trimTo(INTERVAL);
    Files.write(folder.resolve(StorePaths.commit(1)), Codecs.COMMIT.encode(stray));
    assertThat(reader.files(reader.snapshot()))
        .map(DataFile::path)
        .hasSize(INTERVAL + 3)
        .doesNotContain("stray-1");
  }

  @Test
  void trimmedStoreOpensWithoutAUsableHint() throws IOException {
    filled(INTERVAL + 2);
    trimTo(INTERVAL);
    Files.writeString(folder.resolve(StorePaths.LATEST_SNAPSHOT), "garbage");
    assertThat(committedFiles()).hasSize(INTERVAL + 2);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 2})
  void missingCommitIsNamedAndDoesNotPassForTheEnd(int number) throws IOException {
    filled(4);
    Files.delete(folder.resolve(StorePaths.commit(number)));
    assertDamaged(StorePaths.commit(number), "is missing");
  }

  @Test
  void severalMissingCommitsDoNotPassForTheEnd() throws IOException {
    filled(8);
    for (int number = 2; number <= 6; number++) {
      Files.delete(folder.resolve(StorePaths.commit(number)));
    }
    assertDamaged(StorePaths.commit(2), "is missing");
  }

  @Test
  void cutCommitIsNamed() throws IOException {
    filled(3);
    cut(StorePaths.commit(2));
    assertDamaged(StorePaths.commit(2), "is cut");
  }

  @Test
  void cutSnapshotIsNamed() throws IOException {
    filled(INTERVAL + 1);
    cut(StorePaths.snapshot(INTERVAL));
    assertDamaged(StorePaths.snapshot(INTERVAL), "is cut");
  }

  @Test
  void missingManifestIsNamed() throws IOException {
    String manifest = filled(INTERVAL + 1).snapshot().manifests().get(0).path();
    Files.delete(folder.resolve(manifest));
    assertDamaged(manifest, "is missing");
  }

  @Test
  void commitUnderAnotherNumberIsNamed() throws IOException {
    filled(2);
    Files.copy(folder.resolve(StorePaths.commit(1)), folder.resolve(StorePaths.commit(2)));
    assertDamaged(StorePaths.commit(2), "holds commit 1");
  }

  private void trimTo(int floor) {
    Storage storage = open().storage();
    storage.createIfAbsent(StorePaths.floor(floor), new byte[0]);
    IntStream.range(0, floor).forEach(number -> storage.delete(StorePaths.commit(number)));
  }

  private void cut(String path) throws IOException {
    byte[] bytes = Files.readAllBytes(folder.resolve(path));
    Files.write(folder.resolve(path), Arrays.copyOf(bytes, bytes.length - 20));
  }

  private void assertDamaged(String path, String problem) {
    assertThatThrownBy(this::committedFiles)
        .isInstanceOf(DamagedStoreException.class)
        .hasMessageContaining(folder.resolve(path) + " " + problem);
  }
}
