package io.shardline.cli;

import static io.shardline.cli.Run.json;
import static io.shardline.cli.Run.shardline;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.shardline.ingest.FlinkOptions;
import io.shardline.ingest.Ingest;
import io.shardline.ingest.IngestListener;
import io.shardline.ingest.IngestRequest;
import io.shardline.ingest.InputOptions;
import io.shardline.output.OutputFormat;
import io.shardline.records.RowRules;
import io.shardline.request.StoreRequest;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReadCommandTest {
  @TempDir Path folder;
  private Path store;

  @BeforeEach
  void ingest() {
    store = SampleLogs.storeIn(folder);
  }

  @Test
  void aShardIsReadInArrivalOrderAndACursorGoesOn() {
    Run first =
        shardline("read", store, "--shard", 2, "--limit", 2, "--output", "json").succeeded();
    assertThat(first.objects())
        .extracting("message", "__shard__", "__offset__")
        .containsExactly(tuple("third", 2, 0), tuple("first", 2, 1));
    assertThat(first.err()).matches("next cursor: \\w+\\R");
    assertThat(
            json("read", store, "--from", first.err().strip().substring("next cursor: ".length())))
        .extracting("message")
        .containsExactly("second");
  }

  @Test
  void theWholeStoreIsReadShardByShardWithinACommit() {
    assertThat(json("read", store)).extracting("__shard__").containsExactly(1, 2, 2, 2, 5);
    assertThat(json("read", store, "--from", "1h")).hasSize(5);
    assertThat(json("read", store, "--from", "end")).isEmpty();
  }

  @Test
  void followingAShardEndsWhenItIsReadonlyAndNamesItsChildren() throws Exception {
    Path late =
        Files.writeString(
            folder.resolve("late.jsonl"), "{\"trace_id\":\"42\",\"message\":\"late\"}\n");
    CompletableFuture<Run> following =
        CompletableFuture.supplyAsync(
            () -> shardline("read", store, "--shard", 5, "--follow", "--output", "json"));

    Ingest.run(
        new IngestRequest(
            store.toString(),
            List.of(late.toString()),
            StoreRequest.keyedBy(),
            RowRules.DEFAULTS,
            InputOptions.DEFAULTS,
            FlinkOptions.DEFAULTS),
        InputStream.nullInputStream(),
        new IngestListener() {
          @Override
          public void note(String sentence) {}

          /** The run has its layout by now. */
          @Override
          public CompletableFuture<?> stopRequest() {
            shardline("split", store, 5).succeeded();
            return new CompletableFuture<>();
          }
        });

    assertThat(following.get().objects()).extracting("message").containsExactly("a=b");
    assertThat(json("read", store, "--shard", 8)).extracting("message").containsExactly("late");
    assertThat(following.get().err()).containsOnlyOnce("its children are [8, 9]");
  }

  @Test
  void followingTheStoreGoesOnInTheChildren() throws Exception {
    shardline("split", store, 5).succeeded();
    CompletableFuture<Run> following =
        CompletableFuture.supplyAsync(
            () -> shardline("read", store, "--follow", "--limit", 6, "--output", "json"));
    Run.withInput("{\"trace_id\":\"42\",\"message\":\"later\"}\n", "ingest", store, "-")
        .succeeded();
    assertThat(following.get().objects().get(5))
        .containsEntry("message", "later")
        .containsEntry("__shard__", 8);
  }

  @Test
  void followingLeavesNothingBehindForEachPoll() {
    CompletableFuture<Void> stop = new CompletableFuture<>();
    List<Integer> dependents = new ArrayList<>();
    // It is flushed after each poll.
    Writer out =
        new StringWriter() {
          @Override
          public void flush() {
            dependents.add(stop.getNumberOfDependents());
            if (dependents.size() == 4) {
              stop.complete(null);
            }
          }
        };
    Terminal terminal =
        new Terminal(
            InputStream.nullInputStream(),
            out,
            new PrintWriter(new StringWriter()),
            false,
            false,
            OutputFormat.ANY_WIDTH,
            () -> stop);

    assertThat(Shardline.run(terminal, "read", store.toString(), "--follow", "--output", "json"))
        .isZero();

    assertThat(dependents).hasSizeGreaterThanOrEqualTo(4).containsOnly(0);
  }

  @Test
  void anExpiredShardIsEmptyWithANote() {
    shardline("split", store, 5).succeeded();
    shardline("alter", store, "--ttl", "1ms").succeeded();
    shardline("expire", store).succeeded();
    Run read = shardline("read", store, "--shard", 5).succeeded();
    assertThat(read.out()).isEmpty();
    assertThat(read.err()).contains("Shard 5 has expired");
    assertThat(json("shards", store)).extracting("id").doesNotContain(5);
  }

  @Test
  void whatNamesNoPlaceIsRefused() {
    shardline("read", store, "--shard", 8).assertRefused("There is no shard 8");
    shardline("read", store, "--from", "somewhere").assertRefused("not begin, end, a time");
    shardline("read", store, "--from", "c00000000_1").assertRefused("another store");
  }

  @Test
  void aCursorBehindExpiredRowsSaysHowManyItMissed() {
    String cursor =
        shardline("read", store, "--limit", 2).err().strip().substring("next cursor: ".length());
    shardline("alter", store, "--ttl", "1ms").succeeded();
    shardline("expire", store).succeeded();

    assertThat(shardline("read", store, "--from", cursor).succeeded().err())
        .contains("Missed 3 rows");
  }
}
