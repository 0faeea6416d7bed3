package io.shardline.kafka;

import static java.util.Objects.requireNonNull;

import io.shardline.failure.RefusedException;
import io.shardline.flink.Restarts;
import io.shardline.inputs.Chunk;
import io.shardline.inputs.Notice;
import io.shardline.inputs.Piece;
import io.shardline.metadata.Advance;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.flink.api.connector.source.ReaderOutput;
import org.apache.flink.api.connector.source.SourceOutput;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.connector.kafka.source.split.KafkaPartitionSplit;
import org.apache.flink.core.io.InputStatus;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;

/**
 * Turns what Flink's Kafka reader gives into chunks. It holds no message from one call to the next,
 * so a checkpoint's offsets are always those of what was emitted.
 */
final class TopicReader implements SourceReader<Piece, KafkaPartitionSplit> {
  private final SourceReader<ConsumerRecord<byte[], byte[]>, KafkaPartitionSplit> messages;
  private final Topic topic;
  private final String identity;
  private final boolean acceptGap;
  private final MessageBatch batch;

  /** By partition, where the last emitted mark is. */
  private final Map<Integer, Long> marks = new HashMap<>();

  private final Map<Integer, Notice> acceptedGaps = new HashMap<>();

  TopicReader(
      SourceReader<ConsumerRecord<byte[], byte[]>, KafkaPartitionSplit> messages,
      Topic topic,
      String identity,
      boolean acceptGap) {
    this.messages = messages;
    this.topic = topic;
    this.identity = identity;
    this.acceptGap = acceptGap;
    this.batch = new MessageBatch(topic, identity);
  }

  @Override
  public void addSplits(List<KafkaPartitionSplit> splits) {
    Map<Integer, KafkaPartitionSplit> added = new HashMap<>();
    for (KafkaPartitionSplit split : splits) {
      // A partition that is discovered later starts at "earliest", which would hide a gap. And when
      // one discovery overtakes another, the connector assigns a partition twice.
      if (marks.putIfAbsent(split.getPartition(), Math.max(0, split.getStartingOffset())) == null) {
        added.put(split.getPartition(), split);
      }
    }
    List<KafkaPartitionSplit> resumed = new ArrayList<>();
    for (Retained held : check(added.keySet())) {
      long next = markOf(held.partition());
      long start = Math.max(next, held.first());
      if (start > next) {
        Advance over = new Advance(next, MessageBatch.mark(identity, held.partition(), start));
        acceptedGaps.put(held.partition(), Notice.saying(held.acceptedGap(next), over));
      }
      resumed.add(startingAt(start, requireNonNull(added.get(held.partition()))));
    }
    if (!resumed.isEmpty()) {
      messages.addSplits(resumed);
    }
  }

  @Override
  public InputStatus pollNext(ReaderOutput<Piece> output) throws Exception {
    acceptedGaps.forEach(
        (partition, notice) -> {
          output.collect(notice);
          marks.put(partition, notice.advances().get(0).to().position());
        });
    acceptedGaps.clear();
    Batching batching = new Batching(output);
    InputStatus status;
    try {
      do {
        status = messages.pollNext(batching);
      } while (status == InputStatus.MORE_AVAILABLE && !batching.hasEmitted);
    } catch (RuntimeException e) {
      if (ExceptionUtils.indexOfType(e, OffsetOutOfRangeException.class) >= 0) {
        // This says which offsets are gone. If that is accepted, the restart goes on past them.
        batching.emit();
        check(marks.keySet());
      }
      throw e;
    }
    batching.emit();
    return status;
  }

  @Override
  public List<KafkaPartitionSplit> snapshotState(long checkpointId) {
    return messages.snapshotState(checkpointId).stream()
        .map(split -> startingAt(markOf(split.getPartition()), split))
        .toList();
  }

  @Override
  public void start() {
    messages.start();
  }

  @Override
  public CompletableFuture<Void> isAvailable() {
    return messages.isAvailable();
  }

  @Override
  public void notifyNoMoreSplits() {
    messages.notifyNoMoreSplits();
  }

  @Override
  public void notifyCheckpointComplete(long checkpointId) throws Exception {
    messages.notifyCheckpointComplete(checkpointId);
  }

  @Override
  public void close() throws Exception {
    messages.close();
  }

  /** What the partitions hold, if they can be continued. */
  private Collection<Retained> check(Set<Integer> partitions) {
    if (partitions.isEmpty()) {
      return List.of();
    }
    return Restarts.unlessHopeless(
        () -> {
          try (TopicProbe probe = new TopicProbe(topic)) {
            if (!probe.describe().identity().equals(identity)) {
              throw new RefusedException(
                  topic + " was deleted and made anew; start the job again, without its state.");
            }
            Collection<Retained> retained = probe.retained(partitions).values();
            retained.forEach(held -> held.resume(markOf(held.partition()), acceptGap));
            return retained;
          }
        });
  }

  private long markOf(int partition) {
    return requireNonNull(marks.get(partition));
  }

  private static KafkaPartitionSplit startingAt(long offset, KafkaPartitionSplit split) {
    return new KafkaPartitionSplit(
        split.getTopicPartition(),
        offset,
        split.getStoppingOffset().orElse(KafkaPartitionSplit.NO_STOPPING_OFFSET));
  }

  /** Takes the messages of one call. The job has no use for event time. */
  private final class Batching implements ReaderOutput<ConsumerRecord<byte[], byte[]>> {
    private final SourceOutput<Piece> output;
    boolean hasEmitted;

    Batching(SourceOutput<Piece> output) {
      this.output = output;
    }

    void emit() {
      if (batch.isEmpty()) {
        return;
      }
      if (batch.nullMessages() > 0) {
        output.collect(new Notice(List.of(), 0, batch.nullMessages(), List.of()));
      }
      int partition = batch.partition();
      Chunk chunk = batch.drain(markOf(partition));
      output.collect(chunk);
      marks.put(partition, chunk.reached().position());
      hasEmitted = true;
    }

    @Override
    public void collect(ConsumerRecord<byte[], byte[]> message) {
      if (!batch.hasRoomFor(message)) {
        emit();
      }
      batch.add(message);
    }

    @Override
    public void collect(ConsumerRecord<byte[], byte[]> message, long timestamp) {
      collect(message);
    }

    @Override
    public SourceOutput<ConsumerRecord<byte[], byte[]>> createOutputForSplit(String splitId) {
      return this;
    }

    @Override
    public void releaseOutputForSplit(String splitId) {}

    @Override
    public void emitWatermark(org.apache.flink.api.common.eventtime.Watermark watermark) {}

    @Override
    public void markIdle() {}

    @Override
    public void markActive() {}
  }
}
