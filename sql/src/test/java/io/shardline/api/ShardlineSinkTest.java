package io.shardline.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;

import io.shardline.connector.BatchSql;
import io.shardline.failure.ConflictException;
import io.shardline.failure.RefusedException;
import io.shardline.formats.Frame;
import io.shardline.ingest.JobFailures;
import io.shardline.listing.FileRow;
import io.shardline.manifest.RejectFile;
import io.shardline.request.StoreRequest;
import io.shardline.store.Store;
import io.shardline.testing.StandardError;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.configuration.BatchExecutionOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.StateRecoveryOptions;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.graph.StreamNode;
import org.apache.flink.test.junit5.MiniClusterExtension;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ShardlineSinkTest {
  @RegisterExtension static final MiniClusterExtension CLUSTER = BatchSql.cluster();

  private static final Duration GIVE_UP = Duration.ofMinutes(2);

  /**
   * Longer than these jobs run. But Flink does not retry a final checkpoint that a finishing task
   * has declined, and the job then waits for the next periodic one.
   */
  private static final long RARE_CHECKPOINTS_MILLIS = 10_000;

  @TempDir Path store;
  private StreamExecutionEnvironment flink;

  /** An environment that is made before this would start a cluster of its own. */
  @BeforeEach
  void useTheCluster() {
    flink = StreamExecutionEnvironment.getExecutionEnvironment();
  }

  @ParameterizedTest(name = "{0}, checkpoints: {1}")
  @CsvSource({"BATCH, true", "STREAMING, true", "STREAMING, false"})
  void recordsAreStoredWithTheirTypesAndOtherTextIsRejected(
      RuntimeExecutionMode mode, boolean checkpoints) throws Exception {
    flink.setRuntimeMode(mode).setParallelism(2);
    if (checkpoints) {
      flink.enableCheckpointing(RARE_CHECKPOINTS_MILLIS);
    }
    sink()
        .column("code", ShardlineSink.Type.STRING)
        .option("time-field", "at")
        .write(
            flink.fromData(
                "{\"at\":1,\"trace\":42,\n\"code\":7,\"http\":{\"ok\":true}}",
                "no record",
                "{\"big\":\"" + "x".repeat(Frame.MAX_BYTES) + "\"}"));

    flink.execute();

    assertThat(ShardlineReader.open(store.toString()).find(Query.all()))
        .singleElement()
        .satisfies(
            record -> {
              assertThat(record.time()).isEqualTo(Instant.ofEpochSecond(1));
              assertThat(record.fields())
                  .isEqualTo(
                      Map.of(
                          "at",
                          1L,
                          "trace",
                          "42",
                          "code",
                          "7",
                          "http.ok",
                          true,
                          "__source__",
                          "stream"));
            });
    Store written = Store.at(store.toString());
    assertThat(
            written.journal(written.snapshot()).rejects().stream()
                .mapToLong(RejectFile::rejects)
                .sum())
        .isEqualTo(2);
    assertThat(FileRow.allOf(written)).map(FileRow::shard).containsExactly(5);
  }

  @Test
  void parallelTasksAndTwoSinksLoseNothing() throws Exception {
    flink.setParallelism(2).enableCheckpointing(50);
    sink().write(flink.fromSequence(0, 9999), ShardlineSinkTest::json);
    sink().uid("second").write(flink.fromSequence(10_000, 19_999), ShardlineSinkTest::json);

    flink.execute();

    assertThat(
            ShardlineReader.open(store.toString()).find(Query.all()).stream()
                .map(record -> (Long) record.fields().get("n"))
                .sorted()
                .toList())
        .isEqualTo(LongStream.range(0, 20_000).boxed().toList());
  }

  @ParameterizedTest(name = "{0}, checkpoints: {1}")
  @CsvSource({"BATCH, false", "STREAMING, true", "STREAMING, false"})
  void theWritersGetEvenSharesOfAStoreThatWasMergedAndSplit(
      RuntimeExecutionMode mode, boolean checkpoints) throws Exception {
    Store target = Store.at(store.toString());
    target.create(StoreRequest.keyedBy("trace"));
    for (int shard : new int[] {0, 2, 4, 6}) {
      target.reshard(now -> now.table().merge(shard));
    }
    target.reshard(now -> now.table().merge(8));
    target.reshard(now -> now.table().split(List.of(11), 2));
    target.reshard(now -> now.table().merge(13));
    // Shard 12 has half of the hashes, and 10 and 15 a quarter each.
    // Left to itself, batch mode would give so few rows one writer.
    flink.configure(
        new Configuration().set(BatchExecutionOptions.ADAPTIVE_AUTO_PARALLELISM_ENABLED, false));
    flink.setRuntimeMode(mode).setParallelism(2);
    if (checkpoints) {
      flink.enableCheckpointing(RARE_CHECKPOINTS_MILLIS);
    }
    sink().write(flink.fromSequence(1, 10_000), n -> ("{\"trace\":" + n + "}").getBytes(UTF_8));

    flink.execute();

    // A file's name ends with the id of the task that wrote it, and a count.
    Map<String, Long> rowsOfWriters =
        target.files(target.snapshot()).stream()
            .collect(
                Collectors.groupingBy(
                    file -> file.path().replaceFirst(".*-(\\w+)\\.\\d+\\.parquet", "$1"),
                    Collectors.summingLong(file -> file.contents().rows())));
    assertThat(rowsOfWriters.values())
        .hasSize(2)
        .allSatisfy(rows -> assertThat(rows).isBetween(4_800L, 5_200L));
  }

  @Test
  void theOperatorsKeepTheIdsByWhichSavepointsKnowThem() {
    flink.enableCheckpointing(1000);
    sink().write(flink.fromData("{}"));

    assertThat(flink.getStreamGraph().getStreamNodes())
        .map(StreamNode::getTransformationUID)
        .contains(
            "shardline-encode",
            "shardline-control",
            "shardline-route",
            "shardline-meter",
            "shardline-write",
            "shardline-commit",
            "shardline-upkeep");
  }

  @Test
  void aDurationWithoutAUnitDrawsAWarningAndAsATimeToLiveIsRefused() {
    DataStream<String> lines = flink.fromData("{}");

    assertThat(StandardError.during(() -> sink().option("grace", "30").write(lines)))
        .contains("grace 30 is taken as 30 ms");
    assertThatThrownBy(() -> sink().option("ttl", "30").write(lines))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining("has no unit");
  }

  @Test
  void whatCannotWorkIsRefusedBeforeTheJobStarts() {
    DataStream<String> lines = flink.fromData("{}");

    assertThatThrownBy(() -> sink().option("shard", "4").write(lines))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining("did you mean shards?");
    assertThatThrownBy(() -> sink().option("ttl", "soon").write(lines))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining("'ttl'");
    assertThatThrownBy(() -> sink().key("a,b")).isInstanceOf(RefusedException.class);
    assertThatNullPointerException().isThrownBy(() -> sink().key((String) null));
    assertThatNullPointerException().isThrownBy(() -> sink().uid(null));
    assertThatNullPointerException().isThrownBy(() -> sink().write(lines, null));
    flink.setRuntimeMode(RuntimeExecutionMode.AUTOMATIC);
    assertThatThrownBy(() -> sink().write(lines))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining("streaming or batch");
    assertThat(store).isEmptyDirectory();
  }

  @ParameterizedTest(name = "in SQL: {0}")
  @ValueSource(booleans = {false, true})
  void whereFlinkMayBeRecoveringTheJobARefusalWaitsForItsSubmission(boolean inSql) {
    Store.at(store.toString()).create(StoreRequest.keyedBy("tenant"));
    StreamExecutionEnvironment application =
        new StreamExecutionEnvironment(
            Configuration.fromMap(
                Map.of("execution.target", "embedded", "high-availability.type", "zookeeper")));

    if (inSql) {
      SinksApplication.insert(application.fromData(1L), store.toString());
    } else {
      sink().write(application.fromData("{}"));
    }

    assertThat(JobFailures.of(catchThrowable(() -> flink.execute(application.getStreamGraph()))))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining(
            inSql ? "leave 'key' and 'groups' out" : "leave key(...) and option(\"groups\") out");
    assertThat(Store.at(store.toString()).snapshot().commit()).isZero();
  }

  @Test
  void checkpointsThatAreEnabledTooLateFailTheJobInsteadOfCommittingNothing() {
    sink()
        .write(flink.fromSequence(0, Long.MAX_VALUE).filter(n -> n == 0), ShardlineSinkTest::json);
    flink.enableCheckpointing(50);

    assertThat(JobFailures.of(catchThrowable(flink::execute)))
        .hasMessageContaining("enable them before the sink is added");
  }

  @Test
  void aBatchModeThatIsSetTooLateFailsTheJobInsteadOfCommittingNothing() {
    flink.enableCheckpointing(50);
    sink().write(flink.fromData("{}"));
    flink.setRuntimeMode(RuntimeExecutionMode.BATCH);

    assertThat(JobFailures.of(catchThrowable(flink::execute)))
        .hasMessageContaining("set the mode before the sink is added");
  }

  @Test
  void aSavepointThatTheJobHasOutlivedIsRefused(@TempDir Path savepoints) throws Exception {
    JobClient job = withEndlessSink(flink).executeAsync();
    String savepoint;
    try {
      await().atMost(GIVE_UP).until(() -> lastCommittedCheckpoint() > 0);
      savepoint =
          job.triggerSavepoint(savepoints.toUri().toString(), SavepointFormatType.CANONICAL).get();
      long atSavepoint = lastCommittedCheckpoint();
      await().atMost(GIVE_UP).until(() -> lastCommittedCheckpoint() > atSavepoint + 5);
    } finally {
      job.cancel().get();
    }
    StreamExecutionEnvironment restored =
        StreamExecutionEnvironment.getExecutionEnvironment(
            new Configuration().set(StateRecoveryOptions.SAVEPOINT_PATH, savepoint));

    assertThat(JobFailures.of(catchThrowable(withEndlessSink(restored)::execute)))
        .isInstanceOf(ConflictException.class)
        .hasMessageContaining("The restored state does not end where the store does");
  }

  private StreamExecutionEnvironment withEndlessSink(StreamExecutionEnvironment job) {
    job.setParallelism(1).enableCheckpointing(50);
    sink()
        .write(
            job.fromSequence(0, Long.MAX_VALUE).map(SinksApplication::slowly),
            ShardlineSinkTest::json);
    return job;
  }

  private long lastCommittedCheckpoint() {
    return Store.at(store.toString()).find().stream()
        .flatMap(snapshot -> snapshot.writers().values().stream())
        .filter(writer -> writer.last().token() > 0)
        .mapToLong(writer -> writer.last().sequence())
        .max()
        .orElse(0);
  }

  private ShardlineSink sink() {
    return ShardlineSink.to(store.toString()).key("trace");
  }

  private static byte[] json(long n) {
    return ("{\"trace\":" + n % 100 + ",\"n\":" + n + "}").getBytes(UTF_8);
  }
}
