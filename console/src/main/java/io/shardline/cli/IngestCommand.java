package io.shardline.cli;

import io.shardline.ingest.FlinkOptions;
import io.shardline.ingest.Ingest;
import io.shardline.ingest.IngestListener;
import io.shardline.ingest.IngestResult;
import io.shardline.launch.IngestOptions;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "ingest",
    description =
        "Route records into a store, making it if there is none. A run takes only input that is"
            + " new. Over files it is one commit; with --follow or a Kafka topic it commits at each"
            + " checkpoint, until Ctrl-C.",
    sortOptions = false,
    footer = {
      "%nExample:",
      "  shardline ingest spans 'traces/*.jsonl.gz' --key trace_id",
      "  shardline ingest spans kafka://localhost:9092/spans --key trace_id"
    })
final class IngestCommand extends JobCommand {

  @Parameters(
      index = "1..*",
      arity = "1..*",
      paramLabel = "INPUT",
      description = IngestOptions.INPUT_DESCRIPTION)
  List<String> inputs;

  @Mixin IngestOptions options;

  @Override
  IngestResult run(FlinkOptions flink, IngestListener listener) throws InterruptedException {
    return Ingest.run(options.request(location, inputs, flink), terminal().in(), listener);
  }
}
