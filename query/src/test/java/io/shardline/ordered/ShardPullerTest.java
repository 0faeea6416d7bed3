package io.shardline.ordered;

import static io.shardline.testing.LogRecord.at;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shardline.deadline.Deadline;
import io.shardline.failure.DamagedStoreException;
import io.shardline.failure.RefusedException;
import io.shardline.layout.NoSuchShardException;
import io.shardline.listing.FileRow;
import io.shardline.log.Snapshot;
import io.shardline.maintenance.Maintenance;
import io.shardline.primitives.LongRange;
import io.shardline.primitives.Micros;
import io.shardline.scan.QueryRunner;
import io.shardline.sort.Match;
import io.shardline.testing.LogRecord;
import io.shardline.testing.TestStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShardPullerTest {
  @TempDir Path folder;
  private TestStore store;
  private ShardPuller puller;

  @BeforeEach
  void create() {
    store = new TestStore(folder.resolve("store"), 1, List.of("trace"), "id:STRING");
    puller = new ShardPuller(new QueryRunner(store.store()));
  }

  @Test
  void aPullEndsAtItsRowsItsBytesOrItsEndOffset() {
    write("a", "b");
    write("c", "d");
    Maintenance.compact(store.store());
    assertThat(ids(pull(0, 1, null, 2, 1000))).containsExactly("b", "c");
    assertThat(ids(pull(0, 1, null, 9, 1))).containsExactly("b");
    Pull bounded = pull(0, 0, 3L, 9, 1000);
    assertThat(ids(bounded)).containsExactly("a", "b", "c");
    assertThat(bounded.nextOffset()).isEqualTo(3);
  }

  @Test
  void onlyAReadonlyShardIsFinishedAtItsEnd() {
    write("a", "b");
    assertThat(pull(0, 2, null, 9, 1000)).isEqualTo(new Pull(List.of(), 2, 0, false));
    store.split(0);
    assertThat(pull(0, 0, null, 1, 1000).finished()).isFalse();
    assertThat(pull(0, 1, null, 1, 1000).finished()).isTrue();
  }

  @Test
  void offsetsAndTimesOfArrivalMapToEachOtherInsideACompactedFile() {
    write("a", "b");
    store.clock().advance(Duration.ofMillis(5));
    write("c");
    long second = store.store().snapshot().time();
    Maintenance.compact(store.store());
    assertThat(puller.offsetAt(0, second)).isEqualTo(2);
    assertThat(puller.offsetAt(0, second + 1)).isEqualTo(3);
    assertThat(puller.arrivalOf(0, 2)).hasValue(second);
    assertThat(puller.arrivalOf(0, 1).orElseThrow()).isLessThan(second);
    assertThat(puller.arrivalOf(0, 3)).isEmpty();
  }

  @Test
  void aPullBehindExpiredRowsSaysHowManyItMissed() {
    write("a", "b", "c");
    store.clock().advance(Duration.ofHours(2));
    write("d");
    store.setTimeToLive(Duration.ofHours(1));
    Maintenance.expire(store.store(), null);
    assertThat(puller.firstOffset(0)).isEqualTo(3);
    assertThat(puller.endOffset(0)).isEqualTo(4);
    Pull pull = pull(0, 1, null, 9, 1000);
    assertThat(ids(pull)).containsExactly("d");
    assertThat(pull.missed()).isEqualTo(2);
  }

  @Test
  void anUnknownShardAndAnOffsetPastTheEndHaveTheirOwnRefusals() {
    write("a");
    assertThatThrownBy(() -> puller.firstOffset(1)).hasCauseInstanceOf(NoSuchShardException.class);
    assertThatThrownBy(() -> pull(1, 0, null, 1, 1)).hasCauseInstanceOf(NoSuchShardException.class);
    assertThatThrownBy(() -> pull(0, 2, null, 1, 1))
        .isInstanceOf(RefusedException.class)
        .hasMessage("Shard 0 has no offset 2; its offsets go from 0 to 1.");
    assertThatThrownBy(() -> puller.arrivalOf(0, -1)).isInstanceOf(RefusedException.class);
  }

  /** One commit, with business keys and times that sort the other way. */
  private void write(String... ids) {
    store.write(
        Arrays.stream(ids)
            .map(
                id ->
                    at(
                        -id.charAt(0),
                        "id",
                        id,
                        "trace",
                        "t" + (999 - id.charAt(0)),
                        TestStore.HASH_KEY,
                        "8c"))
            .toList());
  }

  private static List<Object> ids(Pull pull) {
    return pull.rows().stream().map(row -> row.match().columns().get("id")).toList();
  }

  @Test
  void valuesKeepTheirTypesThroughATemporaryFile() {
    store.addColumn("long:BIGINT");
    store.addColumn("double:DOUBLE");
    store.addColumn("flag:BOOLEAN");
    write("first");
    String large = "😀".repeat(100_000);
    store.write(
        at(
            7,
            "id",
            "42",
            "long",
            "-9223372036854775808",
            "double",
            "0.1",
            "flag",
            "true",
            "trace",
            "",
            "订单",
            large));
    Maintenance.compact(store.store());
    pull(0, 0, null, 1, 1);
    Match match = pull(0, 1, null, 1, 1).rows().get(0).match();
    assertThat(match.time()).isEqualTo(Micros.of(LogRecord.timeAt(7)));
    assertThat(match.columns())
        .containsAllEntriesOf(
            Map.of("id", "42", "long", Long.MIN_VALUE, "double", 0.1, "flag", true, "trace", ""));
    assertThat(match.extra()).isEqualTo(Map.of("订单", large));
  }

  @Test
  void aLargeWindowIsSortedAheadOnlyForAReaderThatGoesOnAndThenNeedsNoDataFile()
      throws IOException {
    write("a", "b", "c");
    write("d", "e", "f");
    Maintenance.compact(store.store());
    List<Runnable> sorts = new ArrayList<>();
    ReadAhead readAhead =
        new ReadAhead(
            sort -> {
              sorts.add(sort);
              sort.run();
            });
    puller =
        new ShardPuller(
            new QueryRunner(store.store()),
            new RangeSorter(new PullLimits(0, 1 << 20, 1 << 20), readAhead));
    assertThat(ids(pull(0, 0, null, 2, 1000))).containsExactly("a", "b");
    assertThat(sorts).isEmpty();
    assertThat(ids(pull(0, 2, null, 1, 1000))).containsExactly("c");

    Files.delete(Path.of(FileRow.allOf(store.store()).get(0).path()));

    assertThat(ids(pull(0, 3, null, 9, 1000))).containsExactly("d", "e", "f");
    assertThat(ids(pull(0, 1, null, 2, 1000))).containsExactly("b", "c");
    assertThat(sorts).hasSize(1);
  }

  @Test
  void aSmallFileOfManyRowsIsNotSortedWholeWhileAPullWaits() {
    write(Collections.nCopies(10_000, "a").toArray(String[]::new));
    Snapshot snapshot = store.store().snapshot();
    long bytes = snapshot.totalsOf(0).bytes();

    RangePlan plan =
        RangePlan.forPull(store.store(), snapshot, 0, 0, 5, new PullLimits(bytes, bytes, bytes));

    assertThat(plan.offsets()).isEqualTo(new LongRange(0, 4));
    assertThat(plan.inLargeWindow()).isTrue();
  }

  @Test
  void pastItsLimitWhatWasUsedLongestAgoIsDropped() throws IOException {
    write("a", "b");
    write("c", "d");
    puller =
        new ShardPuller(
            new QueryRunner(store.store()),
            new RangeSorter(new PullLimits(1 << 20, 1 << 20, 1), new ReadAhead(Runnable::run)));
    pull(0, 0, null, 1, 1000);
    pull(0, 2, null, 1, 1000);

    for (FileRow file : FileRow.allOf(store.store())) {
      Files.delete(Path.of(file.path()));
    }

    assertThat(ids(pull(0, 3, null, 1, 1000))).containsExactly("d");
    assertThatThrownBy(() -> pull(0, 1, null, 1, 1000)).isInstanceOf(DamagedStoreException.class);
  }

  private Pull pull(int shard, long from, Long until, int maxRows, long maxBytes) {
    return puller.pull(shard, from, until, maxRows, maxBytes, Deadline.none(), row -> true);
  }

  @Test
  void aPullEndsBeforeTheFirstRowThatItsCallerDeclines() {
    write("a", "b", "c", "d");
    store.split(0);
    List<Long> offered = new ArrayList<>();
    Pull pull =
        puller.pull(
            0,
            0,
            null,
            9,
            1000,
            Deadline.none(),
            row -> offered.add(row.offset()) && row.offset() != 2);
    assertThat(offered).containsExactly(0L, 1L, 2L);
    assertThat(ids(pull)).containsExactly("a", "b");
    assertThat(pull).isEqualTo(new Pull(pull.rows(), 2, 0, false));
  }
}
