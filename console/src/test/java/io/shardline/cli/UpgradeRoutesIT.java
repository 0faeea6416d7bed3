package io.shardline.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.shardline.testing.Loopback;
import java.io.IOException;
import java.net.CookieManager;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Sends the same requests to both releases' servers, on copies of the earlier one's warehouse. */
@EnabledIfSystemProperty(named = BuiltRelease.PROPERTY, matches = ".+")
class UpgradeRoutesIT {
  /**
   * A line is the status, the method, the target, any body, and after {@code #} a member that may
   * differ.
   */
  private static final String SCRIPT =
      """
      401 GET api/stores
      401 POST api/login {"id":"me","secret":"wrong"}
      200 POST api/login {"id":"me","secret":"a long secret"}
      200 GET api/stores
      200 HEAD api/stores
      200 GET api/groups?shards=16
      200 GET api/stores/s
      404 GET api/stores/absent
      404 GET api/nothing
      200 GET api/stores/s/lookup
      200 GET api/stores/s/lookup?where=trace_id=42&where=tenant=b&since=2023-11-14T22:13:22Z&until=1h&limit=2
      200 GET api/stores/s/lookup?where=nobody=1
      400 GET api/stores/s/lookup?limit=10001
      400 GET api/stores/s/lookup?unknown=1
      200 GET api/stores/s/advice
      200 GET api/stores/s/advice?key=tenant,trace_id
      200 GET api/stores/s/rejects
      200 POST api/stores/s/split {"ids":[0,1],"into":3,"preview":true}
      200 POST api/stores/s/split {"ids":[3],"at":"e0"}
      200 POST api/stores/s/merge {"ids":[0,1]}
      400 POST api/stores/s/merge {"ids":[0]}
      200 POST api/stores/s/rerange {"shards":8}
      200 PATCH api/stores/s {"set":{"ttl":"30d","key":"tenant","groups":"2","grace":"5000"}} # warnings
      200 PATCH api/stores/s {"reset":["ttl","key"]}
      200 GET api/stores/s/history # details
      200 POST api/stores {"name":"made","options":{"shards":"2","key":"user","auto-split":"false"}}
      400 POST api/stores {"name":"made"}
      400 DELETE api/stores/made
      200 DELETE api/stores/made?confirm=made
      200 POST logstores {"logstoreName":"orders","ttl":30,"shardCount":4,"autoSplit":true,"maxSplitShard":-1,"enable_tracking":true,"appendMeta":true,"telemetryType":"","mode":"standard","hot_ttl":7,"encrypt_conf":{"enable":false,"encrypt_type":"default"}}
      400 POST logstores {"logstoreName":"orders"}
      200 GET logstores?logstoreName=ord&offset=0&size=5
      200 PUT logstores/orders {"ttl":3650,"shardCount":9,"maxSplitShard":16,"shardingPolicy":{"shardGroup":{"keys":["user"],"groupCount":2}}}
      200 GET logstores/orders
      200 PUT logstores/orders {"shardingPolicy":{"shardGroup":{"keys":[]}}}
      200 GET logstores/orders
      200 POST logstores/orders/shards/0?action=split&key=10000000000000000000000000000000
      200 POST logstores/orders/shards/1?action=split&shardCount=3
      200 POST logstores/orders/shards/2?action=merge
      400 POST logstores/orders/shards/2?action=merge
      400 POST logstores/orders/shards/99?action=split # errorCode
      200 GET logstores/orders/shards
      200 DELETE logstores/orders
      404 GET logstores/orders
      """;

  private final ReleasedOutput output =
      new ReleasedOutput(Set.of("errorMessage", "createTime"), Instant.now());

  @TempDir Path folder;
  @AutoClose private Session earlier;
  @AutoClose private Session current;

  @TestFactory
  Stream<DynamicTest> aClientGetsTheSameAnswers() throws IOException {
    Path input =
        Files.writeString(folder.resolve("1.jsonl"), ReleaseFixture.rows(1, 20) + "no record\n");
    BuiltRelease.earlier()
        .run("ingest", folder.resolve("earlier/s"), input, "--key", "trace_id", "--shards", 4);
    ReleaseFixture.copy(folder.resolve("earlier"), folder.resolve("current"));
    earlier = new Session(BuiltRelease.earlier(), folder.resolve("earlier"));
    current = new Session(BuiltRelease.current(), folder.resolve("current"));
    return SCRIPT.lines().map(line -> dynamicTest(line, () -> compare(List.of(line.split(" # ")))));
  }

  private void compare(List<String> parts) throws Exception {
    String[] line = parts.get(0).split(" ", 4);
    String body = line.length > 3 ? line[3] : "";
    HttpResponse<String> released = earlier.send(line[1], line[2], body);
    HttpResponse<String> answer = current.send(line[1], line[2], body);

    assertThat(List.of(released, answer))
        .as("%s and %s", released.body(), answer.body())
        .allMatch(reply -> reply.statusCode() == Integer.parseInt(line[0]));
    assertThat(answer.headers().map().keySet()).containsAll(released.headers().map().keySet());
    output.allowing(parts.subList(1, parts.size())).assertKept(released.body(), answer.body());
  }

  /** A server, and a client that keeps its cookie. */
  private static final class Session implements AutoCloseable {
    private static final Pattern URL = Pattern.compile("Serving .* at (\\S+)\\R");

    private final BuiltRelease.Running server;
    private final HttpClient client =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .cookieHandler(new CookieManager())
            .build();

    Session(BuiltRelease release, Path warehouse) throws IOException {
      server =
          release.start(
              Map.of(
                  "SHARDLINE_ACCESS_KEY_ID", "me", "SHARDLINE_ACCESS_KEY_SECRET", "a long secret"),
              "serve",
              warehouse,
              "--address",
              Loopback.HOST,
              "--port",
              0);
    }

    HttpResponse<String> send(String method, String target, String body) throws Exception {
      String url =
          Serving.patiently()
              .until(() -> URL.matcher(server.out()).results().findFirst(), Optional::isPresent)
              .orElseThrow()
              .group(1);
      return client.send(
          HttpRequest.newBuilder(URI.create(url).resolve("/" + target))
              .header("Content-Type", Sender.JSON)
              .method(method, HttpRequest.BodyPublishers.ofString(body))
              .build(),
          HttpResponse.BodyHandlers.ofString());
    }

    @Override
    public void close() throws IOException {
      server.close();
    }
  }
}
