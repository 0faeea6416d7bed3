package io.shardline.cli;

import io.shardline.ingest.FlinkOptions;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of the embedded Flink. */
final class JobOptions {
  @Option(
      names = "--parallelism",
      paramLabel = "N",
      description = "The number of parallel tasks (the cores, up to 16).")
  @Nullable Integer parallelism;

  @Option(names = "-D", paramLabel = "key=value", description = "Set any Flink option.")
  Map<String, String> overrides = new LinkedHashMap<>();

  FlinkOptions flink() {
    return new FlinkOptions(parallelism, overrides);
  }
}
