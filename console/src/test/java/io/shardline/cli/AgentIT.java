package io.shardline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import io.shardline.inbox.Inbox;
import io.shardline.store.Store;
import io.shardline.testing.PackagedServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.logging.Logger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An application under OpenTelemetry's Java agent, over gRPC. The tutorial's test has HTTP. */
class AgentIT {
  @TempDir Path folder;

  /** Serves one request to itself, and logs while it does. */
  static final class Shop {
    public static void main(String[] arguments) throws IOException {
      HttpServer server =
          HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
      server.createContext(
          "/checkout",
          exchange -> {
            Logger.getLogger("shop").warning("paid");
            exchange.sendResponseHeaders(200, -1);
            exchange.close();
          });
      server.start();
      URI.create("http://127.0.0.1:" + server.getAddress().getPort() + "/checkout")
          .toURL()
          .openConnection(Proxy.NO_PROXY)
          .getInputStream()
          .close();
      server.stop(1);
    }
  }

  @Test
  void itsSpansAndLogsAreFoundTogetherByTraceId() throws Exception {
    Path store = folder.resolve("stores/otel");
    try (ServerProcess server = new ServerProcess(folder, Map.of(), store.getParent())) {
      runShop(server.sender().server());
      Serving.patiently()
          .until(
              () ->
                  Store.at(store.toString()).find().isPresent()
                      && !new Inbox(Store.at(store.toString())).hasPending());
    }

    Object trace = Run.jsonObject("search", store, "body=paid").get("trace_id");
    assertThat(Run.json("lookup", store, "trace_id=" + trace))
        .map(row -> row.getOrDefault("body", row.get("name")))
        .containsExactlyInAnyOrder("GET", "GET /checkout", "paid");
  }

  private void runShop(URI endpoint) throws Exception {
    Path output = folder.resolve("shop");
    ProcessBuilder shop =
        new ProcessBuilder(
                PackagedServer.JAVA.toString(),
                "-XX:TieredStopAtLevel=1",
                "-javaagent:target/agent/opentelemetry-javaagent.jar",
                "-cp",
                "target/test-classes",
                Shop.class.getName())
            .redirectErrorStream(true)
            .redirectOutput(output.toFile());
    shop.environment()
        .putAll(
            Map.of(
                "OTEL_EXPORTER_OTLP_PROTOCOL", "grpc",
                "OTEL_EXPORTER_OTLP_HEADERS",
                    "X-Shardline-Store=otel,Authorization=Bearer%20unused",
                "OTEL_METRICS_EXPORTER", "none"));
    shop.environment().put("OTEL_EXPORTER_OTLP_ENDPOINT", endpoint.toString());
    Process process = shop.start();
    try {
      assertThat(process.onExit().get(2, TimeUnit.MINUTES).exitValue())
          .as(Files.readString(output))
          .isZero();
    } finally {
      process.destroyForcibly();
    }
  }
}
