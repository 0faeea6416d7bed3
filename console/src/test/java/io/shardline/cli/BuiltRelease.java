package io.shardline.cli;

import io.shardline.testing.PackagedServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.flink.util.FileUtils;

/** A checkout whose jars are built. Its commands run in JVMs of their own. */
record BuiltRelease(Path checkout) {
  /** Names the checkout of an earlier release. The tests that need one are skipped without it. */
  static final String PROPERTY = "shardline.release";

  static BuiltRelease earlier() {
    return new BuiltRelease(Path.of(System.getProperty(PROPERTY)).toAbsolutePath());
  }

  static BuiltRelease current() {
    return new BuiltRelease(Path.of("..").toAbsolutePath().normalize());
  }

  Path commandJar() {
    return checkout.resolve("console/target/shardline.jar");
  }

  Path jobJar() {
    return checkout.resolve("job/target/shardline-job.jar");
  }

  Path sqlJar() {
    return checkout.resolve("sql/target/shardline-sql.jar");
  }

  Run run(Object... arguments) throws IOException {
    try (Running command = start(Map.of(), arguments)) {
      return command.end();
    }
  }

  Running start(Map<String, String> environment, Object... arguments) throws IOException {
    Path scratch = Files.createTempDirectory("shardline-command");
    ProcessBuilder builder =
        new ProcessBuilder(
                PackagedServer.JAVA.toString(),
                "-Xmx512m",
                "-XX:TieredStopAtLevel=1",
                "-Djava.io.tmpdir=" + scratch,
                "-jar",
                commandJar().toString())
            .redirectOutput(scratch.resolve("out").toFile())
            .redirectError(scratch.resolve("err").toFile());
    Stream.of(arguments).map(String::valueOf).forEach(builder.command()::add);
    builder.environment().putAll(environment);
    return new Running(builder.start(), scratch);
  }

  /** A command that may still run. Closing kills it. */
  record Running(Process process, Path scratch) implements AutoCloseable {
    String out() throws IOException {
      return Files.readString(scratch.resolve("out"));
    }

    /** Sends SIGTERM, and waits for the end. */
    Run stop() throws IOException {
      process.destroy();
      return end();
    }

    private Run end() throws IOException {
      int status = process.onExit().orTimeout(5, TimeUnit.MINUTES).join().exitValue();
      return new Run(status, out(), Files.readString(scratch.resolve("err")));
    }

    @Override
    public void close() throws IOException {
      process.destroyForcibly().onExit().join();
      FileUtils.deleteDirectory(scratch.toFile());
    }
  }
}
