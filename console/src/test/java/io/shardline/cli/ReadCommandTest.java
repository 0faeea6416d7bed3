package io.shardline.cli;

import static io.shardline.cli.Run.json;
import static io.shardline.cli.Run.shardline;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.nio.file.Path;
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
  void followingAReadonlyShardNamesItsChildrenOnceAndGetsLateRows() throws Exception {
    shardline("split", store, 5).succeeded();
    assertThat(shardline("read", store, "--shard", 5).err())
        .containsOnlyOnce("its children are [8, 9]");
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
}
