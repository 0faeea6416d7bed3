package io.shardline.benchmarks;

import io.shardline.benchmarks.Figures.Name;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.flink.util.FileUtils;
import org.apache.flink.util.function.RunnableWithException;

/** The folder that the harness and a contender share. */
record Workload(Path folder) {
  Path input() {
    return folder.resolve("input");
  }

  /** Where the contender writes. */
  Path table() {
    return folder.resolve("table");
  }

  Path keyFile() {
    return folder.resolve("keys");
  }

  /** Distinct trace ids that are in the input. */
  List<String> keys() throws IOException {
    return Files.readAllLines(keyFile());
  }

  /** Loads the input into an empty table twice, and leaves the second table. */
  void timeLoads(RunnableWithException load, Figures figures) throws Exception {
    for (Name name : List.of(Name.FIRST_LOAD_SECONDS, Name.SECOND_LOAD_SECONDS)) {
      FileUtils.deleteDirectory(table().toFile());
      long start = System.nanoTime();
      load.run();
      figures.put(name, Figures.millisSince(start) / 1000);
    }
    figures.put(Name.STORED_BYTES, (double) sizeOf(table()));
  }

  static long sizeOf(Path folder) throws IOException {
    try (Stream<Path> paths = Files.walk(folder)) {
      return paths.filter(Files::isRegularFile).mapToLong(path -> path.toFile().length()).sum();
    }
  }
}
