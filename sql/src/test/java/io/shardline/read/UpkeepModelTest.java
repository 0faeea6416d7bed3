package io.shardline.read;

import static org.assertj.core.api.Assertions.assertThat;

import io.shardline.maintenance.Maintenance;
import io.shardline.maintenance.Upkeep;
import io.shardline.maintenance.Verification;
import io.shardline.metadata.Delivery;
import io.shardline.metadata.Event;
import io.shardline.metadata.PolicyRequest;
import io.shardline.metadata.ShardTotals;
import io.shardline.metadata.Snapshot;
import io.shardline.metadata.WriterState;
import io.shardline.plan.Condition;
import io.shardline.row.Micros;
import io.shardline.storage.Storage;
import io.shardline.store.FileNames;
import io.shardline.store.Store;
import io.shardline.store.StreamWriter;
import io.shardline.store.Sweep;
import io.shardline.testing.LogRecord;
import io.shardline.testing.TestStore;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Writers, upkeep, changes of layout and readers on one store, each as a process of its own. Any
 * operation on the storage may fail, or be held up while others take whole steps, so a seed gives
 * one exact interleaving.
 */
class UpkeepModelTest {
  private static final int STEPS = 500;
  private static final Duration TIME_TO_LIVE = Duration.ofHours(10);
  private static final Duration GRACE = Duration.ofMinutes(30);
  private static final String OUTAGE = "the storage is away";

  /** A row that a checkpoint holds. It arrived between the two times, once the second is known. */
  private static final class Delivered {
    LogRecord record;
    long earliest;
    long latest = Long.MAX_VALUE;
    String place;
  }

  private record Pinned(Snapshot snapshot, long takenAt) {}

  @TempDir Path folder;

  private final Map<String, Delivered> model = new HashMap<>();
  private final Set<Runnable> busy = new HashSet<>();
  private final Deque<Pinned> pinned = new ArrayDeque<>();
  private final List<Runnable> actors = new ArrayList<>();
  private Random random;
  private TestStore sound;
  private boolean calm;
  private int failures;

  static LongStream seeds() {
    return LongStream.rangeClosed(1, Integer.getInteger("shardline.seeds", 3));
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("seeds")
  void theStoreAlwaysEqualsTheModel(long seed) {
    random = new Random(seed);
    sound = new TestStore(folder, 2, List.of("trace"), "id:STRING");
    sound.setTimeToLive(TIME_TO_LIVE);
    List<Writer> writers = List.of(new Writer(), new Writer());
    Follower follower = new Follower();
    addActors(writers, follower);
    for (int step = 0; step < STEPS; step++) {
      sound.clock().advance(Duration.ofSeconds(random.nextInt(400)));
      act();
      if (step % 10 == 0) {
        check();
      }
    }

    calm = true;
    writers.forEach(Writer::commit);
    follower.run();
    long cutOff = sound.store().now() - Micros.of(TIME_TO_LIVE);
    Maintenance.expire(sound.store(), GRACE);
    Set<String> live = check();
    assertThat(live)
        .allMatch(id -> model.get(id).latest >= cutOff)
        .hasSizeBetween(1, model.size() - 1);
    assertThat(follower.seen).containsAll(live);
    assertThat(follower.seen.size() + follower.missed).isGreaterThanOrEqualTo(model.size());
    assertThat(Verification.of(sound.store()).damage()).isEmpty();
    assertThat(failures).isGreaterThan(10);
    assertNothingIsLeftBehind();
  }

  private void addActors(List<Writer> writers, Follower follower) {
    for (Writer writer : writers) {
      actors.addAll(List.of(writer, writer, writer));
    }
    for (int process = 0; process < 2; process++) {
      Store store = unsound();
      Upkeep upkeep = new Upkeep(store, shard -> true, 1000);
      List<Runnable> work =
          List.of(
              upkeep::keepUp,
              upkeep::keepUp,
              upkeep::compact,
              upkeep::expire,
              () -> new Sweep(store).run(GRACE),
              () -> new Sweep(store).run(GRACE),
              () -> reshard(store));
      actors.add(() -> work.get(random.nextInt(work.size())).run());
    }
    actors.add(follower);
  }

  private Store unsound() {
    return new Store(
        new InterruptedStorage(sound.store().storage(), this::interrupt), sound.clock());
  }

  private void interrupt() {
    int luck = calm ? Integer.MAX_VALUE : random.nextInt(400);
    if (luck < 2) {
      throw new UncheckedIOException(new IOException(OUTAGE));
    } else if (luck < 5 && busy.size() < 2) {
      for (int others = 1 + random.nextInt(luck == 2 ? 12 : 2); others > 0; others--) {
        act();
      }
    }
  }

  private void act() {
    Runnable actor = actors.get(random.nextInt(actors.size()));
    if (busy.add(actor)) {
      try {
        actor.run();
      } catch (RuntimeException e) {
        if (!OUTAGE.equals(ExceptionUtils.getRootCause(e).getMessage())) {
          throw new AssertionError(e);
        }
        failures++;
      } finally {
        busy.remove(actor);
      }
    }
  }

  private void reshard(Store store) {
    boolean newKey = random.nextInt(4) == 0;
    store.change(
        now ->
            newKey
                ? new PolicyRequest(List.of(now.epoch() % 2 == 0 ? "user" : "trace"), 1).events(now)
                : List.of(
                    new Event.Resharded(
                        now.writableShards() > 2
                            ? now.table().merge(now.table().writable().get(0).id())
                            : now.table().split(List.of(now.table().writable().get(1).id()), 2))));
  }

  /** Returns the ids of the live rows. */
  private Set<String> check() {
    Store store = new Store(sound.store().storage(), sound.clock());
    Set<String> live = new HashSet<>();
    OrderedReader reader =
        new OrderedReader(
            store, ReadStart.BEGIN.in(store, null), Condition.always(), Lookup.NO_LIMIT);
    for (boolean more = true; more; ) {
      more =
          reader.step(
              entry -> assertThat(live.add(checked(entry))).as("a row is there once").isTrue());
    }
    long cutOff = store.now() - Micros.of(TIME_TO_LIVE);
    model.forEach(
        (id, row) ->
            assertThat(live.contains(id) || row.latest == Long.MAX_VALUE || row.earliest < cutOff)
                .as("row %s is there", id)
                .isTrue());
    assertThat(store.snapshot().total(ShardTotals::rows)).isEqualTo(live.size());
    String trace = "t" + random.nextInt(20);
    assertThat(sound.ids(Condition.equal("trace", trace)))
        .containsExactlyInAnyOrderElementsOf(
            live.stream()
                .filter(id -> model.get(id).record.fields().get("trace").equals(trace))
                .toList());

    pinned.removeIf(old -> store.now() - old.takenAt() >= Micros.of(GRACE));
    pinned.forEach(
        old ->
            assertThat(store.files(old.snapshot()))
                .allMatch(file -> store.storage().size(file.path()).isPresent()));
    pinned.add(new Pinned(store.snapshot(), store.now()));
    return live;
  }

  /** A row has its values, and keeps the place at which it was first seen. */
  private String checked(OrderedReader.Entry entry) {
    String id = (String) entry.match().columns().get("id");
    Delivered row = model.get(id);
    assertThat(entry.match().fields()).containsAllEntriesOf(row.record.fields());
    String place = entry.shard() + ":" + entry.offset();
    row.place = Objects.requireNonNullElse(row.place, place);
    assertThat(place).isEqualTo(row.place);
    return id;
  }

  private void assertNothingIsLeftBehind() {
    sound.clock().advance(Duration.ofDays(9));
    Maintenance.expire(sound.store(), Duration.ZERO);
    Storage storage = sound.store().storage();
    assertThat(
            storage.list("data").stream().flatMap(shard -> storage.list("data/" + shard).stream()))
        .isEmpty();
    assertThat(storage.list("log")).hasSizeLessThan(80);
  }

  /** A streaming job, which after a failure starts again from its last checkpoint. */
  private final class Writer implements Runnable {
    private final String id = sound.store().newWriterId();
    private final List<Delivered> uncommitted = new ArrayList<>();
    private WriterState state = WriterState.initial(id);
    private long checkpoint;
    private Store store;
    private StreamWriter running;

    @Override
    public void run() {
      try {
        if (random.nextBoolean()) {
          checkpoint();
        } else {
          commit();
        }
      } catch (RuntimeException e) {
        running = null;
        throw e;
      }
    }

    void commit() {
      started().commitThrough(checkpoint);
      uncommitted.forEach(row -> row.latest = store.now());
      uncommitted.clear();
    }

    private void checkpoint() {
      StreamWriter writer = started();
      List<LogRecord> records =
          Stream.generate(
                  () ->
                      LogRecord.at(
                          random.nextInt(1000),
                          "id",
                          Long.toHexString(random.nextLong()),
                          "trace",
                          "t" + random.nextInt(20),
                          "user",
                          "u" + random.nextInt(5)))
              .limit(1 + random.nextInt(8))
              .toList();
      Delivery delivery =
          TestStore.deliver(
              store.storage(),
              store.snapshot().definition(),
              new FileNames(id, checkpoint + 1),
              records);
      state = writer.prepare(++checkpoint, delivery);
      for (LogRecord record : records) {
        Delivered row = new Delivered();
        row.record = record;
        row.earliest = store.now();
        model.put(record.fields().get("id"), row);
        uncommitted.add(row);
      }
    }

    private StreamWriter started() {
      if (running == null) {
        store = unsound();
        running = StreamWriter.start(store, state, List.of());
      }
      return running;
    }
  }

  /** Reads a little at a time, and after a failure goes on from its cursor. */
  private final class Follower implements Runnable {
    final Set<String> seen = new HashSet<>();
    long missed;
    private OrderedReader reader =
        new OrderedReader(
            unsound(),
            ReadStart.BEGIN.in(sound.store(), null),
            Condition.always(),
            Lookup.NO_LIMIT);

    @Override
    public void run() {
      try {
        // The first pass may be an old one.
        for (int passes = 0, steps = 0; passes < 2 && (calm || steps < 60); steps++) {
          passes +=
              reader.step(
                      entry ->
                          assertThat(seen.add(checked(entry))).as("a row is read once").isTrue())
                  ? 0
                  : 1;
          missed += reader.takeMissed();
        }
      } catch (RuntimeException e) {
        reader = new OrderedReader(unsound(), reader.cursor(), Condition.always(), Lookup.NO_LIMIT);
        throw e;
      }
    }
  }
}
