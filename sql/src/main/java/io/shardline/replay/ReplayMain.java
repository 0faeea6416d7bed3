package io.shardline.replay;

import io.shardline.ingest.FlinkOptions;
import io.shardline.ingest.IngestListener;
import io.shardline.ingest.IngestResult;
import io.shardline.launch.ClusterProgram;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** The program that {@code flink run} starts. */
@Command(
    name = "flink run shardline-sql.jar",
    description = ReplayOptions.DESCRIPTION,
    sortOptions = false,
    footer = {
      "%nExample:",
      "  flink run shardline-sql.jar /data/spans /data/spans-by-pod --key pod"
    })
public final class ReplayMain extends ClusterProgram {
  @Parameters(
      index = "0",
      paramLabel = "STORE",
      description = "The store to read, which all task managers must see.")
  String store;

  @Parameters(index = "1", paramLabel = "TARGET", description = ReplayOptions.TARGET_DESCRIPTION)
  String target;

  @Mixin ReplayOptions options;

  private ReplayMain() {}

  public static void main(String[] arguments) throws InterruptedException {
    new ReplayMain().run(arguments);
  }

  @Override
  protected Optional<IngestResult> submit(FlinkOptions flink, IngestListener listener)
      throws InterruptedException {
    return Replay.submit(options.request(store, target, flink), listener);
  }
}
