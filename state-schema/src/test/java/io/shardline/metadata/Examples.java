package io.shardline.metadata;

import io.shardline.layout.HashKey;
import io.shardline.layout.HashRange;
import io.shardline.layout.Lane;
import io.shardline.row.Column;
import io.shardline.row.Text;
import java.util.List;

/** Small valid pieces of metadata. */
public final class Examples {
  private Examples() {}

  /** Eight shards in four groups, keyed by {@code trace_id}. */
  public static Event.Created creation(String storeId, Column... columns) {
    return StoreRequest.keyedBy("trace_id").creation(storeId, List.of(columns));
  }

  public static WrittenFile file(int shard, long firstNumber, long rows) {
    return new WrittenFile(
        "data/" + shard + "-" + firstNumber,
        new Lane(shard, 0, shard / 2),
        true,
        new Integrity(5_000_000_000L, -17, 4_000_000_000L, 23),
        new Contents(
            rows,
            new HashRange(HashKey.parse("12"), HashKey.parse("fe".repeat(16))),
            List.of(KeyBounds.between(Text.of("a"), Text.of("订".repeat(30)))),
            new Span(-5, 9),
            new Span(firstNumber, firstNumber + rows - 1),
            new ExtraFields(List.of("订单"), false)));
  }
}
