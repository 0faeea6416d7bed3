package io.shardline.kafka;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.shardline.failure.RefusedException;
import io.shardline.storage.IoFailures;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ExecutionException;
import java.util.stream.Collectors;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.TopicPartitionInfo;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/** Asks the brokers about one topic, and gives up soon enough for someone who is waiting. */
final class TopicProbe implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(15);

  /**
   * A topic as it is now.
   *
   * @param identity stays when the brokers get other names, and changes when the topic is made anew
   */
  record Description(String identity, List<Integer> partitions) {}

  private final Topic topic;
  private final Admin admin;

  TopicProbe(Topic topic) {
    this.topic = topic;
    Properties properties = topic.clientProperties();
    properties.putIfAbsent(
        CommonClientConfigs.DEFAULT_API_TIMEOUT_MS_CONFIG, Long.toString(PATIENCE.toMillis()));
    properties.put(
        CommonClientConfigs.REQUEST_TIMEOUT_MS_CONFIG,
        properties.get(CommonClientConfigs.DEFAULT_API_TIMEOUT_MS_CONFIG));
    try {
      this.admin = Admin.create(properties);
    } catch (KafkaException e) {
      throw misconfigured(topic, e);
    }
  }

  static RefusedException misconfigured(Topic topic, KafkaException failure) {
    return new RefusedException(
        "Cannot connect to "
            + topic
            + ": "
            + ExceptionUtils.getRootCause(failure).getMessage()
            + ".",
        failure);
  }

  Description describe() {
    TopicDescription description =
        requireNonNull(
            await(admin.describeTopics(List.of(topic.name())).allTopicNames()).get(topic.name()));
    String cluster = await(admin.describeCluster().clusterId());
    return new Description(
        String.join(":", "kafka", cluster, topic.name(), description.topicId().toString()),
        description.partitions().stream().map(TopicPartitionInfo::partition).toList());
  }

  /** The end is where the first open transaction begins, and also stands for any later time. */
  Map<Integer, Long> offsets(Collection<Integer> partitions, KafkaOptions.Place place) {
    if (place instanceof KafkaOptions.Time at) {
      Map<Integer, Long> offsets = new HashMap<>(offsets(partitions, OffsetSpec.latest()));
      offsets(partitions, OffsetSpec.forTimestamp(Math.max(0, at.time().toEpochMilli())))
          .forEach(
              (partition, offset) -> {
                if (offset >= 0) {
                  offsets.put(partition, offset);
                }
              });
      return offsets;
    }
    return offsets(
        partitions,
        place == KafkaOptions.Edge.LATEST ? OffsetSpec.latest() : OffsetSpec.earliest());
  }

  /** The offsets that each partition still holds. */
  Map<Integer, Retained> retained(Collection<Integer> partitions) {
    Map<Integer, Long> firsts = offsets(partitions, OffsetSpec.earliest());
    // Not the end for readers of committed messages: a start at the latest may lie beyond that.
    Map<Integer, Long> ends =
        offsets(partitions, OffsetSpec.latest(), IsolationLevel.READ_UNCOMMITTED);
    return partitions.stream()
        .collect(
            Collectors.toMap(
                partition -> partition,
                partition ->
                    new Retained(
                        topic,
                        partition,
                        requireNonNull(firsts.get(partition)),
                        requireNonNull(ends.get(partition)))));
  }

  @Override
  public void close() {
    admin.close(Duration.ZERO);
  }

  private Map<Integer, Long> offsets(Collection<Integer> partitions, OffsetSpec spec) {
    return offsets(partitions, spec, IsolationLevel.READ_COMMITTED);
  }

  private Map<Integer, Long> offsets(
      Collection<Integer> partitions, OffsetSpec spec, IsolationLevel isolation) {
    Map<TopicPartition, OffsetSpec> question =
        partitions.stream().collect(Collectors.toMap(topic::partition, unused -> spec));
    return await(admin.listOffsets(question, new ListOffsetsOptions(isolation)).all())
        .entrySet()
        .stream()
        .collect(
            Collectors.toMap(
                answer -> answer.getKey().partition(), answer -> answer.getValue().offset()));
  }

  private <T> T await(KafkaFuture<T> answer) {
    try {
      return answer.get();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw IoFailures.of("read", topic, new InterruptedIOException("interrupted"));
    } catch (ExecutionException e) {
      Throwable cause = requireNonNullElse(e.getCause(), e);
      if (cause instanceof UnknownTopicOrPartitionException) {
        throw new RefusedException(
            "Kafka at " + topic.servers() + " has no topic " + topic.name() + ".", e);
      }
      String reason =
          cause instanceof org.apache.kafka.common.errors.TimeoutException
              ? "no broker answered in time; check the address, and any security settings in"
                  + " --kafka-property"
              : String.valueOf(cause.getMessage()).replaceFirst("\\.$", "");
      throw IoFailures.of("read", topic, new IOException(reason, e));
    }
  }
}
