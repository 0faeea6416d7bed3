package io.shardline.plan;

import static io.shardline.plan.Condition.equal;
import static io.shardline.testing.Conditions.all;
import static io.shardline.testing.Conditions.either;
import static io.shardline.testing.Conditions.in;
import static io.shardline.testing.Conditions.isNull;
import static io.shardline.testing.Conditions.opaque;
import static io.shardline.testing.Keys.GROUP_0_SHARD_1;
import static io.shardline.testing.Keys.GROUP_1_SHARD_2;
import static io.shardline.testing.Keys.GROUP_2_SHARD_4;
import static io.shardline.testing.Keys.GROUP_2_SHARD_5;
import static io.shardline.testing.LogRecord.at;
import static io.shardline.testing.LogRecord.timeAt;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.shardline.layout.Lane;
import io.shardline.metadata.DataFile;
import io.shardline.testing.TestStore;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PlannerTest {
  @TempDir Path folder;

  @Test
  void equalityOnTheKeyKeepsOneShardOfOneGroup() {
    ScanPlan plan = traces().plan(equal("trace", GROUP_1_SHARD_2));

    assertThat(plan.files()).extracting(DataFile::lane).containsExactly(new Lane(2, 0, 1));
    assertThat(plan.summary()).isEqualTo("groups=1/4, shards=1/8, files=1/5");
  }

  @Test
  void furtherConditionsBesideTheKeyDoNotCauseAFallback() {
    Condition condition =
        all(equal("trace", GROUP_1_SHARD_2), opaque("trace"), equal("level", "INFO"));

    assertPrunedTo(traces().plan(condition), 2);
  }

  @Test
  void severalKeysKeepJustTheirShards() {
    TestStore store = traces();
    Condition twoBranches =
        either(
            all(equal("trace", GROUP_0_SHARD_1), equal("level", "INFO")),
            equal("trace", GROUP_2_SHARD_4));

    assertPrunedTo(store.plan(in("trace", GROUP_0_SHARD_1, GROUP_2_SHARD_5)), 1, 5);
    assertPrunedTo(store.plan(twoBranches), 1, 4);
  }

  @Test
  void contradictoryKeysKeepNoFile() {
    assertPrunedTo(
        traces().plan(all(equal("trace", GROUP_0_SHARD_1), equal("trace", GROUP_2_SHARD_5))));
  }

  @Test
  void nullAndEmptyShareTheEmptyKeyButStayDifferentValues() {
    TestStore store = traces();

    assertPrunedTo(store.plan(isNull("trace")), 6);
    assertPrunedTo(store.plan(equal("trace", "")), 6);
    assertThat(store.ids(isNull("trace"))).containsExactly("null", "missing");
    assertThat(store.ids(equal("trace", ""))).containsExactly("empty");
  }

  @Test
  void isNullOnANumberKeyFallsBackBecauseAMisfitIsNullToo() {
    TestStore store = new TestStore(folder, 8, List.of("user"), "user:BIGINT");
    store.write(
        at(0, "id", "number", "user", "42"),
        at(1, "id", "misfit", "user", "042"),
        at(2, "id", "missing"));

    assertFallsBack(store.plan(isNull("user")), Fallback.KEY_NOT_DETERMINED);
    assertThat(store.ids(isNull("user"))).containsExactly("misfit", "missing");
    assertPrunedTo(store.plan(equal("user", "042")), 1);
    assertThat(store.ids(equal("user", "042"))).containsExactly("misfit");
  }

  @Test
  void aKeyOfTwoFieldsPrunesOnlyWhenBothAreFixed() {
    TestStore store = new TestStore(folder, 8, List.of("tenant", "run"));
    store.write(
        at(0, "tenant", "tenant-a", "run", "run-001"),
        at(1, "tenant", "run-001", "run", "tenant-a"));

    assertPrunedTo(store.plan(all(equal("run", "run-001"), equal("tenant", "tenant-a"))), 3);
    assertPrunedTo(store.plan(all(equal("run", "tenant-a"), equal("tenant", "run-001"))), 4);
    assertThat(store.plan(equal("tenant", "tenant-a")).epochs())
        .extracting(EpochPlan::fallback)
        .containsExactly(Fallback.KEY_FIELD_MISSING);
  }

  @Test
  void aStoreWithoutAPolicyFallsBack() {
    TestStore store = new TestStore(folder, 2, List.of(), "trace:STRING");
    store.write(at(0, "trace", "a"), at(1, "trace", "b"));

    assertFallsBack(store.plan(equal("trace", "a")), Fallback.NO_POLICY);
  }

  @Test
  void aConditionWithoutTheKeyFallsBack() {
    assertFallsBack(traces().plan(equal("level", "INFO")), Fallback.KEY_FIELD_MISSING);
  }

  @Test
  void aKeyThatIsNotMatchedByEqualityFallsBack() {
    assertFallsBack(traces().plan(opaque("trace")), Fallback.NOT_EQUALITY);
  }

  @Test
  void aKeyOrAnotherFieldFallsBack() {
    assertFallsBack(
        traces().plan(either(equal("trace", GROUP_1_SHARD_2), equal("level", "ERROR"))),
        Fallback.KEY_NOT_DETERMINED);
  }

  @Test
  void moreThanAHundredThousandKeysFallBack() {
    TestStore store = traces();

    assertThat(store.plan(firstNumbers(100_000)).epochs().get(0).fallback()).isNull();
    assertThat(store.plan(firstNumbers(100_001)).epochs().get(0).fallback())
        .isEqualTo(Fallback.KEY_NOT_DETERMINED);
  }

  @Test
  void eachEpochIsPlannedUnderItsOwnPolicy() {
    TestStore store = new TestStore(folder, 8, List.of(), "trace:STRING");
    store.write(at(0, "id", "unkeyed", "trace", GROUP_1_SHARD_2));
    store.setPolicy(4, List.of("trace"));
    store.write(
        at(1, "id", "by trace", "trace", GROUP_1_SHARD_2),
        at(2, "id", "other", "trace", GROUP_2_SHARD_5));
    store.setPolicy(2, List.of("tenant"));
    store.write(at(3, "id", "by tenant", "trace", GROUP_1_SHARD_2, "tenant", "a"));
    Condition condition = equal("trace", GROUP_1_SHARD_2);

    assertThat(store.plan(condition).epochs())
        .extracting(EpochPlan::epoch, EpochPlan::fallback)
        .containsExactly(
            tuple(0, Fallback.NO_POLICY), tuple(1, null), tuple(2, Fallback.KEY_FIELD_MISSING));
    assertThat(store.plan(condition).fileShare()).isEqualTo(new ScanPlan.Share(3, 4));
    assertThat(store.ids(condition)).containsExactly("unkeyed", "by trace", "by tenant");
  }

  @Test
  void aRowPlacedByAnExplicitHashKeyIsFoundWithoutAFallback() {
    TestStore store = traces();
    store.write(at(9, "id", "placed", "trace", GROUP_1_SHARD_2, TestStore.HASH_KEY, "F0"));

    assertPrunedTo(store.plan(equal("trace", GROUP_1_SHARD_2)), 2, 7);
    assertThat(store.ids(equal("trace", GROUP_1_SHARD_2))).containsExactly("b", "placed");
  }

  @Test
  void aKeyIsFoundInAReadonlyShardAndInItsChild() {
    TestStore store = traces();
    store.store().reshard(definition -> definition.table().split(List.of(2), 2));
    store.write(at(9, "trace", GROUP_1_SHARD_2));

    assertPrunedTo(store.plan(equal("trace", GROUP_1_SHARD_2)), 2, 9);
  }

  @Test
  void keyBoundsSkipFilesEvenAfterAFallback() {
    TestStore store = new TestStore(folder, 1, List.of("tenant", "run"));
    store.write(at(0, "tenant", "a", "run", "1"), at(1, "tenant", "c", "run", "2"));
    store.write(at(2, "tenant", "x", "run", "1"), at(3, "tenant", "z", "run", "2"));

    assertThat(store.plan(equal("tenant", "x")).summary())
        .contains("files=1/2", "KEY_FIELD_MISSING");
  }

  @Test
  void aTimeRangeIncludesItsStartAndExcludesItsEnd() {
    TestStore store = new TestStore(folder, 1, List.of());
    IntStream.range(0, 4).forEach(micros -> store.write(at(micros, "id", "at " + micros)));
    Condition range = all(Condition.since(timeAt(1)), Condition.until(timeAt(3)));

    assertThat(store.plan(range).fileShare()).isEqualTo(new ScanPlan.Share(2, 4));
    assertThat(store.ids(range)).containsExactly("at 1", "at 2");
  }

  @Test
  void boundsBetweenTwoMicrosecondsAreNotRoundedOntoARow() {
    TestStore store = new TestStore(folder, 1, List.of());
    store.write(at(0, "id", "before"), at(1, "id", "after"));

    assertThat(store.ids(Condition.since(timeAt(0).plusNanos(1)))).containsExactly("after");
    assertThat(store.ids(Condition.until(timeAt(0).plusNanos(1)))).containsExactly("before");
  }

  @Test
  void hashBoundsSkipAFileWhoseKeyBoundsDoNot() {
    TestStore store = new TestStore(folder, 1, List.of("trace"));
    store.write(at(0, "trace", GROUP_0_SHARD_1), at(1, "trace", GROUP_1_SHARD_2));

    assertThat(GROUP_2_SHARD_5).isStrictlyBetween(GROUP_0_SHARD_1, GROUP_1_SHARD_2);
    assertPrunedTo(store.plan(equal("trace", GROUP_2_SHARD_5)));
  }

  private TestStore traces() {
    TestStore store = new TestStore(folder, 8, List.of("trace"), "level:STRING");
    store.write(
        at(0, "id", "a", "trace", GROUP_0_SHARD_1),
        at(1, "id", "b", "trace", GROUP_1_SHARD_2),
        at(2, "id", "c", "trace", GROUP_2_SHARD_4),
        at(3, "id", "d", "trace", GROUP_2_SHARD_5),
        at(4, "id", "empty", "trace", ""),
        at(5, "id", "null", "trace", null),
        at(6, "id", "missing"));
    return store;
  }

  private static Condition firstNumbers(int count) {
    return new Condition.In(
        "trace", IntStream.range(0, count).mapToObj(Integer::toString).collect(Collectors.toSet()));
  }

  private static void assertPrunedTo(ScanPlan plan, Integer... shards) {
    assertThat(plan.epochs()).extracting(EpochPlan::fallback).containsOnlyNulls();
    assertThat(plan.files()).extracting(file -> file.lane().shard()).containsExactly(shards);
  }

  private static void assertFallsBack(ScanPlan plan, Fallback reason) {
    assertThat(plan.epochs()).extracting(EpochPlan::fallback).containsExactly(reason);
    assertThat(plan.fileShare().scanned()).isEqualTo(plan.fileShare().total());
    assertThat(plan.summary()).contains(reason.name(), reason.explanation());
  }
}
