package io.shardline.kafka;

import static java.util.Objects.requireNonNull;

import io.shardline.failure.RefusedException;
import io.shardline.flink.Restarts;
import io.shardline.inputs.Piece;
import io.shardline.kafka.TopicProbe.Description;
import io.shardline.log.InputOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.flink.api.connector.source.ReaderOutput;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.connector.kafka.source.split.KafkaPartitionSplit;
import org.apache.flink.core.io.InputStatus;
import org.apache.flink.runtime.execution.SuppressRestartsException;
import org.apache.flink.util.function.SupplierWithException;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Wraps Flink's Kafka reader, and batches its messages into chunks. A checkpoint has the offsets of
 * what was emitted, not of what was fetched.
 *
 * <p>A topic that is deleted fails the job, unless it was found by a pattern. Then its splits stay
 * assigned, and are read again if a topic of that name returns.
 */
final class TopicReader implements SourceReader<Piece, KafkaPartitionSplit> {
  /**
   * The first checkpoint to complete after the topic is deleted holds all that was read. The job
   * waits for one more, because failing at the first would race with its commit.
   */
  private static final int CHECKPOINTS_BEFORE_FAILING = 2;

  /** Makes one of Flink's Kafka readers. */
  interface Readers
      extends SupplierWithException<
          SourceReader<ConsumerRecord<byte[], byte[]>, KafkaPartitionSplit>, Exception> {}

  private final Readers readers;
  private final TopicScan scan;
  private final TopicProbe probe;
  private final MessageFramer framer;
  private final Map<TopicPartition, KafkaPartitionSplit> assigned = new HashMap<>();
  private final Map<TopicPartition, PartitionCursor> active = new HashMap<>();

  /** By input name. A broker may miss a topic for a moment, and it must then not be read twice. */
  private final Map<String, PartitionCursor> cursors = new HashMap<>();

  private final Map<PartitionCursor, RetainedOffsets> acceptedGaps = new HashMap<>();
  private final List<Long> checkpointsSinceGone = new ArrayList<>();
  private SourceReader<ConsumerRecord<byte[], byte[]>, KafkaPartitionSplit> reader;
  private ConfirmedMessages messages;
  private @Nullable String goneTopic;
  private int completedSinceGone;

  TopicReader(Readers readers, TopicScan scan) throws Exception {
    this.readers = readers;
    this.scan = scan;
    this.framer = new MessageFramer(scan.topic().decoding(), scan.kept());
    this.reader = readers.get();
    this.probe = TopicProbe.ofJob(scan.topic());
    this.messages = new ConfirmedMessages(reader, probe);
  }

  @Override
  public void addSplits(List<KafkaPartitionSplit> splits) {
    // When two discoveries overlap, the connector can assign a topic partition twice.
    splits.forEach(split -> assigned.putIfAbsent(split.getTopicPartition(), split));
    activate(probe.await(probe.find(assignedTopics())));
  }

  @Override
  public InputStatus pollNext(ReaderOutput<Piece> output) throws Exception {
    Consumer<Piece> out = output::collect;
    acceptedGaps.forEach((cursor, range) -> cursor.skipGap(range, out));
    acceptedGaps.clear();
    if (goneTopic == null) {
      Optional<ConfirmedMessages.Answer> answer = messages.poll(this::assignedTopics);
      if (answer.isPresent()) {
        take(answer.get(), out);
      }
    }
    if (goneTopic != null && scan.isBounded()) {
      throw topicGone(goneTopic, "Nothing was committed.");
    }
    InputStatus status = goneTopic != null ? InputStatus.NOTHING_AVAILABLE : messages.status();
    if (status == InputStatus.END_OF_INPUT) {
      active.values().forEach(cursor -> cursor.stopWaiting(out));
    }
    return status;
  }

  @Override
  public List<KafkaPartitionSplit> snapshotState(long checkpointId) {
    // The connector reports these offsets to the consumer group, if there is one.
    reader.snapshotState(checkpointId);
    if (goneTopic != null) {
      checkpointsSinceGone.add(checkpointId);
    }
    Map<TopicPartition, KafkaPartitionSplit> splits = new HashMap<>(assigned);
    active.forEach(
        (partition, cursor) ->
            splits.put(partition, scan.split(partition, cursor.emittedOffset())));
    return List.copyOf(splits.values());
  }

  /** What was read from a deleted topic cannot be read again, so the job commits it, then fails. */
  @Override
  public void notifyCheckpointComplete(long checkpointId) throws Exception {
    if (goneTopic == null) {
      reader.notifyCheckpointComplete(checkpointId);
    } else if (checkpointsSinceGone.contains(checkpointId)
        && ++completedSinceGone >= CHECKPOINTS_BEFORE_FAILING) {
      throw topicGone(goneTopic, "What it had read is committed.");
    }
  }

  @Override
  public void start() {
    reader.start();
  }

  @Override
  public CompletableFuture<Void> isAvailable() {
    return goneTopic == null ? messages.isAvailable() : new CompletableFuture<>();
  }

  @Override
  public void notifyNoMoreSplits() {
    reader.notifyNoMoreSplits();
  }

  @Override
  public void close() throws Exception {
    try (probe) {
      reader.close();
    }
  }

  private void take(ConfirmedMessages.Answer answer, Consumer<Piece> out) throws Exception {
    List<PartitionCursor> gone =
        active.values().stream()
            .filter(cursor -> answer.denies(cursor.partition().topic(), cursor.identity()))
            .toList();
    if (!gone.isEmpty() && scan.followed() == null) {
      goneTopic = gone.get(0).partition().topic();
      gone.forEach(cursor -> cursor.stopWaiting(out));
      return;
    }
    for (PartitionCursor cursor : gone) {
      cursor.stopWaiting(out);
      active.remove(cursor.partition());
    }
    emit(answer.messages(), out);
    RuntimeException outOfRange = answer.outOfRange();
    if (!gone.isEmpty()) {
      reopen();
    } else if (outOfRange != null) {
      // Refuses with the missing offsets. If gaps are accepted, the restart skips them instead.
      for (PartitionCursor cursor : active.values()) {
        checkRetained(cursor, retained(cursor.partition()));
      }
      throw outOfRange;
    }
    if (answer.periodic() && !scan.isBounded()) {
      boolean drained = messages.status() != InputStatus.MORE_AVAILABLE;
      QuietPartitions.among(active.values(), probe, drained)
          .forEach(cursor -> cursor.stopWaiting(out));
      activate(answer.topics());
    }
  }

  private void emit(List<ConsumerRecord<byte[], byte[]>> confirmed, Consumer<Piece> out) {
    int index = 0;
    while (index < confirmed.size()) {
      ConsumerRecord<byte[], byte[]> first = confirmed.get(index);
      int start = index;
      while (index < confirmed.size()
          && confirmed.get(index).partition() == first.partition()
          && confirmed.get(index).topic().equals(first.topic())) {
        index++;
      }
      PartitionCursor cursor = active.get(new TopicPartition(first.topic(), first.partition()));
      if (cursor != null) {
        confirmed.subList(start, index).forEach(message -> cursor.add(message, out));
        cursor.emit(out);
      }
    }
  }

  /** Starts to read those of the assigned splits that are not being read, if their topics exist. */
  private void activate(Map<String, Optional<Description>> topics) {
    Map<String, List<KafkaPartitionSplit>> waiting =
        assigned.values().stream()
            .filter(split -> !active.containsKey(split.getTopicPartition()))
            .collect(Collectors.groupingBy(KafkaPartitionSplit::getTopic));
    List<KafkaPartitionSplit> resumed = new ArrayList<>();
    waiting.forEach(
        (name, splits) -> {
          Optional<Description> topic = topics.getOrDefault(name, Optional.empty());
          if (scan.followed() != null) {
            topic.ifPresent(found -> resumed.addAll(resumeExisting(name, found, splits)));
          } else if (topic.isPresent() && scan.isPlanned(name, topic.get().identity())) {
            Map<Integer, RetainedOffsets> retained =
                Restarts.callOrSuppress(() -> probe.of(name).retained(numbersOf(splits)));
            resumed.addAll(resume(topic.get().identity(), splits, retained));
          } else {
            goneTopic = name;
          }
        });
    if (!resumed.isEmpty()) {
      reader.addSplits(resumed);
    }
  }

  private List<KafkaPartitionSplit> resumeExisting(
      String name, Description topic, List<KafkaPartitionSplit> splits) {
    List<KafkaPartitionSplit> existing =
        splits.stream().filter(split -> topic.partitions().contains(split.getPartition())).toList();
    Map<Integer, RetainedOffsets> retained;
    try {
      retained = probe.of(name).retained(numbersOf(existing));
    } catch (RefusedException e) {
      // The topic has just been deleted, or not all brokers know it yet. The next check tries
      // again.
      return List.of();
    }
    return existing.isEmpty() ? List.of() : resume(topic.identity(), existing, retained);
  }

  private List<KafkaPartitionSplit> resume(
      String identity, List<KafkaPartitionSplit> splits, Map<Integer, RetainedOffsets> retained) {
    Function<String, Optional<InputOffset>> stored = scan.storedOffsets();
    List<KafkaPartitionSplit> resumed = new ArrayList<>();
    for (KafkaPartitionSplit split : splits) {
      TopicPartition partition = split.getTopicPartition();
      PartitionCursor cursor =
          cursors.computeIfAbsent(
              Position.input(identity, partition.partition()),
              input -> {
                Position start =
                    stored.apply(input).map(Position::of).orElse(scan.startOf(split, identity));
                return new PartitionCursor(partition, identity, start, framer);
              });
      RetainedOffsets range = requireNonNull(retained.get(partition.partition()));
      long start = checkRetained(cursor, range);
      if (start > cursor.emittedOffset()) {
        acceptedGaps.put(cursor, range);
      }
      active.put(partition, cursor);
      resumed.add(scan.split(partition, start));
    }
    return resumed;
  }

  /** Flink's reader cannot give up a split, so a new one takes over those that remain. */
  private void reopen() throws Exception {
    reader.close();
    reader = readers.get();
    messages = new ConfirmedMessages(reader, probe);
    reader.start();
    if (!active.isEmpty()) {
      reader.addSplits(
          active.values().stream()
              .map(cursor -> scan.split(cursor.partition(), cursor.nextOffset()))
              .toList());
    }
  }

  private RetainedOffsets retained(TopicPartition partition) {
    int number = partition.partition();
    return requireNonNull(probe.of(partition.topic()).retained(List.of(number)).get(number));
  }

  /** Returns the offset to resume from, or fails the job for good if reading cannot resume. */
  private long checkRetained(PartitionCursor cursor, RetainedOffsets range) {
    return Restarts.callOrSuppress(() -> range.resume(cursor.emittedOffset(), scan.acceptGap()));
  }

  private Set<String> assignedTopics() {
    return assigned.keySet().stream().map(TopicPartition::topic).collect(Collectors.toSet());
  }

  private static List<Integer> numbersOf(List<KafkaPartitionSplit> splits) {
    return splits.stream().map(KafkaPartitionSplit::getPartition).toList();
  }

  private SuppressRestartsException topicGone(String name, String outcome) {
    return Restarts.refusal(
        scan.topic().named(name)
            + " was deleted or replaced while this run read it. "
            + outcome
            + " Start it again, without any Flink state, to read the topic that has this name"
            + " now.");
  }
}
