package io.shardline.ingest;

import static io.shardline.inputs.InputFolder.numbers;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.shardline.failure.ConflictException;
import io.shardline.failure.RefusedException;
import io.shardline.formats.Decoding;
import io.shardline.formats.Format;
import io.shardline.formats.FormatRules;
import io.shardline.inputs.InputFolder;
import io.shardline.kafka.KafkaOptions;
import io.shardline.kafka.KafkaOptions.Edge;
import io.shardline.kafka.KeptMetadata;
import io.shardline.kafka.TopicInput;
import io.shardline.kafka.TopicPlanner;
import io.shardline.manifest.Reject;
import io.shardline.primitives.Slice;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class KafkaIngestTest extends KafkaFixture {
  private static final KafkaOptions UNTIL_LATEST =
      new KafkaOptions(null, Edge.LATEST, Map.of(), false);

  @BeforeEach
  void createTopic() {
    broker.createTopic(topic, 2);
  }

  @Test
  void aStoppedRunGoesOnWhereTheStoreLeftOffAndFindsNewPartitions() {
    sendSpans(0, 0, 100);
    try (LiveRun run = ingestTopic().key("trace_id").start()) {
      awaitRows(run, 100);
      assertThat(run.stop().rows()).isEqualTo(100);
    }
    sendSpans(1, 100, 200);

    try (LiveRun run = ingestTopic().start()) {
      awaitRows(run, 200);
      broker.addPartitions(topic, 3);
      sendSpans(2, 200, 300);
      awaitRows(run, 300);
      assertThat(run.stop().rows()).isEqualTo(200);
    }

    assertThat(storedNumbers()).isEqualTo(numbers(0, 300));
    assertThat(rows()).allMatch(row -> row.values().get("__source__").equals(topic));
  }

  @Test
  void anEmptyTopicGetsItsColumnsFromTheFirstMessages() {
    try (LiveRun run = ingestTopic().key("trace_id").start()) {
      run.await("the store", () -> store().find().isPresent());
      sendSpans(0, 0, 10);
      awaitRows(run, 10);
    }

    assertThat(storedNumbers()).isEqualTo(numbers(0, 10));
    assertThat(rows()).allMatch(row -> row.extra().isEmpty());
  }

  @Test
  void whatTheOpenTelemetrySdkMarshalsGivesEqualRowsInProtobufAndInJson() throws Exception {
    SdkRequests requests = SdkRequests.ofTraces(10);
    List<List<StoredRow>> stores = new ArrayList<>();
    for (boolean inJson : List.of(false, true)) {
      String name = topic + "-" + inJson;
      broker.createTopic(name, 1);
      try (KafkaProducer<byte[], byte[]> producer = broker.producer(Map.of())) {
        for (byte[] value : requests.messages(inJson)) {
          producer.send(new ProducerRecord<>(name, value)).get();
        }
      }
      location = location.resolveSibling(name);
      assertThat(ingest(broker.url(name)).kafka(UNTIL_LATEST).key("trace_id").run().rejected())
          .isZero();
      List<StoredRow> rows = rows();
      rows.forEach(row -> row.values().remove("__source__"));
      stores.add(rows);
    }

    assertThat(stores.get(0))
        .hasSize(40)
        .allMatch(row -> SdkRequests.SERVICE.equals(row.values().get("resource.service.name")))
        .containsExactlyElementsOf(stores.get(1))
        .filteredOn(row -> row.values().get("duration_ms") instanceof Double)
        .hasSize(20);
  }

  @Test
  void aGroupIdShowsLagMonitorsTheOffsetsButDoesNotChooseTheStart() throws Exception {
    KafkaOptions monitored = new KafkaOptions(null, null, Map.of("group.id", topic), false);
    sendSpans(0, 0, 30);
    sendSpans(1, 30, 50);

    try (Admin admin = Admin.create(Map.of("bootstrap.servers", broker.address()));
        LiveRun run = ingestTopic().kafka(monitored).start()) {
      run.await(
          "the group's offsets",
          () ->
              admin
                  .listConsumerGroupOffsets(topic)
                  .partitionsToOffsetAndMetadata()
                  .get()
                  .values()
                  .stream()
                  .map(OffsetAndMetadata::offset)
                  .sorted()
                  .toList()
                  .equals(List.of(20L, 30L)));
    }

    location = location.resolveSibling("other");
    try (LiveRun run = ingestTopic().kafka(monitored).start()) {
      awaitRows(run, 50);
    }
    assertThat(storedNumbers()).isEqualTo(numbers(0, 50));
  }

  @Test
  void aMessageThatIsNoRecordIsARejectAndANullIsCounted() throws InterruptedException {
    broker.send(topic, 1, Arrays.asList("{\"n\":0}", "not json", null, "{\n  \"n\": 1\n}\n"));

    IngestResult result = ingestTopic().kafka(UNTIL_LATEST).run();

    assertThat(List.of(result.rows(), result.rejected(), result.nullMessages()))
        .containsExactly(2L, 1L, 1L);
    assertThat(storedNumbers()).containsExactly(0L, 1L);
    assertThat(rejects())
        .extracting(Reject::source, Reject::partition, Reject::position, Reject::text)
        .containsExactly(tuple(topic, 1, 1L, Slice.of("not json")));
  }

  @Test
  void aBoundedRunTakesOnlyWhatIsNewUnlessToldAgain() throws InterruptedException {
    sendSpans(0, 0, 10);
    assertThat(ingestTopic().kafka(UNTIL_LATEST).run().rows()).isEqualTo(10);

    assertThat(ingestTopic().kafka(UNTIL_LATEST).run().skippedNames())
        .containsExactly(broker.url(topic));
    sendSpans(1, 10, 15);
    assertThat(ingestTopic().kafka(UNTIL_LATEST).run().rows()).isEqualTo(5);
    assertThat(storedNumbers()).isEqualTo(numbers(0, 15));
    assertThat(ingestTopic().kafka(UNTIL_LATEST).again().run().rows()).isEqualTo(15);
  }

  @Test
  void aStartAtTheLatestIsRememberedForIdlePartitions() throws InterruptedException {
    sendSpans(0, 0, 10);
    ingestTopic().kafka(new KafkaOptions(Edge.LATEST, Edge.LATEST, Map.of(), false)).run();
    sendSpans(0, 10, 20);
    sendSpans(1, 20, 30);

    ingestTopic().kafka(UNTIL_LATEST).run();

    assertThat(storedNumbers()).isEqualTo(numbers(10, 30));
  }

  @Test
  void timesChooseTheMessagesByKafkasTimestamps() throws Exception {
    try (KafkaProducer<byte[], byte[]> producer = broker.producer(Map.of())) {
      for (long n = 0; n < 10; n++) {
        producer.send(new ProducerRecord<>(topic, 0, 1000 * n, null, message(n))).get();
      }
    }

    ingestTopic().kafka(new KafkaOptions(atSecond(3), atSecond(7), Map.of(), false)).run();

    assertThat(storedNumbers()).isEqualTo(numbers(3, 7));
  }

  @Test
  void abortedTransactionsAreNeitherRowsNorGaps() throws Exception {
    try (KafkaProducer<byte[], byte[]> producer =
        broker.producer(Map.of("transactional.id", topic))) {
      producer.initTransactions();
      for (long n = 0; n < 4; n++) {
        producer.beginTransaction();
        producer.send(new ProducerRecord<>(topic, 0, null, message(n))).get();
        if (n % 2 == 0) {
          producer.commitTransaction();
        } else {
          producer.abortTransaction();
        }
      }
    }
    ingestTopic().kafka(UNTIL_LATEST).run();
    sendSpans(0, 4, 5);

    ingestTopic().kafka(UNTIL_LATEST).run();

    assertThat(storedNumbers()).containsExactly(0L, 2L, 4L);
  }

  @Test
  void deletedOffsetsAreRefusedUntilTheGapIsAccepted() throws InterruptedException {
    sendSpans(1, 0, 10);
    ingestTopic().kafka(UNTIL_LATEST).run();
    sendSpans(1, 10, 30);
    broker.deleteRecordsBefore(topic, 1, 25);

    assertThatThrownBy(() -> ingestTopic().run())
        .isInstanceOf(RefusedException.class)
        .hasMessageContainingAll("offsets 10 to 24 of partition 1", "--accept-gap");
    ingestTopic().kafka(new KafkaOptions(null, Edge.LATEST, Map.of(), true)).run();

    assertThat(notes).anyMatch(note -> note.contains("offsets 10 to 24 of partition 1"));
    assertThat(storedNumbers())
        .containsExactly(0L, 1L, 2L, 3L, 4L, 5L, 6L, 7L, 8L, 9L, 25L, 26L, 27L, 28L, 29L);
  }

  @Test
  void ofTwoRunsOverOneTopicOneFailsAndNothingIsDoubled() throws InterruptedException {
    sendSpans(0, 0, 10);
    CompletableFuture<Void> hasRead = new CompletableFuture<>();
    CompletableFuture<Void> overtaken = new CompletableFuture<>();
    String slowStore =
        FaultyScheme.inject(
            location,
            step -> {
              if (step == FaultyScheme.Step.OPEN_FILE) {
                hasRead.complete(null);
                overtaken.join();
              }
            });
    try (LiveRun slow = ingestTopic().into(slowStore).parallelism(1).start()) {
      slow.await("its first file", hasRead::isDone);
      ingestTopic().parallelism(1).kafka(UNTIL_LATEST).run();
      overtaken.complete(null);

      assertThat(slow.awaitFailure())
          .isInstanceOf(ConflictException.class)
          .hasMessageContaining("Another run took the same input");
    }
    assertThat(storedNumbers()).isEqualTo(numbers(0, 10));
  }

  @Test
  void aMissingTopicIsRefusedAndLeavesNoStore() {
    assertThatThrownBy(() -> ingest(broker.url("absent")).run())
        .isInstanceOf(RefusedException.class)
        .hasMessage("Kafka at " + broker.address() + " has no topic absent.");
    assertThat(location).doesNotExist();
  }

  @Test
  void aBrokerThatDoesNotAnswerIsNamed() throws IOException {
    try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      String url = "kafka://127.0.0.1:" + silent.getLocalPort() + "/spans";
      KafkaOptions impatient =
          new KafkaOptions(null, null, Map.of("default.api.timeout.ms", "300"), false);

      assertThatThrownBy(() -> ingest(url).kafka(impatient).run())
          .hasMessageContainingAll(url, "no broker answered");
    }
    assertThat(location).doesNotExist();
  }

  @Test
  void valuesAndArraysInOneMessageAreSeveralRecords() throws InterruptedException {
    broker.send(
        topic,
        0,
        List.of("{\"n\":0}{\"n\":1}", "[{\"n\":2},7,{\"n\":3}]", "{\"n\":\n{\"n\":4}\n", "[]"));

    ingestTopic().kafka(UNTIL_LATEST).run();

    assertThat(storedNumbers()).isEqualTo(numbers(0, 5));
    assertThat(rejects())
        .extracting(Reject::position, Reject::text)
        .containsExactly(tuple(1L, Slice.of("7")), tuple(2L, Slice.of("{\"n\":")));
    assertThat(ingestTopic().kafka(UNTIL_LATEST).run().skipped()).isEqualTo(1);
  }

  @Test
  void aMessageGivesItsRecordsItsTimeKeyAndHeaders() throws Exception {
    // One partition for two routers, so the chunks cross the network.
    String keyed = topic + "-keyed";
    broker.createTopic(keyed, 1);
    List<byte[]> keys =
        Arrays.asList(
            bytes("订单-7"), new byte[] {-1, 0}, new byte[] {0, 1}, bytes("base64:/wA="), null);
    try (KafkaProducer<byte[], byte[]> producer = broker.producer(Map.of())) {
      for (int n = 0; n < keys.size(); n++) {
        byte[] value = n == 0 ? bytes("{\"n\":0}{\"n\":9,\"ts\":1700000000}") : message(n);
        ProducerRecord<byte[], byte[]> message =
            new ProducerRecord<>(keyed, 0, 1000L + n, keys.get(n), value);
        message.headers().add("via", bytes("a" + n)).add("via", bytes("b")).add("none", null);
        producer.send(message).get();
      }
    }

    ingest(broker.url(keyed))
        .kafka(new KafkaOptions(null, Edge.LATEST, Map.of(), false, Set.of(KeptMetadata.values())))
        .key("kafka.key")
        .run();

    assertThat(rows())
        .allMatch(row -> row.extra().equals(Map.of("kafka.headers.via#2", "b")))
        .extracting(
            StoredRow::number,
            StoredRow::time,
            row -> row.values().get("kafka.key"),
            row -> row.values().get("kafka.headers.via"))
        .containsExactlyInAnyOrder(
            tuple(0L, 1_000_000L, "订单-7", "a0"),
            tuple(9L, 1_700_000_000_000_000L, "订单-7", "a0"),
            tuple(1L, 1_001_000L, "base64:/wA=", "a1"),
            tuple(2L, 1_002_000L, "base64:AAE=", "a2"),
            tuple(3L, 1_003_000L, "base64:YmFzZTY0Oi93QT0=", "a3"),
            tuple(4L, 1_004_000L, null, "a4"));
  }

  @Test
  void patternsThatOverlapTakeEachTopicOnceAndATopicThatCameLaterWhole()
      throws InterruptedException {
    KafkaOptions fromLatest = new KafkaOptions(Edge.LATEST, Edge.LATEST, Map.of(), false);
    sendSpans(0, 100, 110);
    ingest(broker.url(topic + "*")).kafka(fromLatest).run();
    sendSpans(1, 0, 10);
    createWithSpans(topic + "-a", 10, 20);
    createWithSpans(topic + "-b", 20, 30);
    createWithSpans("_" + topic + "-b", 110, 120);

    ingest(broker.url(topic + "*"))
        .and(broker.url("*" + topic + "-b"))
        .and(broker.url(topic))
        .kafka(fromLatest)
        .run();

    assertThat(storedNumbers()).isEqualTo(numbers(0, 30));
    assertThat(rows())
        .extracting(row -> row.values().get("__source__"))
        .containsOnly(topic, topic + "-a", topic + "-b");
    assertThat(ingest(broker.url(topic + "-*")).kafka(UNTIL_LATEST).run().skippedNames())
        .containsExactly(broker.url(topic + "-a"), broker.url(topic + "-b"));
    assertThatThrownBy(() -> ingest(broker.url("absent-*")).kafka(UNTIL_LATEST).run())
        .hasMessageEndingWith("has no topic that matches absent-*.");
  }

  @Test
  void aStreamingPatternFollowsTopicsAsTheyComeAndGo() {
    try (LiveRun run = ingest(broker.url(topic + "-*")).parallelism(1).start()) {
      run.await("the store", () -> store().find().isPresent());
      createWithSpans(topic + "-a", 0, 10);
      createWithSpans(topic + "-b", 10, 20);
      awaitRows(run, 20);
      broker.deleteTopic(topic + "-a");
      broker.send(topic + "-b", 0, InputFolder.spans(20, 30).lines().toList());
      createWithSpans(topic + "-a", 30, 50);
      awaitRows(run, 50);
    }
    broker.send(topic + "-a", 0, InputFolder.spans(50, 60).lines().toList());
    try (LiveRun run = ingest(broker.url(topic + "-*")).start()) {
      awaitRows(run, 60);
    }

    assertThat(notes).anyMatch(note -> note.endsWith("-* yet."));
    assertThat(storedNumbers()).isEqualTo(numbers(0, 60));
  }

  @Test
  void aRecordOfSeveralMessagesOutlivesAStopAndDoesNotWaitForEver() throws InterruptedException {
    FormatRules text = new FormatRules(Format.TEXT, null, "^E ", List.of(), null, null);
    broker.send(topic, 0, List.of("E 0", " a\nE 1\nE 2\n b"));
    try (LiveRun run = ingestTopic().format(text).start()) {
      awaitRows(run, 2);
      broker.send(topic, 0, List.of(" c"));
    }
    broker.send(topic, 0, List.of(" d\nE 3", " e"));
    try (LiveRun run = ingestTopic().format(text).start()) {
      awaitRows(run, 4);
    }
    broker.send(topic, 1, List.of("E 4", " f"));
    ingestTopic().format(text).kafka(UNTIL_LATEST).run();

    assertThat(rows())
        .extracting(row -> row.values().get("message"))
        .containsExactlyInAnyOrder("E 0\n a", "E 1", "E 2\n b\n c\n d", "E 3\n e", "E 4\n f");
  }

  private static void createWithSpans(String name, int from, int to) {
    broker.createTopic(name, 1);
    broker.send(name, 0, InputFolder.spans(from, to).lines().toList());
  }

  private static byte[] bytes(String text) {
    return text.getBytes(UTF_8);
  }

  private static KafkaOptions.Place atSecond(long second) {
    return new KafkaOptions.Time(Instant.ofEpochSecond(second));
  }

  private static byte[] message(long n) {
    return ("{\"n\":" + n + "}").getBytes(UTF_8);
  }

  @Test
  void theSourceKeepsTheIdByWhichSavepointsKnowIt() {
    TopicInput input =
        new TopicPlanner(UNTIL_LATEST, Decoding.DEFAULTS, Map.of(), false, null)
            .plan(List.of(broker.url(topic)))
            .get(0);

    assertThat(input.read(new StreamExecutionEnvironment(), "job-").getTransformation().getUid())
        .matches("job-read-kafka:[\\w-]+:" + topic + ":[\\w-]+");
  }
}
