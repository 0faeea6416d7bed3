package io.shardline.cli;

import static io.shardline.cli.Run.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.shardline.testing.KafkaBroker;
import io.shardline.testing.StandaloneCluster;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.Logger;

/** The jars for a cluster, whose libraries are relocated, take the place of the earlier ones. */
@EnabledIfSystemProperty(named = BuiltRelease.PROPERTY, matches = ".+")
class UpgradeClusterIT {
  private static StandaloneCluster cluster;

  private final BuiltRelease earlier = BuiltRelease.earlier();
  private final BuiltRelease current = BuiltRelease.current();

  @TempDir Path folder;

  @BeforeAll
  static void start(@TempDir Path home) throws IOException {
    cluster = StandaloneCluster.start(home);
  }

  @AfterAll
  static void stop() {
    cluster.close();
  }

  @Test
  void aJobIsStoppedAndGoesOnInThisReleaseAndThenInTheEarlierOne() throws IOException {
    Path store = folder.resolve("store");
    try (KafkaBroker broker = ReleasedJobs.startBroker(folder.resolve("broker"))) {
      List<String> arguments =
          List.of(
              store.toString(),
              broker.url(ReleasedJobs.TOPIC),
              "--key",
              "trace_id",
              "--checkpoint-interval",
              "500ms");
      ReleasedJobs.send(broker, 1, 10);
      String job = cluster.submit(earlier.jobJar(), List.of(), arguments);
      Serving.awaitRows(store, 10);

      ReleasedJobs.send(broker, 11, 20);
      String savepoint = cluster.stopWithSavepoint(job);
      ReleasedJobs.send(broker, 21, 30);
      job = cluster.submit(current.jobJar(), List.of("--fromSavepoint", savepoint), arguments);
      Serving.awaitRows(store, 30);
      assertThat(cluster.rest().exceptions(job)).isEmpty();
      cluster.stopWithSavepoint(job);

      ReleasedJobs.send(broker, 31, 40);
      job = cluster.submit(earlier.jobJar(), List.of(), arguments);
      Serving.awaitRows(store, 40);
      cluster.cancel(job);
    }

    assertThat(json("lookup", store))
        .extracting("n")
        .isEqualTo(IntStream.rangeClosed(1, 40).boxed().toList());
  }

  @Test
  void theExampleAsTheEarlierReleaseCompiledItWritesAndLooksUp() throws Exception {
    Path example = compileExample();
    String store = folder.resolve("orders").toString();

    StandaloneCluster.Outcome run =
        cluster.flink(
            List.of(
                "run",
                "--classpath",
                current.sqlJar().toUri().toString(),
                "--class",
                "com.example.OrdersJob",
                example.toString(),
                store));

    assertThat(run.status()).as(run.output()).isZero();
    URL[] service = {
      example.toUri().toURL(),
      current.sqlJar().toUri().toURL(),
      Logger.class.getProtectionDomain().getCodeSource().getLocation()
    };
    try (URLClassLoader loader =
        new URLClassLoader(service, ClassLoader.getPlatformClassLoader())) {
      Class<?> history = loader.loadClass("com.example.OrderHistory");
      Object orders = history.getConstructor(String.class).newInstance(store);
      assertThat(history.getMethod("of", String.class).invoke(orders, "order-7"))
          .isEqualTo(List.of("2026-01-05T08:00:00Z placed", "2026-01-05T08:02:30Z paid"));
    }
  }

  private Path compileExample() throws IOException {
    Path sources = earlier.checkout().resolve("example/src/main/java/com/example");
    Path classes = folder.resolve("classes");
    Path jar = folder.resolve("orders.jar");
    String flink;
    try (InputStream in = StandaloneCluster.class.getResourceAsStream("flink-lib.classpath")) {
      flink = new String(in.readAllBytes(), UTF_8).strip();
    }
    tool(
        "javac",
        "-proc:none",
        "-d",
        classes,
        "-cp",
        earlier.commandJar() + File.pathSeparator + flink,
        sources.resolve("OrdersJob.java"),
        sources.resolve("OrderHistory.java"));
    tool("jar", "--create", "--file", jar, "-C", classes, ".");
    return jar;
  }

  private static void tool(String name, Object... arguments) {
    String[] words = Stream.of(arguments).map(String::valueOf).toArray(String[]::new);
    assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, words))
        .isZero();
  }
}
