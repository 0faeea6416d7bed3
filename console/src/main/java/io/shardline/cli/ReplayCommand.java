package io.shardline.cli;

import io.shardline.ingest.FlinkOptions;
import io.shardline.ingest.IngestListener;
import io.shardline.ingest.IngestResult;
import io.shardline.replay.Replay;
import io.shardline.replay.ReplayOptions;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "replay",
    description = ReplayOptions.DESCRIPTION,
    sortOptions = false,
    footer = {
      "%nExamples:",
      "  shardline replay spans spans-by-pod --key pod",
      "  shardline replay spans jsonl:errors --where \"level = 'ERROR'\" --since 2h"
    })
final class ReplayCommand extends JobCommand {
  @Parameters(index = "1", paramLabel = "TARGET", description = ReplayOptions.TARGET_DESCRIPTION)
  String target;

  @Mixin ReplayOptions options;

  @Override
  IngestResult run(FlinkOptions flink, IngestListener listener) throws InterruptedException {
    return Replay.run(options.request(location, target, flink), listener);
  }
}
