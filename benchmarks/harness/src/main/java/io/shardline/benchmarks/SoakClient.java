package io.shardline.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;

/** Calls a server that may be dead or busy. Any other failure ends the soak. */
final class SoakClient {
  static final String STORE = "soak";
  static final String API = "api/stores/" + STORE;
  static final String SHARDS = "logstores/" + STORE + "/shards";

  private static final Duration PATIENCE = Duration.ofMinutes(3);
  private static final Duration BETWEEN_TRIES = Duration.ofMillis(500);
  private static final ObjectMapper JSON = new ObjectMapper();

  private final HttpClient http =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .proxy(HttpClient.Builder.NO_PROXY)
          .build();
  private final URI server;

  SoakClient(URI server) {
    this.server = server;
  }

  HttpRequest.Builder to(String path) {
    return HttpRequest.newBuilder(server.resolve(path)).timeout(PATIENCE);
  }

  HttpRequest.Builder withJson(String method, String path, Map<String, ?> body) {
    return to(path)
        .header("Content-Type", "application/json")
        .method(method, HttpRequest.BodyPublishers.ofString(JSON.valueToTree(body).toString()));
  }

  /** Empty if the server gave no answer or was busy, so that the outcome is not known. */
  Optional<HttpResponse<byte[]>> once(HttpRequest.Builder request) throws InterruptedException {
    HttpResponse<byte[]> reply;
    try {
      reply = http.send(request.build(), HttpResponse.BodyHandlers.ofByteArray());
    } catch (IOException e) {
      return Optional.empty();
    }
    return switch (reply.statusCode()) {
      case HttpURLConnection.HTTP_OK -> Optional.of(reply);
      case HttpURLConnection.HTTP_UNAVAILABLE -> Optional.empty();
      default -> throw new IllegalStateException(reply + ": " + new String(reply.body(), UTF_8));
    };
  }

  HttpResponse<byte[]> untilAnswered(HttpRequest.Builder request) throws InterruptedException {
    for (Instant giveUp = Instant.now().plus(PATIENCE); Instant.now().isBefore(giveUp); ) {
      Optional<HttpResponse<byte[]>> reply = once(request);
      if (reply.isPresent()) {
        return reply.get();
      }
      Thread.sleep(BETWEEN_TRIES.toMillis());
    }
    throw new IllegalStateException("No answer to " + request.build());
  }

  JsonNode get(String path) throws IOException, InterruptedException {
    return JSON.readTree(untilAnswered(to(path)).body());
  }

  static String escaped(String parameter) {
    return URLEncoder.encode(parameter, UTF_8);
  }
}
