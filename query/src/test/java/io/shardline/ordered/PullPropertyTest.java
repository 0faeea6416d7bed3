package io.shardline.ordered;

import static io.shardline.testing.LogRecord.at;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.shardline.deadline.Deadline;
import io.shardline.maintenance.Maintainer;
import io.shardline.maintenance.Maintenance;
import io.shardline.maintenance.Verification;
import io.shardline.manifest.DataFile;
import io.shardline.parquet.reader.DataFileReader;
import io.shardline.parquet.reader.DataFiles;
import io.shardline.primitives.Micros;
import io.shardline.scan.QueryRunner;
import io.shardline.schema.FieldNames;
import io.shardline.testing.LogRecord;
import io.shardline.testing.TestStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Several readers pull while the store changes. Each page must be what a plain list gives. */
class PullPropertyTest {
  private static final int SHARD = 1;

  private record Row(long offset, long time, Map<String, String> fields) {}

  private final NavigableMap<Long, Row> live = new TreeMap<>();
  private final List<Long> arrivals = new ArrayList<>();
  private TestStore store;
  private ShardPuller puller;
  private Random random;

  @ParameterizedTest(name = "seed {0}")
  @ValueSource(longs = {0, 1, 2, 3, 4, 5})
  void pullsAgreeWithAPlainList(long seed, @TempDir Path folder) throws IOException {
    random = new Random(seed);
    store = new TestStore(folder, 2, List.of("trace"), "n:BIGINT", "text:STRING");
    store.setTimeToLive(Duration.ofHours(10));
    // From windows that are all large to all small, and from keeping one range to keeping all.
    long small = List.of(0L, 6000L, 1L << 20).get((int) (seed % 3));
    PullLimits limits =
        new PullLimits(small, small + 1 + random.nextInt(8000), seed % 4 == 0 ? 0 : 1 << 20);
    ReadAhead readAhead = seed % 2 == 0 ? new ReadAhead(Runnable::run) : ReadAhead.onOwnThreads();
    puller = new ShardPuller(new QueryRunner(store.store()), new RangeSorter(limits, readAhead));
    long[] readers = new long[3];
    for (int step = 0; step < 30; step++) {
      change(step);
      for (int pull = 0; pull < 6; pull++) {
        int reader = random.nextInt(readers.length);
        readers[reader] = checkPull(random.nextInt(8) == 0 ? anyOffset() : readers[reader]);
      }
      checkTimes();
    }
  }

  private void change(int step) throws IOException {
    if (step == 15) {
      store.addColumn("late:BIGINT");
    }
    switch (random.nextInt(12)) {
      case 0, 1 ->
          new Maintainer(store.store(), shard -> true, 2000 << random.nextInt(6)).compact();
      case 2 -> {
        store.clock().advance(Duration.ofHours(random.nextInt(8)));
        Maintenance.expire(store.store(), Duration.ZERO);
        forgetGoneRows();
      }
      case 3 -> dropAFile();
      default -> write();
    }
  }

  private void write() {
    List<LogRecord> records =
        IntStream.rangeClosed(0, random.nextInt(80)).mapToObj(unused -> record()).toList();
    store.clock().advance(Duration.ofSeconds(1));
    store.write(records);
    long arrival = store.store().snapshot().time();
    for (LogRecord record : records) {
      Map<String, String> fields = new HashMap<>(record.fields());
      fields.put(FieldNames.SOURCE, "test");
      long offset = arrivals.size();
      live.put(offset, new Row(offset, Micros.of(record.time()), fields));
      arrivals.add(arrival);
    }
  }

  private LogRecord record() {
    return at(
        random.nextInt(1000),
        "trace",
        "t" + random.nextInt(20),
        "n",
        random.nextInt(9) == 0 ? "misfit" : Long.toString(random.nextLong()),
        "text",
        "aé订😀".repeat(1 + random.nextInt(random.nextInt(50) == 0 ? 5000 : 5)),
        "late",
        Integer.toString(random.nextInt(99)),
        TestStore.HASH_KEY,
        "8c");
  }

  private void dropAFile() throws IOException {
    List<DataFile> files = store.store().files(store.store().snapshot());
    if (!files.isEmpty()) {
      String path = files.get(random.nextInt(files.size())).path();
      Files.delete(Path.of(store.store().storage().locate(path)));
      Verification.of(store.store()).removeDamaged(store.store());
      forgetGoneRows();
    }
  }

  private void forgetGoneRows() {
    Set<Long> stored = new HashSet<>();
    DataFiles files = DataFiles.uncached(store.store().storage());
    for (DataFile file : store.store().files(store.store().snapshot())) {
      try (DataFileReader rows = files.open(file, store.definition().schema(), bytes -> {})) {
        rows.forEachBatch(
            batch ->
                IntStream.range(0, batch.rows())
                    .forEach(row -> stored.add(batch.offsets().getLong(row))));
      }
    }
    live.keySet().retainAll(stored);
  }

  private long checkPull(long from) {
    Long until = random.nextInt(5) == 0 ? anyOffset() : null;
    int maxRows = 1 + random.nextInt(40);
    long maxBytes = random.nextBoolean() ? 1 + random.nextInt(3000) : Long.MAX_VALUE;
    long end = Math.max(from, until == null ? arrivals.size() : until);
    List<Row> expected = new ArrayList<>();
    long bytes = 0;
    for (Row row : live.subMap(from, end).values()) {
      for (Map.Entry<String, String> field : row.fields().entrySet()) {
        bytes += (field.getKey() + field.getValue()).getBytes(UTF_8).length;
      }
      if (expected.size() == maxRows || (bytes > maxBytes && !expected.isEmpty())) {
        break;
      }
      expected.add(row);
    }

    Pull pull = puller.pull(SHARD, from, until, maxRows, maxBytes, Deadline.none(), row -> true);

    assertThat(pull.rows()).map(PullPropertyTest::rowOf).isEqualTo(expected);
    long after = expected.isEmpty() ? end : expected.get(expected.size() - 1).offset() + 1;
    Long nextLive = live.ceilingKey(after);
    assertThat(pull.nextOffset())
        .isBetween(after, nextLive == null ? end : Math.min(end, nextLive));
    assertThat(pull.missed())
        .isEqualTo(
            LongStream.range(from, pull.nextOffset()).filter(at -> !live.containsKey(at)).count());
    boolean hasLate = store.definition().schema().has("late");
    assertThat(pull.rows()).allMatch(row -> row.match().columns().containsKey("late") == hasLate);
    return pull.nextOffset();
  }

  private void checkTimes() {
    assertThat(puller.endOffset(SHARD)).isEqualTo(arrivals.size());
    assertThat(puller.firstOffset(SHARD))
        .isEqualTo(live.isEmpty() ? arrivals.size() : live.firstKey());
    Long offset = live.ceilingKey(anyOffset());
    if (offset != null) {
      long arrival = arrivals.get(Math.toIntExact(offset));
      assertThat(puller.arrivalOf(SHARD, offset)).hasValue(arrival);
      long firstOfCommit = arrivals.indexOf(arrival);
      assertThat(puller.offsetAt(SHARD, arrival))
          .isBetween(firstOfCommit, live.ceilingKey(firstOfCommit));
    }
  }

  private long anyOffset() {
    return random.nextInt(arrivals.size() + 1);
  }

  private static Row rowOf(OrderedReader.Entry entry) {
    Map<String, String> fields = new HashMap<>();
    entry.match().fields().forEach((name, value) -> fields.put(name, value.toString()));
    return new Row(entry.offset(), entry.match().time(), fields);
  }
}
