package io.shardline.avro;

import static io.shardline.failure.Failures.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.shardline.autosplit.Overload;
import io.shardline.autosplit.ShardLoad;
import io.shardline.checkpoint.FollowPosition;
import io.shardline.checkpoint.InputPosition;
import io.shardline.checkpoint.RunCounts;
import io.shardline.checkpoint.ScanPosition;
import io.shardline.commit.Committable;
import io.shardline.commit.OffsetUpdate;
import io.shardline.commit.WriterState;
import io.shardline.definition.Event;
import io.shardline.definition.StoreFormat;
import io.shardline.failure.RefusedException;
import io.shardline.layout.Policy;
import io.shardline.layout.RangeTable;
import io.shardline.layout.Settings;
import io.shardline.log.Commit;
import io.shardline.log.CommittedOffset;
import io.shardline.log.Cursor;
import io.shardline.log.Examples;
import io.shardline.log.InputOffset;
import io.shardline.log.Journal;
import io.shardline.log.Load;
import io.shardline.log.Removal;
import io.shardline.log.Rewrite;
import io.shardline.log.ShardTraffic;
import io.shardline.log.Snapshot;
import io.shardline.log.WriterStamp;
import io.shardline.manifest.DataFile;
import io.shardline.manifest.Manifest;
import io.shardline.manifest.Reject;
import io.shardline.manifest.RejectFile;
import io.shardline.manifest.SortedRunPart;
import io.shardline.primitives.LongRange;
import io.shardline.primitives.Slice;
import io.shardline.schema.Column;
import io.shardline.schema.ColumnType;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CodecsTest {
  private static final Event.Created CREATION =
      Examples.creation("store", new Column(1234, "took", ColumnType.DOUBLE, true));
  private static final DataFile FILE =
      new DataFile(Examples.file(3, 11, 7), -4, new LongRange(1, 2), new LongRange(30, 40));
  private static final List<InputOffset> INPUT_OFFSETS =
      List.of(new InputOffset("input", 1L << 40, -3));
  private static final List<RejectFile> REJECTS = List.of(new RejectFile("rejects/a", 2, 99, 4));
  private static final ShardTraffic TRAFFIC = new ShardTraffic(Map.of(3, 70L, 4, 1L << 40), 9);
  private static final Committable COMMITTABLE =
      new Committable(
          List.of(FILE.written()),
          REJECTS,
          List.of(new OffsetUpdate(8, INPUT_OFFSETS.get(0))),
          TRAFFIC);
  private static final Commit COMMIT =
      new Commit(
          StoreFormat.FIRST,
          "store",
          0,
          99,
          List.of(
              CREATION,
              new Event.Resharded(
                  RangeTable.even(8, 0).split(List.of(1), 3),
                  new Overload(7, 5, Duration.ofSeconds(3), 0)),
              new Event.ColumnsAdded(
                  List.of(
                      Column.declared("user", ColumnType.BIGINT),
                      Column.declared("ok", ColumnType.BOOLEAN))),
              new Event.PolicyChanged(1, new Policy(List.of("user", "trace_id"), 2)),
              new Event.SettingsChanged(
                  new Settings(
                      Duration.ofDays(3),
                      Duration.ofMinutes(2),
                      false,
                      17,
                      1234,
                      Duration.ofSeconds(5),
                      Duration.ofMillis(6),
                      true,
                      true))),
          new WriterStamp("writer", 2, 3, -4),
          List.of(FILE),
          REJECTS,
          INPUT_OFFSETS,
          TRAFFIC,
          Rewrite.NONE,
          new Load(
              0,
              99,
              "writer",
              7,
              2,
              List.of("app.log"),
              3,
              List.of(
                  new Load.OffsetChange(
                      new CommittedOffset(new InputOffset("input", 8, 1), 5),
                      INPUT_OFFSETS.get(0)))),
          new Removal(0, 99, 4, 1, 6L));

  record Example<T>(Codec<T> codec, T value) {
    byte[] encode() {
      return codec.encode(value);
    }
  }

  static Stream<Named<Example<?>>> examples() {
    Snapshot snapshot = Snapshot.before(CREATION).apply(COMMIT);
    RangeTable table = snapshot.definition().table();
    return Stream.of(
        example("data commit", Codecs.COMMIT, COMMIT),
        example(
            "commit without a writer",
            Codecs.COMMIT,
            Commit.ofEvents(
                snapshot,
                100,
                List.of(
                    new Event.Resharded(table.merge(0)),
                    new Event.Resharded(table.rerange(3, Policy.OFF)),
                    new Event.PolicyChanged(2, Policy.OFF)))),
        example(
            "snapshot",
            Codecs.SNAPSHOT,
            snapshot.withoutDelta(
                List.of(Manifest.of("manifest", List.of(FILE))),
                List.of(new Journal.Stored("journal", 7)))),
        example(
            "rewrite",
            Codecs.COMMIT,
            Commit.ofRewrite(
                snapshot,
                100,
                WriterStamp.once("upkeep"),
                new Rewrite(
                    List.of(FILE),
                    List.of(
                        new DataFile(
                            FILE.written(),
                            0,
                            FILE.commits(),
                            FILE.arrivals(),
                            new SortedRunPart("run", 1, 2))),
                    List.of("rejects/a")))),
        example("table", Codecs.TABLE, Map.of("schema.0.name", "订单")),
        example(
            "cursors",
            Codecs.CURSORS,
            List.of(
                Cursor.beginning(snapshot.definition(), null).at(Map.of(3, 1L << 40)),
                Cursor.beginning(snapshot.definition(), 2).at(Map.of(2, 5L)))),
        example("journal", Codecs.JOURNAL, snapshot.delta().journal()),
        example("manifest", Codecs.MANIFEST, List.of(FILE)),
        example(
            "rejects",
            Codecs.REJECTS,
            List.of(
                new Reject(
                    "app.log",
                    3,
                    12,
                    "not UTF-8",
                    Slice.of(new byte[] {1, -1, 0, -2, 2}).slice(1, 3)))),
        example("definition", Codecs.DEFINITION, snapshot.definition()),
        example("committable", Codecs.COMMITTABLE, COMMITTABLE),
        example(
            "writer state",
            Codecs.WRITER_STATE,
            new WriterState(
                new WriterStamp("writer", 2, 3, 4),
                List.of(new WriterState.Pending(new WriterStamp("writer", 2, 5, 6), COMMITTABLE)))),
        example("run counts", Codecs.RUN_COUNTS, new RunCounts("run", Map.of("rows", 5L))),
        example(
            "follow positions",
            Codecs.FOLLOW_POSITIONS,
            List.of(new FollowPosition(List.of("old")))),
        example(
            "input positions",
            Codecs.INPUT_POSITIONS,
            List.of(new InputPosition("logs/app.log", "app.log", INPUT_OFFSETS.get(0)))),
        example("scan positions", Codecs.SCAN_POSITIONS, List.of(new ScanPosition(FILE, 5))));
  }

  @ParameterizedTest
  @MethodSource("examples")
  void valueComesBackAsItWasWritten(Example<?> example) throws IOException {
    assertThat(example.codec().decode(example.encode())).isEqualTo(example.value());
  }

  @ParameterizedTest
  @MethodSource("examples")
  void cutBytesFail(Example<?> example) {
    byte[] bytes = example.encode();
    for (int length = bytes.length - 1;
        length >= 0;
        length -= bytes.length - length < 40 ? 1 : 37) {
      byte[] cut = Arrays.copyOf(bytes, length);
      assertThatThrownBy(() -> example.codec().decode(cut), "cut to %s bytes", length)
          .isInstanceOf(IOException.class);
    }
  }

  @Test
  void shardLoadComesBackAsItWasWritten() throws IOException {
    ShardLoad load = new ShardLoad(1, 2, 3, 4, 5);
    assertThat(ShardLoadCodec.decode(ShardLoadCodec.encode(load))).isEqualTo(load);
  }

  @Test
  void corruptedByteFailsOrChangesNothing() {
    byte[] bytes = Codecs.COMMIT.encode(COMMIT);
    Random random = new Random(1);
    Map<Integer, Object> unnoticed = new TreeMap<>();
    for (int position = 0; position < bytes.length; position++) {
      byte[] corrupted = bytes.clone();
      corrupted[position] = (byte) (corrupted[position] ^ (1 << random.nextInt(8)));
      Throwable failure =
          catchThrowable(() -> assertThat(Codecs.COMMIT.decode(corrupted)).isEqualTo(COMMIT));
      // A corrupted version number may read as a newer one.
      if (failure != null
          && !(failure instanceof IOException)
          && !(failure instanceof RefusedException)) {
        unnoticed.put(position, failure.getClass());
      }
    }
    assertThat(unnoticed).isEmpty();
  }

  @Test
  void aStoreStaysInTheFirstFormatWhileItUsesNothingNewer() throws IOException {
    Snapshot snapshot = Snapshot.before(CREATION).apply(COMMIT);

    assertThat(
            formatInHeader(Codecs.COMMIT.encode(Commit.ofEvents(snapshot, 100, COMMIT.events()))))
        .isEqualTo(1);
    assertThat(formatInHeader(Codecs.SNAPSHOT.encode(snapshot.withoutDelta(List.of(), List.of()))))
        .isEqualTo(1);
  }

  @Test
  void aRaisedFormatIsInAllLaterCommitsAndSnapshotsAndLocksOlderReadersOut() throws IOException {
    int newer = StoreFormat.NEWEST + 1;
    Snapshot raised =
        Snapshot.before(CREATION)
            .apply(COMMIT)
            .apply(
                new Commit(
                    newer,
                    "store",
                    1,
                    100,
                    List.of(),
                    null,
                    List.of(),
                    List.of(),
                    List.of(),
                    ShardTraffic.NONE,
                    Rewrite.NONE,
                    null,
                    null));

    byte[] commit =
        Codecs.COMMIT.encode(
            Commit.ofRewrite(raised, 101, WriterStamp.once("upkeep"), Rewrite.NONE));
    byte[] snapshot = Codecs.SNAPSHOT.encode(raised.withoutDelta(List.of(), List.of()));

    assertThat(formatInHeader(commit)).isEqualTo(newer);
    assertRefused(() -> Codecs.COMMIT.decode(commit), "format version " + newer, "upgrade");
    assertRefused(() -> Codecs.SNAPSHOT.decode(snapshot), "format version " + newer, "upgrade");
  }

  private static long formatInHeader(byte[] container) throws IOException {
    try (DataFileStream<GenericRecord> in =
        new DataFileStream<>(new ByteArrayInputStream(container), new GenericDatumReader<>())) {
      return in.getMetaLong(Codec.VERSION_KEY);
    }
  }

  private static <T> Named<Example<?>> example(String name, Codec<T> codec, T value) {
    return Named.of(name, new Example<>(codec, value));
  }
}
