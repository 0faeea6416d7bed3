package io.shardline.cli;

import static io.shardline.cli.Run.json;
import static io.shardline.cli.Run.shardline;
import static org.assertj.core.api.Assertions.assertThat;

import io.shardline.definition.StoreFormat;
import io.shardline.store.Store;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Jobs of both releases write and maintain one store at once, as during a rolling upgrade. */
@EnabledIfSystemProperty(named = BuiltRelease.PROPERTY, matches = ".+")
class UpgradeSideBySideIT {
  private static final int ROWS_AT_A_TIME = 8;

  private final BuiltRelease earlier = BuiltRelease.earlier();
  private final List<Integer> expected = new ArrayList<>();
  private int lastRow;
  private Path store;
  private Path earlierLog;
  private Path currentLog;

  @BeforeEach
  void createStore(@TempDir Path folder) throws IOException {
    store = folder.resolve("stores/logs");
    earlierLog = Files.createFile(folder.resolve("earlier.log"));
    currentLog = Files.createFile(folder.resolve("current.log"));
    earlier.run("create", store, "--key", "trace_id", "--shards", 2, "--grace", "5s").succeeded();
  }

  @Test
  void everyRowIsStoredOnceAndTheFormatStays() throws Exception {
    try (BuiltRelease.Running job = earlier.start(Map.of(), following(earlierLog))) {
      feedUntilCompacted(List.of(appendTo(earlierLog)));
      try (Serving server = new Serving(store.getParent(), "--parallelism", 1)) {
        Run.during(() -> changeTheStoreUnderAllJobs(server.sender()), following(currentLog))
            .succeeded();
      }
      appendTo(earlierLog).accept(nextRows());
      job.stop().succeeded();
    }
    Run.during(() -> feedUntilCompacted(List.of(appendTo(earlierLog))), following(earlierLog))
        .succeeded();

    assertThat(Store.at(store.toString()).snapshot().format()).isEqualTo(StoreFormat.FIRST);
    assertThat(json("lookup", store)).extracting("n").isEqualTo(expected);
    for (String command : List.of("lookup", "read")) {
      assertThat(earlier.run(command, store, "--output", "json").succeeded().objects())
          .hasSameSizeAs(expected)
          .isEqualTo(json(command, store));
    }
    shardline("verify", store).succeeded();
    earlier.run("verify", store).succeeded();
  }

  @Test
  void aStoreOfAHigherFormatIsRefusedByName() throws IOException {
    SavepointFixture.ingest(store, 1, 2);
    shardline("alter", store, "--column", "n:STRING").succeeded();

    earlier.run("lookup", store).assertRefused("format version 2");
  }

  private void changeTheStoreUnderAllJobs(Sender sender) throws IOException {
    List<Consumer<String>> inputs =
        List.of(
            appendTo(earlierLog),
            appendTo(currentLog),
            rows ->
                assertThat(sender.post("api/stores/logs/records", Sender.JSON, rows).statusCode())
                    .isEqualTo(200));
    feedUntilCompacted(inputs);

    // Each change meets rows that are not committed yet.
    feed(inputs);
    shardline("split", store, 0).succeeded();
    feed(inputs);
    earlier.run("split", store, 1).succeeded();
    awaitAllRows();

    shardline("delete", store, "trace_id=42", "--yes").succeeded();
    expected.removeIf(n -> n % 2 == 1);
    feedUntilCompacted(inputs);

    for (String command : List.of("compact", "expire")) {
      feed(inputs);
      earlier.run(command, store).succeeded();
      feed(inputs);
      shardline(command, store).succeeded();
    }
    awaitAllRows();
  }

  private Object[] following(Path log) {
    return new Object[] {
      "ingest",
      store,
      log,
      "--follow",
      "--checkpoint-interval",
      "200ms",
      "--hash-key-field",
      "place",
      "--parallelism",
      1
    };
  }

  /** Until the upkeep of some job has replaced a file. */
  private void feedUntilCompacted(List<Consumer<String>> inputs) {
    Set<Object> seen = new HashSet<>();
    for (int round = 0; round < 100; round++) {
      feed(inputs);
      awaitAllRows();
      List<Object> live = json("files", store).stream().map(file -> file.get("path")).toList();
      if (!live.containsAll(seen)) {
        return;
      }
      seen.addAll(live);
    }
    throw new AssertionError("No job has compacted the store");
  }

  private void feed(List<Consumer<String>> inputs) {
    inputs.forEach(input -> input.accept(nextRows()));
  }

  /** The first two have a hash key. */
  private String nextRows() {
    int first = lastRow + 1;
    lastRow += ROWS_AT_A_TIME;
    IntStream.rangeClosed(first, lastRow).forEach(expected::add);
    return ReleaseFixture.rows(first, first, "1F")
        + ReleaseFixture.rows(first + 1, first + 1, "5F")
        + ReleaseFixture.rows(first + 2, lastRow);
  }

  private void awaitAllRows() {
    assertThat(Serving.awaitRows(store, expected.size())).extracting("n").isEqualTo(expected);
  }

  private static Consumer<String> appendTo(Path log) {
    return rows -> {
      try {
        Files.writeString(log, rows, StandardOpenOption.APPEND);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    };
  }
}
