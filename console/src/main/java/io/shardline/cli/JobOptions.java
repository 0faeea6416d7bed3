package io.shardline.cli;

import io.shardline.ingest.FlinkOptions;
import io.shardline.storage.IoFailures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.configuration.WebOptions;
import org.apache.flink.util.FileUtils;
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
    String scratch = scratchFolder().toString();
    Map<String, String> options =
        new HashMap<>(
            Map.of(CoreOptions.TMP_DIRS.key(), scratch, WebOptions.TMP_DIR.key(), scratch));
    options.putAll(overrides);
    return new FlinkOptions(parallelism, options);
  }

  /**
   * Flink deletes its temporary files some time after a job's result, and by then a command has
   * ended.
   */
  private static Path scratchFolder() {
    try {
      Path folder = Files.createTempDirectory("shardline-flink-");
      Runtime.getRuntime()
          .addShutdownHook(new Thread(() -> FileUtils.deleteDirectoryQuietly(folder.toFile())));
      return folder;
    } catch (IOException e) {
      throw IoFailures.of("write", System.getProperty("java.io.tmpdir"), e);
    }
  }
}
