package io.shardline.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shardline.commit.WriterState;
import io.shardline.definition.Event;
import io.shardline.failure.ConflictException;
import io.shardline.failure.RefusedException;
import io.shardline.maintenance.Maintenance;
import io.shardline.manifest.ShardTotals;
import io.shardline.primitives.Micros;
import io.shardline.request.SettingsRequest;
import io.shardline.storage.Storage;
import io.shardline.storage.TestFolder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Processes whose clocks are wrong, on a real disk whose clock is right. */
class ClockTest extends StoreFixture {
  private Duration skew = Duration.ZERO;
  private StreamWriter job;

  @BeforeEach
  void startJob() {
    open().create(CREATION);
    job = StreamWriter.start(open(), WriterState.initial("job"), List.of());
    commit(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"P8D", "-P8D", "PT16M", "-PT16M"})
  void aClockPastTheToleranceChangesNothing(Duration wrong) {
    setTimeToLive(Duration.ofMinutes(1));
    long last = open().snapshot().commit();
    skew = wrong;

    for (Runnable command :
        List.<Runnable>of(
            () -> split(checked()),
            () -> Maintenance.expire(checked(), Duration.ZERO),
            () -> checked().append(rows("run", 1, 0, 1)))) {
      assertThatThrownBy(command::run)
          .isInstanceOf(RefusedException.class)
          .hasMessageContainingAll("clock", "15 minutes");
    }

    assertThat(open().snapshot().commit()).isEqualTo(last);
    assertThat(checked().snapshot().total(ShardTotals::rows)).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"PT14M", "-PT14M"})
  void aClockWithinTheToleranceIsCorrected(Duration wrong) {
    setTimeToLive(Duration.ofMinutes(10));
    skew = wrong;

    checked().append(rows("run", 1, 0, 1));

    assertThat(Maintenance.expire(checked(), null).rowsExpired()).isZero();
    assertThat(open().snapshot().time()).isBetween(minutesFromNow(-1), minutesFromNow(1));
  }

  @Test
  void aJumpUnderARunningProcessHoldsItsCommitsOnlyUntilTheClockIsSet() {
    job = StreamWriter.start(checked(), job.prepare(2, NOTHING), List.of());
    skew = Duration.ofDays(8);

    assertThatThrownBy(() -> commit(3))
        .isInstanceOfSatisfying(
            RefusedException.class, e -> assertThat(StorageClock.isSkew(e)).isTrue());
    skew = Duration.ZERO;
    job.commitThrough(3);

    assertThat(committedFiles()).containsExactly("job-1", "job-3");
  }

  @Test
  void aSplitThatWasDatedInTheFutureNeitherFencesAJobNorDatesItsRows() {
    skew = Duration.ofDays(8);
    split(unchecked());

    commit(2);

    assertThat(committedFiles()).containsExactly("job-1", "job-2");
    assertThat(open().snapshot().totalsOf(0).lastWrite()).isLessThan(minutesFromNow(1));
  }

  @Test
  void rowsThatWereDatedInTheFutureFenceNoJobAndStayBeforeLaterOnes() {
    skew = Duration.ofDays(8);
    unchecked().append(rows("ahead", 1, 0, 1));

    commit(2);

    assertThat(open().files(open().snapshot()))
        .map(file -> file.arrivals().min())
        .hasSize(3)
        .isSorted();
  }

  @Test
  void aWriterWhoseFilesWereSweptCannotCommitThemWhateverItsClockSays() {
    String path = new FileNames("job", 2).nextDataFile(0);
    open().storage().createIfAbsent(path, new byte[0]);
    WriterState state = job.prepare(2, rows("job", 2, 0, 1).committable());
    skew = Duration.ofDays(9);

    assertThat(new Sweep(unchecked()).run(Duration.ZERO)).isEqualTo(1);

    assertThat(folder.resolve(path)).doesNotExist();
    assertThatThrownBy(() -> job.commitThrough(2)).isInstanceOf(ConflictException.class);
    assertThatThrownBy(() -> StreamWriter.start(open(), state, List.of()))
        .isInstanceOf(ConflictException.class);
    assertThat(committedFiles()).containsExactly("job-1");
  }

  @Test
  void expiredWritersAreNotKeptWithoutLimit() {
    for (int writer = 0; writer < 70; writer++) {
      StreamWriter.start(open(), WriterState.initial("job" + writer), List.of());
    }
    open().append(rows("bounded", 1, 0, 1));
    skew = Duration.ofDays(8);

    unchecked().append(rows("later", 1, 0, 1));

    assertThat(open().snapshot().writers())
        .hasSize(65)
        .containsKeys("later", "job69")
        .doesNotContainKeys("job", "bounded");
  }

  @Test
  void anOutageDoesNotLetAWrongClockDateAWriter() {
    Storage away =
        new TestFolder(folder) {
          @Override
          public Optional<Instant> now(String in) {
            throw new UncheckedIOException("away", new IOException());
          }
        };
    Store behind = Store.on(away, () -> Instant.now().minus(Duration.ofDays(8)));

    assertThatThrownBy(behind::newWriterId).hasMessage("away");
  }

  private Store checked() {
    return Store.on(Storage.at(folder.toString()), () -> Instant.now().plus(skew));
  }

  /** As an older release, or on a disk that shares the wrong clock. */
  private Store unchecked() {
    return new Store(Storage.at(folder.toString()), () -> Instant.now().plus(skew));
  }

  private void commit(int checkpoint) {
    job.prepare(checkpoint, rows("job", checkpoint, 0, 1).committable());
    job.commitThrough(checkpoint);
  }

  private void setTimeToLive(Duration timeToLive) {
    open()
        .change(
            now ->
                List.of(
                    new Event.SettingsChanged(
                        new SettingsRequest(
                                timeToLive, null, null, null, null, null, null, null, null)
                            .applyTo(now.settings()))));
  }

  private static void split(Store store) {
    store.reshard(now -> now.table().split(List.of(7), 2));
  }

  private static long minutesFromNow(int minutes) {
    return Micros.of(Instant.now().plus(Duration.ofMinutes(minutes)));
  }

  @Test
  void anAnswerThatWasHeldUpIsNotTakenForTheStoragesTime() {
    Instant[] truth = {Instant.parse("2026-01-05T08:00:00Z")};
    Iterator<Integer> delays = List.of(9, 0).iterator();
    Storage slowOnce =
        new TestFolder(folder) {
          @Override
          public Optional<Instant> now(String path) {
            truth[0] = truth[0].plusSeconds(delays.next());
            return Optional.of(truth[0]);
          }
        };

    Instant corrected = new StorageClock(slowOnce, () -> truth[0].plusSeconds(9)).instant();

    assertThat(corrected).isEqualTo(truth[0]);
  }
}
