package io.shardline.cli;

import io.shardline.layout.Policy;
import io.shardline.layout.Shard;
import io.shardline.metadata.Definition;
import io.shardline.metadata.ShardTotals;
import io.shardline.metadata.Snapshot;
import io.shardline.output.OutputFormat;
import io.shardline.output.RowPrinter;
import io.shardline.row.Micros;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;

/** Prints shards, with what they hold. */
final class ShardListing {
  private static final List<String> NAMES =
      List.of(
          "id",
          "status",
          "begin",
          "end",
          "parents",
          "groups",
          "rows",
          "bytes",
          "files",
          "load",
          "capacity",
          "created",
          "lastWrite");

  private ShardListing() {}

  /** All shards, and under a table the policy and the balance. */
  static void printAll(Snapshot snapshot, OutputFormat output, Terminal terminal) {
    Definition definition = snapshot.definition();
    List<Shard> shards = definition.table().shards();
    print(snapshot, shards.stream().map(Shard::id).toList(), output, terminal);
    if (output == OutputFormat.TABLE) {
      int writable = definition.writableShards();
      terminal.println(
          "\n"
              + writable
              + " readwrite and "
              + (shards.size() - writable)
              + " readonly shards; "
              + definition.policy()
              + " (epoch "
              + definition.epoch()
              + "); "
              + (definition.isBalanced()
                  ? "balanced."
                  : "not balanced, which 'shardline rerange' would mend."));
    }
  }

  static void print(Snapshot snapshot, List<Integer> ids, OutputFormat output, Terminal terminal) {
    Policy policy = snapshot.definition().policy();
    long now = Micros.of(Instant.now());
    try (RowPrinter printer = output.open(terminal.out(), NAMES)) {
      for (int id : ids) {
        Shard shard = snapshot.definition().table().shard(id);
        ShardTotals totals = snapshot.totalsOf(id);
        printer.row(
            id,
            shard.status(),
            shard.range().first(),
            shard.range().end(),
            shard.parents(),
            policy.isOn() && shard.writable() ? policy.groupsOf(shard.range()) : List.of(),
            totals.rows(),
            totals.bytes(),
            totals.files(),
            snapshot.load(id, now),
            snapshot.definition().settings().shardCapacity(),
            toSeconds(shard.createdAt()),
            totals.nextOffset() == 0 ? null : toSeconds(totals.lastWrite()));
      }
    }
  }

  private static Instant toSeconds(long micros) {
    return Micros.toInstant(micros).truncatedTo(ChronoUnit.SECONDS);
  }
}
