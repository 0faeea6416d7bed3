package io.shardline.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shardline.commit.Committable;
import io.shardline.commit.OffsetUpdate;
import io.shardline.commit.WriterState;
import io.shardline.failure.ConflictException;
import io.shardline.log.InputOffset;
import io.shardline.request.StoreRequest;
import io.shardline.storage.Storage;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class WriterTakeoverTest extends StoreFixture {
  private Instant now = Instant.parse("2026-01-05T08:00:00Z");
  private Store store;
  private String first;
  private StreamWriter blue;

  @BeforeEach
  void startWriter() {
    store = new Store(Storage.at(folder.toString()), () -> now);
    store.create(CREATION);
    first = newSubmission();
    blue = failOver(WriterState.initial(first)).writer();
  }

  @Test
  void aFailoverKeepsItsWriterAndCommitsWhatWasPending() {
    WriterTakeover.Outcome outcome = failOver(blue.prepare(1, moving(0, 10)));

    assertThat(outcome.writer().id()).isEqualTo(first);
    assertThat(outcome.warning()).isEmpty();
    assertThat(position("topic")).isEqualTo(10);
  }

  @Test
  void aNewSubmissionCommitsWhatWasPendingAndTheOldJobCannotComeBack() {
    WriterState savepoint = blue.prepare(1, moving(0, 10));

    WriterTakeover.Outcome green = restore(savepoint, newSubmission(), List.of());

    assertThat(green.warning()).isEmpty();
    assertThat(position("topic")).isEqualTo(10);
    assertThatThrownBy(() -> commit(blue, 2, 10, 20)).isInstanceOf(ConflictException.class);
    assertThatThrownBy(() -> failOver(savepoint)).hasMessageContaining("has taken over");
    commit(green.writer(), 2, 10, 15);
    assertThat(position("topic")).isEqualTo(15);
  }

  @Test
  void aStaleSavepointTakesOverFromWhicheverJobDescendsFromIt() {
    WriterState savepoint = blue.prepare(1, moving(0, 10));
    String second = newSubmission();
    StreamWriter green = restore(savepoint, second, List.of()).writer();
    commit(green, 9, 10, 20);

    WriterTakeover.Outcome third = restore(savepoint, newSubmission(), List.of());

    assertThat(third.warning()).isPresent();
    assertThat(green.isForgotten()).isTrue();
    assertThatThrownBy(() -> restore(savepoint, second, List.of()))
        .hasMessageContaining("has taken over");
    commit(third.writer(), 2, 20, 30);
    assertThat(position("topic")).isEqualTo(30);
  }

  @Test
  void everyAttemptOfASubmissionGetsTheSameWriter() {
    WriterState savepoint = blue.prepare(1, moving(0, 10));
    String second = newSubmission();

    String id = restore(savepoint, second, List.of()).writer().id();

    assertThat(restore(savepoint, second, List.of()).writer().id()).isEqualTo(id);
  }

  @Test
  void otherJobsOfTheStoreAreLeftAlone() {
    String unrelated = newSubmission();
    StreamWriter other = failOver(WriterState.initial(unrelated)).writer();

    restore(blue.prepare(1, NOTHING), newSubmission(), List.of());

    commit(other, 1, 0, 5);
    assertThat(position("topic")).isEqualTo(5);
  }

  @Test
  void aFailoverAfterEightDaysDropsWhatWasPendingAndGetsANewWriter() {
    commit(blue, 1, 0, 10);
    WriterState checkpoint = blue.prepare(2, moving(10, 20));
    now = now.plus(Duration.ofDays(8));

    WriterTakeover.Outcome outcome = failOver(checkpoint);

    assertThat(outcome.warning()).isPresent();
    assertThat(position("topic")).isEqualTo(10);
    commit(outcome.writer(), 3, 10, 25);
    assertThat(position("topic")).isEqualTo(25);
  }

  @Test
  void aRestoreOpensOnlyInputsThatTheStoreDoesNotKnow() {
    commit(blue, 1, 0, 10);

    restore(
        blue.prepare(2, NOTHING),
        newSubmission(),
        List.of(
            new OffsetUpdate(10, new InputOffset("topic", 0, 0)),
            OffsetUpdate.creating(new InputOffset("new", 7, 0))));

    assertThat(List.of(position("topic"), position("new"))).containsExactly(10L, 7L);
  }

  @Test
  void aFailoverDoesNotMoveIntoAStoreThatHasTakenTheName() {
    WriterState checkpoint = blue.prepare(1, moving(0, 10));
    store.folder().drop();
    store = new Store(store.storage(), () -> now);
    store.create(StoreRequest.keyedBy("tenant"));

    assertThatThrownBy(() -> failOver(checkpoint)).hasMessageContaining("dropped and created anew");
    assertThat(store.snapshot().commit()).isZero();
  }

  private String newSubmission() {
    now = now.plusSeconds(1);
    return store.newWriterId();
  }

  private WriterTakeover.Outcome failOver(WriterState state) {
    return new WriterTakeover(store, CREATION.storeId(), state)
        .startAs(state.committed().id(), List.of());
  }

  private WriterTakeover.Outcome restore(
      WriterState state, String submission, List<OffsetUpdate> initialOffsets) {
    WriterTakeover takeover = new WriterTakeover(store, CREATION.storeId(), state);
    return takeover.startAs(takeover.successorId(submission), initialOffsets);
  }

  private static void commit(StreamWriter writer, long checkpoint, long from, long to) {
    writer.prepare(checkpoint, moving(from, to));
    writer.commitThrough(checkpoint);
  }

  private static Committable moving(long from, long to) {
    return Committable.ofOffsetUpdates(
        List.of(new OffsetUpdate(from, new InputOffset("topic", to, 0))));
  }

  private long position(String input) {
    return store.inputOffsetsOf(store.snapshot()).apply(input).orElseThrow().position();
  }
}
