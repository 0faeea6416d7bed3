package io.shardline.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.shardline.access.AccessKey;
import io.shardline.access.Keys;
import io.shardline.access.Role;
import io.shardline.definition.Definition;
import io.shardline.http.Request;
import io.shardline.layout.Policy;
import io.shardline.request.StoreRequest;
import io.shardline.store.Store;
import io.shardline.store.Warehouse;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Requests as bytes, because a client library would not send some of them. */
class ServerTest {
  private static final String LOCAL = "Host: localhost";

  @TempDir Path warehouse;
  private Server server;

  @AfterEach
  void stop() {
    server.close();
  }

  @Test
  void aPreviewShowsTheChangeAndDoesNotMakeIt() throws IOException {
    start(Keys.of());
    assertThat(send("POST /api/stores/spans/split", "{'ids':[0,1],'preview':true}", LOCAL))
        .startsWith("HTTP/1.1 200")
        .contains("\"id\":11");
    assertThat(definition().writableShards()).isEqualTo(8);
    send("POST /api/stores/spans/split", "{'ids':[0,1]}", LOCAL);
    assertThat(definition().writableShards()).isEqualTo(10);
  }

  @Test
  void theShardGroupOfALogstoreIsItsKeyAndStaysUnlessItIsSent() throws IOException {
    start(Keys.of());
    send(
        "PUT /logstores/spans",
        "{'shardingPolicy':{'shardGroup':{'keys':['a','b'],'groupCount':2}}}",
        LOCAL);
    send("PUT /logstores/spans", "{'ttl':7,'maxSplitShard':-1}", LOCAL);
    assertThat(send("GET /logstores/spans", "", LOCAL))
        .contains("\"ttl\":7", "\"maxSplitShard\":64", "{\"keys\":[\"a\",\"b\"],\"groupCount\":2}");
    send("PUT /logstores/spans", "{'shardingPolicy':{'shardGroup':{'keys':[]}}}", LOCAL);
    assertThat(definition().policy()).isEqualTo(Policy.OFF);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Host: other.example",
        "Host: localhost.example",
        "Host: other.example|Authorization: LOG a:b",
        "Host: localhost|Origin: http://other.example",
        "Host: localhost|Origin: null",
        "Host: localhost|Sec-Fetch-Site: same-site"
      })
  void anotherSitesPageCanNeitherReadNorChange(String headers) throws IOException {
    start(Keys.of());
    assertThat(send("GET /api/stores", "", headers.split("\\|", -1)))
        .startsWith("HTTP/1.1 403")
        .doesNotContain("spans");
    assertThat(send("DELETE /logstores/spans", "", headers.split("\\|", -1)))
        .startsWith("HTTP/1.1 403");
    assertThat(definition().writableShards()).isEqualTo(8);
  }

  @Test
  void credentialsTakeALoginOrAFreshSignature() throws IOException {
    start(Keys.of(new AccessKey("id", Role.ADMIN, "secret")));
    assertThat(send("GET /", "", LOCAL)).startsWith("HTTP/1.1 200");
    assertThat(send("GET /api/stores", "", LOCAL, "Cookie: shardline-session=00"))
        .startsWith("HTTP/1.1 401");
    assertThat(
            send(
                "GET /logstores",
                "",
                LOCAL,
                "Authorization: LOG id:x",
                "Date: Mon, 5 Jan 2026 08:00:00 GMT"))
        .contains("SignatureNotMatch", "15 minutes");
    assertThat(send("POST /api/login", "{'id':'id','secret':'wrong'}", LOCAL))
        .startsWith("HTTP/1.1 401")
        .doesNotContain("session");
    String cookie =
        send("POST /api/login", "{'id':'id','secret':'secret'}", LOCAL)
            .replaceFirst("(?s).*(shardline-session=\\w+).*", "$1");
    assertThat(send("GET /api/stores", "", LOCAL, "Cookie: " + cookie)).contains("spans");
    assertThat(send("GET /api/stores", "", "Host: proxy.example", "Cookie: " + cookie))
        .contains("spans");
    assertThat(send("GET /api/stores", "", "Host: proxy.example")).startsWith("HTTP/1.1 401");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          GET /api/stores/spans/lookup?limit=10001 | ""                                 | 400 | at most 10000
          GET /api/stores/spans/lookup?since=then  | ""                                 | 400 | not a time
          GET /api/stores/..                       | ""                                 | 404 | LogStoreNotExist
          GET /assets/..%2FServer.class            | ""                                 | 404 | NotFound
          GET /api/stores/spans/search?q=100%+5    | ""                                 | 400 | ParameterInvalid
          GET /api/stores/spans/search?q=100%      | ""                                 | 400 | ParameterInvalid
          DELETE /api/stores/spans?confirm=other   | ""                                 | 400 | confirm
          POST /api/stores                         | {'name':                           | 400 | ParameterInvalid
          POST /api/stores                         | {'name':'a','options':{'path':''}} | 400 | no option
          POST /api/stores/spans/split             | {'ids':[1],'preveiw':true}         | 400 | mean preview
          POST /api/stores/spans/split?preview=1   | {'ids':[1]}                        | 400 | no parameter
          GET /api/stores/spans/lookup?trace_id=1  | ""                                 | 400 | it takes where
          PATCH /api/stores/spans                  | {'set':{'ttl':'1d'}} more          | 400 | ParameterInvalid
          PUT /logstores/spans | {'shardingPolicy':{'shardGroup':{'keys':[null]}}}      | 400 | one field
          PATCH /api/stores/spans                  | {'set':{'ttl':30}}                 | 400 | has no unit
          POST /api/stores                         | {'name':'a','options':{'ttl':'6M'}} | 400 | months
          PATCH /api/stores/spans                  | {'version':-1}                     | 400 | 0 or more
          PATCH /api/stores/spans                  | {'storeId':'id'}                   | 400 | with a version
          PATCH /api/stores/spans                  | {'version':0,'storeId':'other'}    | 409 | created anew
          POST /api/stores/spans/merge             | {'ids':[2,4]}                      | 400 | merged with 3
          POST /api/stores/spans/merge             | {'ids':'first'}                    | 400 | ids
          POST /api/stores/spans/split             | {'ids':[99]}                       | 400 | ParameterInvalid
          POST /api/stores/spans/merge             | {'ids':[99]}                       | 400 | ParameterInvalid
          POST /logstores/spans/shards/99?action=split | ""                             | 400 | ShardNotExist
          POST /logstores/spans/shards/99?action=merge | ""                             | 400 | ShardNotExist
          GET /logstores/spans/shards/99?type=cursor&from=end | ""                      | 400 | ShardNotExist
          GET /logstores/spans/shards/99?type=log&cursor=any | ""                       | 400 | ShardNotExist
          GET /api/stores/spans/lookup?where=__time__=1 | ""                            | 400 | with 'since' and 'until', not
          GET /api/stores/spans/lookup?limit=-1    | ""                                 | 400 | 'limit': '-1' is not a whole
          POST /api/stores/spans/split | {'ids':[1],'at':'3','into':2} | 400 | 'at' splits one shard in two, so it takes one id and no 'into'.
          POST /logstores/spans/shards/1?action=split&key=3&shardCount=2 | "" | 400 | 'key' splits one shard in two, so it takes one id and no 'shardCount'.
          POST /api/stores                | {'name':'a','options':{'groups':2}}         | 400 | name it with 'key'.
          POST /logstores | {'logstoreName':'a','shardingPolicy':{'shardGroup':{'groupCount':2}}} | 400 | name it with 'keys'.
          PATCH /api/stores/spans                  | {'set':{'ttl':'--key'}}            | 400 | 'ttl': '--key' is not a duration
          PATCH /api/stores/spans                  | {'set':{'ttl':null}}               | 400 | ttl has no value
          PATCH /api/stores/spans                  | {'reset':['tll']}                  | 400 | did you mean ttl?
          PATCH /api/stores/spans                  | {'reset':[null]}                   | 400 | no option 'null'
          """)
  void aRefusalSaysWhy(String request, String body, int status, String words) throws IOException {
    start(Keys.of());
    assertThat(send(request, body, LOCAL))
        .startsWith("HTTP/1.1 " + status)
        .contains(words)
        .containsIgnoringCase("x-log-requestid");
    assertThat(definition().version()).isZero();
  }

  @Test
  void aWarningNamesTheOptionAsTheApiTakesIt() throws IOException {
    start(Keys.of());

    assertThat(send("PATCH /api/stores/spans", "{'set':{'max-shards':'8'}}", LOCAL))
        .startsWith("HTTP/1.1 200")
        .contains("writable ones; raise 'max-shards'.");
  }

  @Test
  void aLogstoreThatIsSentBackAsItWasReadKeepsItsTimeToLive() throws IOException {
    start(Keys.of());
    send("PATCH /api/stores/spans", "{'set':{'ttl':'2h'}}", LOCAL);
    String read = send("GET /logstores/spans", "", LOCAL);

    assertThat(send("PUT /logstores/spans", read.substring(read.indexOf('{')), LOCAL))
        .startsWith("HTTP/1.1 200");
    assertThat(definition().settings().timeToLive()).isEqualTo(Duration.ofHours(2));
  }

  @Test
  void aChangeThatNamesItsVersionIsRefusedOnlyIfWhatItChangesHasMovedOn() throws IOException {
    start(Keys.of());
    send("PATCH /api/stores/spans", "{'set':{'ttl':'365d'}}", LOCAL);
    send("POST /api/stores/spans/split", "{'ids':[0]}", LOCAL);

    assertThat(send("PATCH /api/stores/spans", "{'set':{'ttl':'1d'},'version':0}", LOCAL))
        .startsWith("HTTP/1.1 409")
        .contains("VersionConflict", "from none to 365 d");
    assertThat(send("POST /api/stores/spans/rerange", "{'shards':8,'version':0}", LOCAL))
        .startsWith("HTTP/1.1 409");
    assertThat(send("POST /api/stores/spans/split", "{'ids':[1],'version':0}", LOCAL))
        .startsWith("HTTP/1.1 200");
    assertThat(send("PATCH /api/stores/spans", "{'set':{'grace':'30'},'version':0}", LOCAL))
        .startsWith("HTTP/1.1 200")
        .contains("\"ttl\":\"365 d\"", "\"grace\":\"30 ms\"", "grace 30 is taken as 30 ms");
  }

  @Test
  void aNewTimeToLiveIsAnsweredWithTheRowsThatItRemoves() throws IOException {
    start(Keys.of());

    assertThat(send("PATCH /api/stores/spans", "{'set':{'ttl':'1w'},'preview':true}", LOCAL))
        .contains("\"doomedRows\":0");
    assertThat(definition().version()).isZero();
    assertThat(send("PUT /logstores/spans", "{'ttl':7}", LOCAL))
        .contains("7 d, the next expiry removes 0 stored rows");
  }

  @Test
  void aDamagedStoreCanBeDropped() throws IOException {
    start(Keys.of());
    Files.writeString(warehouse.resolve("spans/log/00000000000000000000.avro"), "damaged");

    assertThat(send("DELETE /api/stores/spans?confirm=spans", "", LOCAL))
        .startsWith("HTTP/1.1 200");
    assertThat(warehouse).isEmptyDirectory();
  }

  @Test
  void aHeadRequestGetsTheHeadersAlone() throws IOException {
    start(Keys.of());

    assertThat(send("HEAD /", "", LOCAL)).startsWith("HTTP/1.1 200").endsWith("\r\n\r\n");
  }

  @Test
  void aLongBodyIsRefused() throws IOException {
    start(Keys.of());
    assertThat(send("POST /api/stores", " ".repeat(Request.MOST_BODY_BYTES + 1), LOCAL))
        .startsWith("HTTP/1.1 413");
  }

  private void start(Keys keys) {
    Store.at(warehouse.resolve("spans").toString())
        .create(StoreRequest.keyedBy("trace_id").creation("id", List.of()));
    server =
        Server.of(
                new Warehouse(warehouse.toString()),
                new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))
            .keys(keys)
            .start();
  }

  private Definition definition() {
    return Store.at(warehouse.resolve("spans").toString()).snapshot().definition();
  }

  private String send(String request, String body, String... headers) throws IOException {
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), server.url().getPort())) {
      socket
          .getOutputStream()
          .write(
              (request
                      + " HTTP/1.1\r\n"
                      + String.join("\r\n", headers)
                      + "\r\nConnection: close\r\nContent-Length: "
                      + body.length()
                      + "\r\n\r\n"
                      + body.replace('\'', '"'))
                  .getBytes(UTF_8));
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }
}
