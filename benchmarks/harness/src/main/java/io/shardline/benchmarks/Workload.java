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

  /** What a part of the keys is for. No key is asked twice. */
  enum Use {
    DIRECT,
    SQL,
    JOIN_WARM_UP,
    JOIN
  }

  /** Distinct trace ids that are in the input. */
  List<String> keys(Use use) throws IOException {
    List<String> all = Files.readAllLines(keyFile());
    return switch (use) {
      case SQL -> all.subList(0, all.size() / 100);
      case DIRECT -> all.subList(all.size() / 100, all.size() / 4);
      case JOIN_WARM_UP -> all.subList(all.size() / 4, all.size() / 2);
      case JOIN -> all.subList(all.size() / 2, all.size());
    };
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
