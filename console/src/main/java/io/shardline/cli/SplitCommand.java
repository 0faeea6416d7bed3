package io.shardline.cli;

import io.shardline.failure.RefusedException;
import io.shardline.layout.HashKey;
import io.shardline.layout.Resharding;
import io.shardline.metadata.Definition;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "split",
    description = "Split shards, all or none. Their rows stay where they are.",
    footer = {
      "%nExamples:",
      "  shardline split spans 3 4 --into 4",
      "  shardline split spans 0 --at 0c"
    })
final class SplitCommand extends ReshardCommand {
  @Parameters(
      index = "1..*",
      arity = "1..*",
      paramLabel = "ID",
      description = "The readwrite shards to split.")
  List<Integer> ids;

  @Option(names = "--into", paramLabel = "N", description = "The number of even parts (2).")
  @Nullable Integer parts;

  @Option(
      names = "--at",
      paramLabel = "KEY",
      description = "Split one shard in two at this hex key or prefix.")
  @Nullable String key;

  @Override
  Resharding decide(Definition definition) {
    if (key == null) {
      return definition.table().split(ids, Objects.requireNonNullElse(parts, 2));
    }
    if (parts != null || ids.size() > 1) {
      throw new RefusedException("--at splits one shard in two, so it takes one id and no --into.");
    }
    return definition.table().splitAt(ids.get(0), HashKey.parse(key));
  }
}
