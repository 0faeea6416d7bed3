package io.shardline.cli;

import io.shardline.ingest.FlinkOptions;
import io.shardline.storage.IoFailures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.configuration.WebOptions;
import org.apache.flink.util.FileUtils;

/** The Flink that a command starts in its own JVM. */
final class EmbeddedFlink {
  private EmbeddedFlink() {}

  /**
   * Adds a temporary folder that is deleted when the JVM exits. Flink cleans up only some time
   * after it has returned a job's result, and by then the command has ended.
   */
  static FlinkOptions withScratchFolder(FlinkOptions options) {
    String scratch = scratchFolder().toString();
    Map<String, String> all =
        new HashMap<>(
            Map.of(CoreOptions.TMP_DIRS.key(), scratch, WebOptions.TMP_DIR.key(), scratch));
    all.putAll(options.overrides());
    return new FlinkOptions(options.parallelism(), all);
  }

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
