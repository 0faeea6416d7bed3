package io.shardline.cli;

import io.shardline.definition.Definition;
import io.shardline.layout.Resharding;
import io.shardline.request.Reshardings;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "merge",
    description = "Join a shard and its right-hand neighbour. Their rows stay where they are.",
    footer = {"%nExample:", "  shardline merge spans 3"})
final class MergeCommand extends ReshardCommand {
  @Parameters(
      index = "1..2",
      arity = "1..2",
      paramLabel = "ID",
      description = "The left one of the two shards, or both.")
  List<Integer> ids = new ArrayList<>();

  @Override
  Resharding decide(Definition definition) {
    return Reshardings.merge(definition, ids);
  }
}
