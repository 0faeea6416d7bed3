package io.shardline.ingest;

import io.shardline.failure.RefusedException;
import io.shardline.formats.Format;
import io.shardline.kafka.KafkaOptions;
import io.shardline.kafka.Topic;
import io.shardline.metadata.StoreRequest;
import io.shardline.row.RowRules;
import java.util.List;

/**
 * What to ingest, and where to.
 *
 * @param inputs files, folders, globs, Kafka topics, or {@code -} for standard input
 * @param settings makes the store if there is none, and must not contradict one that exists
 */
public record IngestRequest(
    String store,
    List<String> inputs,
    StoreRequest settings,
    RowRules rules,
    InputOptions options,
    FlinkOptions flink) {
  public IngestRequest {
    inputs = List.copyOf(inputs);
    boolean hasTopics = inputs.stream().anyMatch(Topic::isUrl);
    if (!hasTopics && !options.kafka().equals(KafkaOptions.DEFAULTS)) {
      throw new RefusedException(
          "--from, --until, --kafka-property and --accept-gap are for a kafka:// input, and there"
              + " is none.");
    }
    if (options.follow()
        && inputs.stream().allMatch(Topic::isUrl)
        && options.kafka().until() != null) {
      throw new RefusedException("A run cannot both --follow a topic and end at --until.");
    }
    if (hasTopics && options.format() == Format.CSV) {
      throw new RefusedException(
          "A Kafka message is one JSON object, so --format csv cannot be used with a topic.");
    }
  }

  /** Whether the run goes on until it is stopped, and commits at each checkpoint. */
  public boolean isStreaming() {
    return options.follow() || (!topics().isEmpty() && options.kafka().until() == null);
  }

  List<String> topics() {
    return inputs.stream().filter(Topic::isUrl).toList();
  }

  List<String> paths() {
    return inputs.stream().filter(input -> !Topic.isUrl(input)).toList();
  }
}
