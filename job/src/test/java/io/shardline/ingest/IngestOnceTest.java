package io.shardline.ingest;

import static io.shardline.inputs.InputFolder.append;
import static io.shardline.inputs.InputFolder.gzip;
import static io.shardline.inputs.InputFolder.numbers;
import static io.shardline.inputs.InputFolder.spans;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.shardline.commit.Append;
import io.shardline.commit.Committable;
import io.shardline.commit.OffsetUpdate;
import io.shardline.commit.WriteContext;
import io.shardline.failure.ConflictException;
import io.shardline.failure.DamagedStoreException;
import io.shardline.log.InputOffset;
import io.shardline.log.WriterStamp;
import io.shardline.manifest.Reject;
import io.shardline.schema.ColumnType;
import io.shardline.store.Store;
import io.shardline.store.Sweep;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class IngestOnceTest extends IngestFixture {
  @Test
  void sameRunAddsNothingUnlessAskedToTakeAllAgain() throws Exception {
    Path file = folder.write("a.jsonl", spans(0, 3) + "broken\n");
    ingest(file).key("trace_id").run();
    List<Path> before = filesOnDisk();

    assertThat(ingest(file).key("trace_id").run())
        .isEqualTo(new IngestResult(0, 0, 0, 0, 0, 1, List.of(file.toString()), null));
    assertThat(filesOnDisk()).isEqualTo(before);

    ingest(file).again().run();
    assertThat(storedNumbers()).containsExactly(0L, 0L, 1L, 1L, 2L, 2L);
  }

  @Test
  void largeFileSharedByParsersIsTakenOnceAndContinuedAtItsUnfinishedLine() throws Exception {
    Path file =
        folder.write("a.jsonl", spans(0, 20_000) + "broken\n" + spans(20_000, 40_000) + "{\"n\":");

    assertThat(ingest(file).key("trace_id").run())
        .isEqualTo(new IngestResult(40_000, 2, 0, 0, 0, 0, List.of(), 0L));
    assertThat(ingest(file).run().skippedNames()).containsExactly(file.toString());

    append(file, "40000}\n" + spans(40_001, 50_000));
    assertThat(ingest(file).run().rows()).isEqualTo(10_000);
    assertThat(storedNumbers()).isEqualTo(numbers(0, 50_000));
    assertThat(rejects()).extracting(Reject::position).containsExactlyInAnyOrder(20_001L, 40_002L);
  }

  @Test
  void manyFilesAreOneCommitAndEachGetsAnInputOffset() throws Exception {
    for (int part = 0; part < 10; part++) {
      folder.write("part-" + part, spans(100 * part, 100 * (part + 1)));
    }

    ingest(folder.root()).key("trace_id").run();

    assertThat(store().snapshot().commit()).isZero();
    assertThat(storedNumbers()).isEqualTo(numbers(0, 1_000));
    assertThat(ingest(folder.root()).run().skippedNames()).hasSize(10);
  }

  @Test
  void ofTwoRunsOverOneFileTheSecondToCommitFails() throws Exception {
    Path file = folder.write("a.jsonl", spans(0, 10));
    ingestStandardInput("").key("trace_id").run();
    // The first note comes after the run has read the input offsets, and before it starts its job.
    IngestListener overtake =
        sentence -> assertThatCode(() -> ingest(file).run()).doesNotThrowAnyException();

    assertThatThrownBy(() -> ingest(file).run(overtake)).isInstanceOf(ConflictException.class);
    assertThat(storedNumbers()).isEqualTo(numbers(0, 10));
  }

  static Stream<RuntimeException> readFailures() {
    return Stream.of(
        new UncheckedIOException(new IOException("down")),
        new DamagedStoreException("log", "is torn"));
  }

  @ParameterizedTest
  @MethodSource("readFailures")
  void runThatHasCommittedSucceedsAlthoughTheStoreCanNoLongerBeRead(RuntimeException failure)
      throws Exception {
    AtomicBoolean committed = new AtomicBoolean();
    String faulty =
        FaultyScheme.inject(
            location,
            step -> {
              if (step == FaultyScheme.Step.AFTER_CREATE) {
                committed.set(true);
              } else if (step == FaultyScheme.Step.READ && committed.get()) {
                throw failure;
              }
            });

    IngestResult result =
        ingestStandardInput("{\"n\":1,\"size\":\"large\"}\n")
            .column("size", ColumnType.BIGINT)
            .into(faulty)
            .run();

    assertThat(result).isEqualTo(new IngestResult(1, 0, 1, 1, 0, 0, List.of(), null));
    assertThat(notes).anyMatch(note -> note.contains("the number of the commit could not be read"));
    assertThat(storedNumbers()).containsExactly(1L);
  }

  @Test
  void runLearnsItsCommitAlthoughTheAnswerCameAfterOthersHadCommittedAndTrimmedTheLog()
      throws Exception {
    ingestStandardInput("").key("trace_id").run();
    String faulty =
        FaultyScheme.inject(
            location,
            step -> {
              if (step == FaultyScheme.Step.AFTER_CREATE) {
                commitLoadsAndTrim();
              }
            });

    assertThat(ingestStandardInput(spans(0, 3)).into(faulty).run().commit()).isEqualTo(1);

    assertThat(store().storage().list("log"))
        .contains("00000000000000000033.avro")
        .doesNotContain("00000000000000000001.avro");
    assertThat(storedNumbers()).isEqualTo(numbers(0, 3));
  }

  private void commitLoadsAndTrim() {
    Store store = store();
    WriteContext context = WriteContext.adding(store.snapshot().definition(), List.of());
    for (int load = 0; load < 32; load++) {
      OffsetUpdate offset = OffsetUpdate.creating(new InputOffset("other:" + load, 1, 0));
      store.append(
          new Append(
              context,
              WriterStamp.once(store.newWriterId()),
              Committable.ofOffsetUpdates(List.of(offset))));
    }
    new Sweep(store).run(Duration.ZERO);
  }

  @Test
  void failedRunLeavesNoNewStoreBehind() throws Exception {
    assertJobFailsOnCorruptedFile();

    assertThat(location).doesNotExist();
  }

  @Test
  void failedRunLeavesTheStoreAsItWas() throws Exception {
    ingestStandardInput("{\"n\":-1,\"trace_id\":\"a\"}\n").key("trace_id").run();
    List<Path> before = filesOnDisk();

    assertJobFailsOnCorruptedFile();

    assertThat(filesOnDisk()).isEqualTo(before);
    assertThat(storedNumbers()).containsExactly(-1L);
  }

  /** The bad checksum lies far beyond the sample, so the job has files to clean up by then. */
  private void assertJobFailsOnCorruptedFile() throws IOException {
    byte[] whole = gzip("broken\n" + spans(0, 150_000));
    whole[whole.length - 6] ^= 1;
    Path file = folder.write("corrupted.gz", whole);

    assertThatThrownBy(() -> ingest(file).key("trace_id").smallWriteBuffer().run())
        .isInstanceOf(UncheckedIOException.class)
        .hasMessageContaining(file.toString());
    assertThat(notes).as("the sample was read").contains("Taking the time from time.");
  }
}
