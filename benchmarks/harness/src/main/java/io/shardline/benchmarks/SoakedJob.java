package io.shardline.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** {@code shardline ingest} in a process of its own, and what that process holds. Needs Linux. */
final class SoakedJob implements AutoCloseable {
  private static final Path TOOLS = Path.of(System.getProperty("java.home"), "bin");

  private final ProcessBuilder command;
  private Process process;

  SoakedJob(String store, String topic, Path scratch) throws IOException {
    this.command =
        new ProcessBuilder(
                TOOLS.resolve("java").toString(),
                "-Xmx1g",
                "-XX:+UseParallelGC",
                "-Djava.io.tmpdir=" + scratch,
                "-jar",
                Benchmark.PRODUCT,
                "ingest",
                store,
                topic,
                "--checkpoint-interval",
                "2s")
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectError(ProcessBuilder.Redirect.INHERIT);
    this.process = command.start();
  }

  void checkRunning() {
    if (!process.isAlive()) {
      throw new IllegalStateException("The job ended with status " + process.exitValue());
    }
  }

  void killAndRestart() throws IOException {
    close();
    process = command.start();
  }

  void stop() throws InterruptedException {
    process.destroy();
    if (process.waitFor() != 0) {
      throw new IllegalStateException("The job stopped with status " + process.exitValue());
    }
  }

  /** The bytes that a full collection leaves. */
  long liveHeap() throws IOException, InterruptedException {
    Process jcmd =
        new ProcessBuilder(
                TOOLS.resolve("jcmd").toString(),
                Long.toString(process.pid()),
                "GC.class_histogram")
            .start();
    String histogram = new String(jcmd.getInputStream().readAllBytes(), UTF_8).strip();
    jcmd.waitFor();
    return Long.parseLong(histogram.substring(histogram.lastIndexOf(' ') + 1));
  }

  long threads() throws IOException {
    return count("task");
  }

  long openFiles() throws IOException {
    return count("fd");
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }

  private long count(String kind) throws IOException {
    try (Stream<Path> entries = Files.list(Path.of("/proc", Long.toString(process.pid()), kind))) {
      return entries.count();
    }
  }
}
