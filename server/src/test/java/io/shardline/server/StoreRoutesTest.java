package io.shardline.server;

import static io.shardline.testing.LogRecord.at;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.shardline.commit.WriterState;
import io.shardline.manifest.Reject;
import io.shardline.primitives.Slice;
import io.shardline.schema.Column;
import io.shardline.schema.ColumnType;
import io.shardline.store.StreamWriter;
import io.shardline.store.Warehouse;
import io.shardline.testing.TestStore;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each test has a store of its own, in one warehouse. */
class StoreRoutesTest {
  private static final HttpClient CLIENT = HttpClient.newHttpClient();

  @TempDir static Path warehouse;
  private static Server server;

  @BeforeAll
  static void start() {
    server = serve(warehouse);
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @Test
  void theListHasEachStoreThatCanBeReadAndTheProblemOfEachOther() throws IOException {
    traces("app logs");
    traces("damaged");
    Files.writeString(warehouse.resolve("damaged/log/00000000000000000001.avro"), "damaged");
    Files.createFile(Files.createDirectory(warehouse.resolve("unreadable")).resolve("log"));

    Map<String, JsonNode> byName = new HashMap<>();
    get("stores").forEach(store -> byName.put(store.get("name").asText(), store));

    assertThat(byName.get("app logs").get("rows").asInt()).isEqualTo(40);
    assertThat(byName.get("damaged").get("problem").asText()).contains("damaged");
    assertThat(byName.get("unreadable").get("problem").asText()).contains("unreadable/log");
    assertThat(send(server, "GET", "../DescribeTopics?PageSize=100", "").body())
        .contains("\"TopicName\":\"app logs\"", "\"TopicName\":\"damaged\"", "unreadable/log");
    assertThat(get("stores/app%20logs").get("capacity"))
        .hasToString("{\"load\":5242880,\"requests\":500,\"reads\":100,\"readLoad\":20971520}");
    assertThat(refusal("POST", "stores", "{'name':'new logs'}")).contains("letters, digits");
  }

  @Test
  void aNameMayHoldWhatHasAMeaningInAnAddress() throws IOException {
    traces("100% a;b?#+\\");

    assertThat(get("stores/100%25%20a%3Bb%3F%23%2B%5C/stats").at("/records/0/count").asInt())
        .isEqualTo(40);
  }

  @Test
  void aStoresOwnFolderIsServedAsThatStore() throws IOException {
    traces("alone");
    try (Server alone = serve(warehouse.resolve("alone"))) {
      assertThat(send(alone, "GET", "stores", "").body()).contains("\"name\":\"alone\"");
      assertThat(send(alone, "GET", "stores/alone/stats", "").body()).contains("\"count\":40");
      assertThat(send(alone, "POST", "stores", "{'name':'other'}").body())
          .contains("serve the folder above");
    }
    assertThat(warehouse.resolve("alone/other")).doesNotExist();
  }

  @Test
  void aPreviewOfAKeyCautionsAboutAFieldThatNoRowHasOrThatIsHot() throws IOException {
    TestStore store = traces("mistyped");
    new TestStore(warehouse.resolve("empty"), 4, List.of(), "trace_id:STRING");

    assertThat(cautions("mistyped", "'set':{'key':'trce_id'}"))
        .contains("trce_id; did you mean trace_id?", "one group");
    assertThat(cautions("empty", "'set':{'key':'trce_id'}")).contains("did you mean trace_id?");
    assertThat(cautions("mistyped", "'set':{'key':'level'}")).contains("hot value: 'INFO'");
    assertThat(cautions("mistyped", "'set':{'grace':'30'}")).contains("taken as 30 ms");
    assertThat(cautions("mistyped", "'set':{'key':'level,trace_id','groups':'2'}")).isEqualTo("[]");
    assertThat(store.definition().version()).isZero();
  }

  @Test
  void adviceGivesTheSharesOfTheGroupsThatAreAskedFor() throws IOException {
    traces("advised");

    JsonNode judged = get("stores/advised/advice?key=trace_id&groups=2").at("/candidates/0");

    assertThat(judged.get("groupShares")).hasSize(2);
    assertThat(judged.get("recommendedGroups").asInt()).isEqualTo(4);
    assertThat(refusal("GET", "stores/advised/advice?groups=3", "")).contains("power of two");
    assertThat(refusal("GET", "stores/advised/advice?groups=512", "")).contains("at most 256");
  }

  @Test
  void anEpochEndsWhenTheNextBegins() throws IOException {
    TestStore store = traces("epochs");
    store.clock().advance(Duration.ofMinutes(5));
    store.turnPolicyOff();

    JsonNode epochs = get("stores/epochs/epochs").get("records");

    assertThat(Instant.parse(epochs.at("/1/since").asText()))
        .isEqualTo(Instant.parse(epochs.at("/0/until").asText()))
        .isAfter(Instant.parse(epochs.at("/0/since").asText()).plus(Duration.ofMinutes(4)));
    assertThat(epochs.at("/1/until").isNull()).isTrue();
  }

  @Test
  void aRerangeExplainsItsRoundingAndIsMadeOnlyAsItWasPreviewed() throws IOException {
    TestStore store = traces("reranged");
    JsonNode preview =
        call("POST", "stores/reranged/rerange", "{'shards':10,'preview':true,'explain':true}");
    String confirmed = "{'shards':10,'previewed':" + preview.findValues("id") + "}";

    assertThat(preview.at("/notes/0").asText()).startsWith("10 is rounded up to 12 shards");
    store.setPolicy(8, List.of());
    assertThat(send(server, "POST", "stores/reranged/rerange", confirmed).statusCode())
        .isEqualTo(409);
    store.setPolicy(4, List.of());
    assertThat(call("POST", "stores/reranged/rerange", confirmed)).hasSize(8 + 12);
    assertThat(send(server, "POST", "stores/reranged/rerange", confirmed).statusCode())
        .isEqualTo(409);
  }

  @Test
  void aSplitKeyIsTrimmed() throws IOException {
    traces("split");

    assertThat(
            call("POST", "stores/split/split", "{'ids':[0],'at':' 1a '}").at("/2/begin").asText())
        .startsWith("1a00");
  }

  @Test
  void rowsPastTheirTimeToLiveAreCountedAndExpired() throws IOException {
    TestStore store = traces("expired");
    assertThat(get("stores/expired/expiry").get("doomedRows").asInt()).isZero();
    store.setTimeToLive(Duration.ofMillis(1));
    await().until(() -> get("stores/expired/expiry").get("doomedRows").asInt() == 40);

    assertThat(refusal("POST", "stores/expired/expire", "{'preview':true}")).contains("no member");
    assertThat(call("POST", "stores/expired/expire", "{'grace':'0s'}").get("rowsExpired").asInt())
        .isEqualTo(40);
  }

  @Test
  void aColumnIsWidened() throws IOException {
    TestStore store = traces("widened");

    call("PATCH", "stores/widened", "{'columns':{'took':'STRING'}}");

    assertThat(store.definition().schema().find("took").map(Column::type))
        .contains(ColumnType.STRING);
    assertThat(refusal("PATCH", "stores/widened", "{'columns':{'took':'TEXT'}}"))
        .contains("columns");
  }

  @Test
  void aStoreThatIsBeingWrittenHasWarnings() throws IOException {
    TestStore store = new TestStore(warehouse.resolve("written"), 1, List.of());
    assertThat(get("stores/written/activity").get("warnings")).isEmpty();

    store.write(at(0, "level", "INFO"));
    StreamWriter.start(store.store(), WriterState.initial(store.store().newWriterId()), List.of());
    call("POST", "stores/written/records", "{'level':'INFO'}");

    assertThat(get("stores/written/activity").toString())
        .contains("Rows last arrived", "A streaming job last committed", "Its inbox has requests");
  }

  @Test
  void pagesOfRejectsGiveEachOnceWhileMoreArrive() throws IOException {
    TestStore store = traces("rejected");
    store.reject(rejects(1, 3));
    store.reject(rejects(4, 6));

    List<String> places = new ArrayList<>();
    String after = "";
    do {
      JsonNode page = get("stores/rejected/rejects?limit=2&after=" + after);
      places.addAll(page.findValuesAsText("place"));
      after = page.get("next").asText("");
      store.reject(rejects(7, 7));
    } while (!after.isEmpty());

    assertThat(places).containsExactly("line 6", "line 5", "line 4", "line 3", "line 2", "line 1");
    JsonNode all = get("stores/rejected/rejects");
    assertThat(all.get("total").asInt()).isEqualTo(9);
    assertThat(all.at("/newest/0").toString())
        .startsWith("{\"source\":\"app.log\",\"partition\":null,\"position\":7,")
        .contains("\"load\":6,\"faultAt\":5");
    assertThat(refusal("GET", "stores/rejected/rejects?after=x", "")).contains("not a cursor");
  }

  private static List<Reject> rejects(int firstLine, int lastLine) {
    return IntStream.rangeClosed(firstLine, lastLine)
        .mapToObj(
            line ->
                new Reject(
                    "app.log", null, line, "the text is not valid JSON", Slice.of("{\"a\":}")))
        .toList();
  }

  private static TestStore traces(String name) {
    TestStore store =
        new TestStore(
            warehouse.resolve(name), 8, List.of("trace_id"), "level:STRING", "took:BIGINT");
    store.write(
        IntStream.range(0, 40)
            .mapToObj(row -> at(row, "trace_id", "t" + row / 2, "level", "INFO"))
            .toList());
    return store;
  }

  private static Server serve(Path folder) {
    return Server.of(
            new Warehouse(folder.toString()),
            new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))
        .start();
  }

  private static String cautions(String store, String change) throws IOException {
    return call("PATCH", "stores/" + store, "{'preview':true," + change + "}")
        .get("cautions")
        .toString();
  }

  private static JsonNode get(String target) throws IOException {
    return call("GET", target, "");
  }

  private static JsonNode call(String method, String target, String body) throws IOException {
    HttpResponse<String> reply = send(server, method, target, body);
    assertThat(reply.statusCode()).as(reply.body()).isEqualTo(200);
    return new ObjectMapper().readTree(reply.body());
  }

  private static String refusal(String method, String target, String body) {
    HttpResponse<String> reply = send(server, method, target, body);
    assertThat(reply.statusCode()).as(reply.body()).isEqualTo(400);
    return reply.body();
  }

  private static HttpResponse<String> send(Server to, String method, String target, String body) {
    return CLIENT
        .sendAsync(
            HttpRequest.newBuilder(to.url().resolve("api/" + target))
                .header("Content-Type", "application/json")
                .method(method, HttpRequest.BodyPublishers.ofString(body.replace('\'', '"')))
                .build(),
            HttpResponse.BodyHandlers.ofString())
        .join();
  }
}
