package io.shardline.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** What another JVM holds. Needs Linux. */
record JvmProcess(long pid) {
  private static final Path JCMD = Path.of(System.getProperty("java.home"), "bin", "jcmd");

  /** The bytes that a full collection leaves. */
  long liveHeap() throws IOException, InterruptedException {
    Process jcmd =
        new ProcessBuilder(JCMD.toString(), Long.toString(pid), "GC.class_histogram").start();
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

  private long count(String kind) throws IOException {
    try (Stream<Path> entries = Files.list(Path.of("/proc", Long.toString(pid), kind))) {
      return entries.count();
    }
  }
}
