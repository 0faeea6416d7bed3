package io.shardline.launch;

import io.shardline.ingest.FlinkOptions;
import io.shardline.ingest.Ingest;
import io.shardline.ingest.IngestListener;
import io.shardline.ingest.IngestResult;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** The program that {@code flink run} starts. */
@Command(
    name = "flink run shardline-job.jar",
    description = "Route records into a store, making it if there is none.",
    sortOptions = false,
    footer = {
      "%nExample:",
      "  flink run -d shardline-job.jar /data/spans kafka://broker:9092/spans --key trace_id"
    })
public final class ClusterMain extends ClusterProgram {
  @Parameters(
      index = "0",
      paramLabel = "STORE",
      description = "The store: a folder that all task managers see, or s3://BUCKET/PREFIX.")
  String store;

  @Parameters(
      index = "1..*",
      arity = "1..*",
      paramLabel = "INPUT",
      description = IngestOptions.INPUT_DESCRIPTION)
  List<String> inputs;

  @Mixin IngestOptions options;

  private ClusterMain() {}

  public static void main(String[] arguments) throws InterruptedException {
    new ClusterMain().run(arguments);
  }

  @Override
  protected Optional<IngestResult> submit(FlinkOptions flink, IngestListener listener)
      throws InterruptedException {
    return Ingest.submit(options.request(store, inputs, flink), listener);
  }
}
