package io.shardline.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shardline.commit.Committable;
import io.shardline.commit.OffsetUpdate;
import io.shardline.commit.WriterState;
import io.shardline.failure.ConflictException;
import io.shardline.log.InputOffset;
import io.shardline.log.ShardTraffic;
import io.shardline.storage.Storage;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class StreamWriterTest extends StoreFixture {
  private static final Duration WEEK = Duration.ofDays(7);

  private Instant now = Instant.parse("2026-01-05T08:00:00Z");
  private Store store;
  private StreamWriter writer;

  @BeforeEach
  void startWriter() {
    InstantSource time = () -> now;
    store = new Store(Storage.at(folder.toString()), time.withZone(ZoneOffset.UTC));
    store.create(CREATION);
    writer = restore(WriterState.initial("job"));
  }

  @Test
  void committableIsCommittedOnlyWhenItsCheckpointOrALaterOneIsComplete() {
    writer.prepare(1, file(1));
    writer.prepare(2, file(2));
    writer.prepare(4, file(4));
    assertThat(committedFiles()).isEmpty();
    writer.commitThrough(2);
    assertThat(committedFiles()).containsExactly("job-1", "job-2");
  }

  @Test
  void restoreCommitsWhatWasPendingOnceHoweverOftenItIsRepeated() {
    writer.prepare(1, file(1));
    WriterState state = writer.prepare(2, file(2));
    writer.commitThrough(1);
    restore(state);
    restore(state);
    assertThat(committedFiles()).containsExactly("job-1", "job-2");
  }

  @Test
  void zombieIsFencedAsSoonAsItsSuccessorStarts() {
    restore(writer.prepare(1, NOTHING));
    writer.prepare(2, file(2));
    assertConflict(() -> writer.commitThrough(2), "started again elsewhere");
    assertThat(committedFiles()).isEmpty();
  }

  @Test
  void staleStateIsRefusedWithTheChoicesAndFencesNobody() {
    WriterState stale = writer.prepare(1, file(1));
    commit(2);
    assertConflict(() -> restore(stale), "newest checkpoint or savepoint", "without state");
    commit(3);
    assertThat(committedFiles()).containsExactly("job-1", "job-2", "job-3");
  }

  @Test
  void stateWhosePendingRowsWereCommittedDifferentlyIsRefused() {
    WriterState before = writer.prepare(1, NOTHING);
    WriterState abandoned = writer.prepare(2, file(2));
    writer = restore(before);
    commit(2);
    assertConflict(() -> restore(abandoned), "double or lose rows");
  }

  @Test
  void idleWriterCommitsOnceADayAndItsSavepointsStayGood() {
    WriterState savepoint = writer.prepare(1, NOTHING);
    long before = store.snapshot().commit();
    for (int hour = 1; hour <= 10 * 24; hour++) {
      now = now.plus(Duration.ofHours(1));
      writer.prepare(1 + hour, NOTHING);
      writer.commitThrough(1 + hour);
    }
    assertThat(store.snapshot().commit()).isEqualTo(before + 10);
    writer = restore(savepoint);
    commit(2);
    assertThat(committedFiles()).containsExactly("job-2");
  }

  @Test
  void writerIsRememberedForSevenDays() {
    WriterState state = writer.prepare(1, file(1));
    now = now.plus(WEEK);
    restore(state);
    assertThat(committedFiles()).containsExactly("job-1");
  }

  @Test
  void writerWhoseLeaseHasExpiredIsFencedAndCannotBeRestored() {
    WriterState state = writer.prepare(1, file(1));
    now = now.plus(WEEK).plusSeconds(1);
    assertConflict(() -> writer.commitThrough(1), "7 days");
    assertConflict(() -> restore(state), "7 days", "without state", "SQL or DataStream job");
    store.append(rows("other", 1, 0, 1));
    assertConflict(() -> restore(state), "7 days");
    assertThat(committedFiles()).containsExactly("other-1");
  }

  @Test
  void openingIsCommittedOnlyAtTheFirstStart() {
    List<OffsetUpdate> initialOffsets =
        List.of(OffsetUpdate.creating(new InputOffset("topic", 5, 0)));
    StreamWriter.start(store, WriterState.initial("new"), initialOffsets);
    StreamWriter.start(store, WriterState.initial("new"), initialOffsets);
    assertThat(store.journal(store.snapshot()).inputOffsets().values())
        .containsExactly(initialOffsets.get(0).to());
    assertConflict(
        () -> StreamWriter.start(store, WriterState.initial("rival"), initialOffsets),
        "same input");
  }

  @Test
  void loadIsThatOfAllWritersAndGoesWhenTheyFallIdle() {
    for (StreamWriter each : List.of(writer, restore(WriterState.initial("second")))) {
      each.prepare(
          1,
          new Committable(
              file(1).files(),
              List.of(),
              List.of(),
              new ShardTraffic(Map.of(0, 5000L), 10_000_000)));
      each.commitThrough(1);
    }
    assertThat(store.snapshot().load(0, store.now())).isEqualTo(1000);
    assertThat(store.snapshot().load(1, store.now())).isZero();
    now = now.plusSeconds(30);
    assertThat(store.snapshot().load(0, store.now())).isZero();
  }

  private StreamWriter restore(WriterState state) {
    return StreamWriter.start(store, state, List.of());
  }

  private void commit(int checkpoint) {
    writer.prepare(checkpoint, file(checkpoint));
    writer.commitThrough(checkpoint);
  }

  private static Committable file(int checkpoint) {
    return rows("job", checkpoint, 0, 1).committable();
  }

  private static void assertConflict(Runnable action, String... words) {
    assertThatThrownBy(action::run)
        .isInstanceOf(ConflictException.class)
        .hasMessageContainingAll(words);
  }
}
