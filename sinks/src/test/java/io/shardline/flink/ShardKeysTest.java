package io.shardline.flink;

import static org.assertj.core.api.Assertions.assertThat;

import io.shardline.layout.Lane;
import io.shardline.row.Bin;
import io.shardline.row.Packet;
import io.shardline.row.Rows;
import io.shardline.row.Text;
import java.util.stream.IntStream;
import org.apache.flink.runtime.state.KeyGroupRangeAssignment;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShardKeysTest {
  @ParameterizedTest
  @CsvSource({
    "0,8,1",
    "0,2,2",
    "0,8,2",
    "0,8,3",
    "0,8,4",
    "0,8,8",
    "0,16,5",
    "0,16,6",
    "0,12,4",
    "0,64,7",
    "0,256,12",
    "0,256,256",
    "8,16,4",
    "5,8,8",
    "250,16,4"
  })
  void consecutiveShardsSpreadEvenlyOverTheWriters(int firstShard, int shards, int parallelism) {
    int[] load = new int[parallelism];
    for (int shard = firstShard; shard < firstShard + shards; shard++) {
      load[
          KeyGroupRangeAssignment.assignKeyToParallelOperator(
              keyOf(shard), ShardKeys.KEY_GROUPS, parallelism)]++;
    }
    assertThat(IntStream.of(load))
        .allSatisfy(
            count ->
                assertThat(count)
                    .isBetween(shards / parallelism, (shards + parallelism - 1) / parallelism));
  }

  @Test
  void noTwoShardsShareAKey() {
    assertThat(IntStream.range(0, 1000).mapToObj(ShardKeysTest::keyOf)).doesNotHaveDuplicates();
  }

  private static Long keyOf(int shard) {
    return new ShardKeys()
        .getKey(
            new Packet(
                new Bin(new Lane(shard, 0, 0), Bin.Placement.USUAL, 1),
                0,
                0,
                new Rows(Text.EMPTY, 0)));
  }
}
