package io.shardline.ingest;

import io.shardline.inputs.InputFolder;
import io.shardline.testing.KafkaBroker;
import java.io.IOException;
import java.nio.file.Path;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine.Command;

/** Adds a broker, on which each test has a topic of its own. */
abstract class KafkaFixture extends IngestFixture {
  static KafkaBroker broker;

  final String topic = "topic-" + UUID.randomUUID();

  @BeforeAll
  static void startBroker(@TempDir Path files) throws IOException {
    broker = KafkaBroker.start(files);
  }

  @AfterAll
  static void stopBroker() {
    broker.close();
  }

  Command ingestTopic() {
    return ingest(broker.url(topic));
  }

  void sendSpans(int partition, int from, int to) {
    broker.send(topic, partition, InputFolder.spans(from, to).lines().toList());
  }
}
