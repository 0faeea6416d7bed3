package io.shardline.launch;

import io.shardline.ingest.FlinkOptions;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that go to Flink. */
public final class JobOptions {
  @Option(
      names = "--parallelism",
      paramLabel = "N",
      description =
          "The number of parallel tasks (the cores, up to 16; on a cluster, its default).")
  @Nullable Integer parallelism;

  @Option(names = "-D", paramLabel = "key=value", description = "Set any Flink option.")
  Map<String, String> overrides = new LinkedHashMap<>();

  public FlinkOptions flink() {
    return new FlinkOptions(parallelism, overrides);
  }
}
