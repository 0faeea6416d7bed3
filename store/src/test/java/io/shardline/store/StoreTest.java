package io.shardline.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shardline.commit.Append;
import io.shardline.commit.Committable;
import io.shardline.commit.OffsetUpdate;
import io.shardline.failure.ConflictException;
import io.shardline.failure.RefusedException;
import io.shardline.layout.Resharding;
import io.shardline.log.InputOffset;
import io.shardline.log.ShardTraffic;
import io.shardline.log.WriterIds;
import io.shardline.log.WriterStamp;
import io.shardline.manifest.Reject;
import io.shardline.manifest.RejectFile;
import io.shardline.primitives.Slice;
import io.shardline.request.StoreRequest;
import io.shardline.storage.Staged;
import io.shardline.storage.TestFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StoreTest extends StoreFixture {
  @Test
  void folderWithoutAStoreIsRefusedAndLeftAlone() {
    assertThatThrownBy(() -> open().snapshot())
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining("no store at " + folder);
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void storeIsNotCreatedAmongOtherFiles() throws IOException {
    Files.writeString(folder.resolve("notes.txt"), "mine");
    assertThatThrownBy(() -> open().create(CREATION))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining("holds other files");
  }

  @ParameterizedTest
  @ValueSource(strings = {"log/1", "rejects/notes.txt", "data/db.bin", "data/shard-0/mine.parquet"})
  void someoneElsesFileKeepsAStoreFromBeingMadeAndOutlivesItsDrop(String path) {
    open().storage().replace(path, new byte[0]);
    assertThatThrownBy(() -> open().create(CREATION)).hasMessageContaining("holds other files");
    filled(INTERVAL + 2);
    new Sweep(open()).run(Duration.ZERO);
    open().folder().drop();
    assertThat(folder.resolve(path)).exists();
    assertThat(open().find()).isEmpty();
  }

  @Test
  void theFilesOfAStoreThatLostItsLogAreNeverSwept() {
    List<Path> old = leaveFiles(WriterStamp.once(WriterIds.of(0, 7)));
    open().create(CREATION);
    assertThat(new Sweep(open()).run(Duration.ZERO)).isZero();
    assertThat(old).allMatch(Files::exists);

    open().storage().delete(StorePaths.commit(0));
    leaveFiles(new WriterStamp("streaming", 1, 2, 0));
    assertThatThrownBy(() -> open().create(CREATION)).hasMessageContaining("has lost its log");
  }

  @Test
  void dropTakesWhatAKilledJobLeftOfADroppedStore() {
    leaveFiles(new WriterStamp("streaming", 1, 2, 0));
    assertThatThrownBy(() -> open().create(CREATION)).hasMessageContaining("shardline drop");

    open().folder().drop();

    assertThat(folder).doesNotExist();
  }

  @Test
  void dropAlsoTakesWhatAJobAddsMeanwhile() {
    Store job = filled(1);
    new StoreFolder(
            new TestFolder(folder) {
              @Override
              public void delete(String path) {
                if (path.equals(StorePaths.commit(0))) {
                  leaveFiles(new WriterStamp("filler", 0, 2, 0));
                  job.append(rows("filler", 2, 0, 1));
                }
                super.delete(path);
              }
            })
        .drop();

    assertThat(folder).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, INTERVAL + 1})
  void aProcessThatOutlivesADropDoesNotTakeTheNewStoreForItsOwn(int newCommits) {
    Store stale = filled(2);
    open().folder().drop();
    open().create(StoreRequest.keyedBy("trace_id").creation("another", List.of()));
    IntStream.range(0, newCommits)
        .forEach(commit -> open().reshard(now -> now.table().rerange(8, now.policy())));
    assertThatThrownBy(() -> stale.append(rows("filler", 3, 0, 1)))
        .isInstanceOf(ConflictException.class)
        .hasMessageContaining("created anew");
    assertThat(committedFiles()).isEmpty();
  }

  @Test
  void storeIsCreatedOnlyOnce() {
    open().create(CREATION);
    assertThatThrownBy(() -> open().create(CREATION))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining("already");
  }

  @Test
  void changeThatLosesARaceIsValidatedAgain() {
    Store store = filled(1);
    assertThatThrownBy(
            () ->
                store.reshard(
                    definition -> {
                      Resharding merge = definition.table().merge(0);
                      open().reshard(rival -> rival.table().split(List.of(0), 2));
                      return merge;
                    }))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining("Shard 0 is readonly");
    assertThat(open().snapshot().definition().writableShards()).isEqualTo(9);
  }

  @Test
  void inputOffsetsAndWritersOutliveSnapshots() {
    InputOffset inputOffset = new InputOffset("input", 100, 7);
    Append first = append(WriterStamp.once("first"), upTo(0, inputOffset));
    open().append(first);
    long last = filled(2 * INTERVAL).snapshot().commit();
    open().append(first);
    assertThat(open().snapshot().commit()).isEqualTo(last);
    assertThatThrownBy(() -> open().append(append(WriterStamp.once("rival"), upTo(0, inputOffset))))
        .isInstanceOf(ConflictException.class);
    InputOffset further = new InputOffset("input", 200, 8);
    open().append(append(WriterStamp.once("next"), upTo(100, further)));
    assertThat(open().journal(open().snapshot()).inputOffsets().values()).containsExactly(further);
  }

  @Test
  void rejectsComeBackVerbatimAndInOrderAcrossFiles() {
    Store store = open();
    WriterStamp writer = WriterStamp.once("writer");
    List<Reject> rejects =
        IntStream.range(0, 5)
            .mapToObj(
                line ->
                    new Reject(
                        "app.log", null, line, "no JSON", Slice.of("x".repeat(1 << 20) + line)))
            .toList();
    List<RejectFile> files = new ArrayList<>();
    RejectBuffer buffer =
        new RejectBuffer(
            store.storage(), new FileNames(writer.id(), writer.sequence()), files::add);
    rejects.forEach(buffer::add);
    buffer.flush();
    store.append(append(writer, new Committable(List.of(), files, List.of(), ShardTraffic.NONE)));
    List<Reject> read = new ArrayList<>();
    open().forEachReject(store.snapshot(), read::add);
    assertThat(files).hasSizeGreaterThan(1);
    assertThat(read).isEqualTo(rejects);
  }

  @Test
  void discardDeletesOnlyTheFilesOfTheCommitThatWasNotMade() {
    Store store = filled(1);
    WriterStamp made = new WriterStamp("filler", 0, 1, 0);
    WriterStamp failed = new WriterStamp("filler", 0, 2, 0);
    List<Path> kept =
        Stream.of(made, new WriterStamp("filler", 0, 20, 0), new WriterStamp("other", 0, 2, 0))
            .flatMap(writer -> leaveFiles(writer).stream())
            .toList();
    List<Path> discarded = leaveFiles(failed);
    assertThat(store.discard(made)).isFalse();
    assertThat(store.discard(failed)).isTrue();
    assertThat(kept).allMatch(Files::exists);
    assertThat(discarded).noneMatch(Files::exists);
  }

  @Test
  void discardedFirstRunLeavesNoTrace() {
    leaveFiles(WriterStamp.once("writer"));
    assertThat(open().discard(WriterStamp.once("writer"))).isTrue();
    assertThat(folder).doesNotExist();
  }

  private List<Path> leaveFiles(WriterStamp writer) {
    FileNames names = new FileNames(writer.id(), writer.sequence());
    List<String> paths = List.of(names.nextDataFile(3), names.nextRejectFile());
    paths.forEach(path -> open().storage().createIfAbsent(path, new byte[0]));
    return paths.stream().map(folder::resolve).toList();
  }

  private static Committable upTo(long from, InputOffset inputOffset) {
    return Committable.ofOffsetUpdates(List.of(new OffsetUpdate(from, inputOffset)));
  }

  @Test
  void anIdleReadMeterDeletesTheTemporaryFileOfAKilledServer() throws IOException {
    Store store = filled(1);
    Path left =
        Files.createFile(
            Files.createDirectory(folder.resolve(StorePaths.READS)).resolve(Staged.newName()));
    Files.setLastModifiedTime(left, FileTime.from(Instant.EPOCH));

    new ReadMeter(store).publish();

    assertThat(left).doesNotExist();
  }
}
