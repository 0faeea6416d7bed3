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
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.commons.lang3.math.NumberUtils;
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

/** Queries a topic's metadata and offsets through Kafka's admin client. */
final class TopicProbe implements AutoCloseable {
  private static final Duration PLANNING_TIMEOUT = Duration.ofSeconds(15);

  /** Kafka's default, because each timeout costs the job one of its restart attempts. */
  private static final Duration JOB_TIMEOUT = Duration.ofMinutes(1);

  /** Divides the timeout into attempts, so that one hanging broker cannot use all of it. */
  private static final int JOB_ATTEMPTS = 4;

  /**
   * A topic as it is now.
   *
   * @param identity survives a change of broker addresses, but not a re-creation of the topic
   */
  record Description(String identity, List<Integer> partitions) {}

  private final Topic topic;
  private final Admin admin;

  /** A probe with a short timeout, for planning while a user waits. */
  TopicProbe(Topic topic) {
    this(topic, PLANNING_TIMEOUT, 1);
  }

  static TopicProbe ofJob(Topic topic) {
    return new TopicProbe(topic, JOB_TIMEOUT, JOB_ATTEMPTS);
  }

  private TopicProbe(Topic topic, Admin admin) {
    this.topic = topic;
    this.admin = admin;
  }

  private TopicProbe(Topic topic, Duration timeout, int attempts) {
    this.topic = topic;
    Properties properties = topic.clientProperties();
    properties.putIfAbsent(
        CommonClientConfigs.DEFAULT_API_TIMEOUT_MS_CONFIG, Long.toString(timeout.toMillis()));
    // A timeout that is no number is left for Kafka to reject.
    long millis =
        NumberUtils.toLong(
            properties.getProperty(CommonClientConfigs.DEFAULT_API_TIMEOUT_MS_CONFIG).strip());
    properties.put(CommonClientConfigs.REQUEST_TIMEOUT_MS_CONFIG, Long.toString(millis / attempts));
    try {
      this.admin = Admin.create(properties);
    } catch (KafkaException e) {
      throw misconfigured(topic, e);
    }
  }

  static RefusedException misconfigured(Topic topic, KafkaException failure) {
    return new RefusedException(
        "Cannot connect to %s: %s."
            .formatted(topic, ExceptionUtils.getRootCause(failure).getMessage()),
        failure);
  }

  Topic topic() {
    return topic;
  }

  /** A probe of another topic of the cluster. It shares this one's client, and needs no closing. */
  TopicProbe of(String name) {
    return new TopicProbe(topic.named(name), admin);
  }

  /** The prefix that the identities of the cluster's topics share. */
  String cluster() {
    return await(clusterName());
  }

  /** The sorted names of the cluster's topics, without Kafka's internal ones. */
  List<String> topicNames() {
    return await(admin.listTopics().names()).stream().sorted().toList();
  }

  /** Describes the topic, and refuses one that does not exist. */
  Description describe() {
    return requireNonNull(await(find(Set.of(topic.name()))).get(topic.name()))
        .orElseThrow(this::noSuchTopic);
  }

  /** Describes topics asynchronously. The result is empty for one that does not exist. */
  CompletableFuture<Map<String, Optional<Description>>> find(Set<String> names) {
    return find(admin, names)
        .thenCombine(
            clusterName(),
            (found, cluster) -> {
              Map<String, Optional<Description>> all = new HashMap<>();
              names.forEach(name -> all.put(name, Optional.empty()));
              found.forEach(each -> all.put(each.name(), Optional.of(describe(cluster, each))));
              return all;
            });
  }

  /** Describes those of the topics that exist. */
  static CompletableFuture<List<TopicDescription>> find(Admin admin, Collection<String> names) {
    List<CompletableFuture<Optional<TopicDescription>>> answers =
        admin.describeTopics(names).topicNameValues().values().stream()
            .map(TopicProbe::ifExists)
            .toList();
    return CompletableFuture.allOf(answers.toArray(CompletableFuture<?>[]::new))
        .thenApply(done -> answers.stream().flatMap(answer -> answer.join().stream()).toList());
  }

  private static CompletableFuture<Optional<TopicDescription>> ifExists(
      KafkaFuture<TopicDescription> answer) {
    return answer
        .toCompletionStage()
        .thenApply(Optional::of)
        .exceptionallyCompose(
            failure ->
                ExceptionUtils.indexOfType(failure, UnknownTopicOrPartitionException.class) >= 0
                    ? CompletableFuture.completedFuture(Optional.empty())
                    : CompletableFuture.failedFuture(failure))
        .toCompletableFuture();
  }

  private CompletableFuture<String> clusterName() {
    return admin
        .describeCluster()
        .clusterId()
        .toCompletionStage()
        .thenApply(id -> "kafka:" + id)
        .toCompletableFuture();
  }

  private static Description describe(String cluster, TopicDescription found) {
    return new Description(
        String.join(":", cluster, found.name(), found.topicId().toString()),
        found.partitions().stream().map(TopicPartitionInfo::partition).toList());
  }

  /**
   * Resolves the place to offsets. Latest, or a time after all messages, is the last stable one.
   */
  Map<Integer, Long> offsets(Collection<Integer> partitions, KafkaOptions.Place place) {
    if (place instanceof KafkaOptions.Time at) {
      Map<Integer, Long> latest = offsets(partitions, OffsetSpec.latest());
      Map<Integer, Long> offsets =
          offsets(partitions, OffsetSpec.forTimestamp(Math.max(0, at.time().toEpochMilli())));
      offsets.values().removeIf(offset -> offset < 0);
      latest.forEach(offsets::putIfAbsent);
      return offsets;
    }
    return offsets(
        partitions,
        place == KafkaOptions.Edge.LATEST ? OffsetSpec.latest() : OffsetSpec.earliest());
  }

  /** The offsets that each topic partition still retains. */
  Map<Integer, RetainedOffsets> retained(Collection<Integer> partitions) {
    Map<Integer, Long> firsts = offsets(partitions, OffsetSpec.earliest());
    // Use the high watermark: a start offset may lie beyond the last stable offset.
    Map<Integer, Long> ends =
        offsets(partitions, OffsetSpec.latest(), IsolationLevel.READ_UNCOMMITTED);
    Map<Integer, RetainedOffsets> retained = new HashMap<>();
    for (int partition : partitions) {
      long first = requireNonNull(firsts.get(partition));
      long end = requireNonNull(ends.get(partition));
      retained.put(partition, new RetainedOffsets(topic, partition, first, end));
    }
    return retained;
  }

  @Override
  public void close() {
    admin.close(Duration.ZERO);
  }

  private RefusedException noSuchTopic() {
    return new RefusedException(
        "Kafka at " + topic.servers() + " has no topic " + topic.name() + ".");
  }

  private Map<Integer, Long> offsets(Collection<Integer> partitions, OffsetSpec spec) {
    return offsets(partitions, spec, IsolationLevel.READ_COMMITTED);
  }

  private Map<Integer, Long> offsets(
      Collection<Integer> partitions, OffsetSpec spec, IsolationLevel isolation) {
    Map<TopicPartition, OffsetSpec> question =
        partitions.stream().collect(Collectors.toMap(topic::partition, unused -> spec));
    Map<Integer, Long> offsets = new HashMap<>();
    await(admin.listOffsets(question, new ListOffsetsOptions(isolation)).all())
        .forEach((partition, answer) -> offsets.put(partition.partition(), answer.offset()));
    return offsets;
  }

  <T> T await(Future<T> answer) {
    try {
      return answer.get();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw IoFailures.of("read", topic, new InterruptedIOException("interrupted"));
    } catch (ExecutionException e) {
      Throwable cause = requireNonNullElse(e.getCause(), e);
      if (cause instanceof UnknownTopicOrPartitionException) {
        throw noSuchTopic();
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
