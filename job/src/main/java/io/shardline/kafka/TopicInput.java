package io.shardline.kafka;

import io.shardline.commit.OffsetUpdate;
import io.shardline.inputs.Input;
import io.shardline.inputs.Piece;
import io.shardline.inputs.Sampling;
import io.shardline.primitives.LongRange;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** A topic, or the topics of one cluster that match patterns, as an input with one source. */
public final class TopicInput implements Input {
  /** Identifies what is read, whichever broker addresses were used to reach it. */
  private final String identity;

  private final List<TopicPlan> plans;
  private final List<OffsetUpdate> initialOffsets;
  private final List<String> notes;
  private final TopicScan scan;

  /** The plans' initial offsets and notes are added to the given ones. */
  TopicInput(
      Topic topic,
      String identity,
      @Nullable TopicPatterns patterns,
      List<TopicPlan> plans,
      List<OffsetUpdate> initialOffsets,
      List<String> notes,
      KafkaOptions options,
      @Nullable String resumeFrom) {
    this.identity = identity;
    this.plans = plans;
    this.initialOffsets = new ArrayList<>(initialOffsets);
    this.notes = new ArrayList<>(notes);
    Map<String, String> identities = new HashMap<>();
    Map<TopicPartition, Position> starts = new HashMap<>();
    Map<TopicPartition, Long> stops = new HashMap<>();
    for (TopicPlan plan : plans) {
      identities.put(plan.topic().name(), plan.identity());
      starts.putAll(plan.starts());
      stops.putAll(plan.stops());
      this.initialOffsets.addAll(plan.initialOffsets());
      this.notes.addAll(plan.notes());
    }
    boolean bounded = options.until() != null;
    this.scan =
        new TopicScan(
            topic,
            identities,
            bounded ? null : patterns,
            starts,
            bounded ? stops : null,
            options.metadata(),
            options.acceptGap(),
            resumeFrom);
  }

  static TopicInput ofOne(TopicPlan plan, KafkaOptions options, @Nullable String resumeFrom) {
    return new TopicInput(
        plan.topic(),
        plan.identity(),
        null,
        List.of(plan),
        List.of(),
        List.of(),
        options,
        resumeFrom);
  }

  @Override
  public void sample(Sampling sampling) {
    Map<TopicPartition, LongRange> ranges = new HashMap<>();
    for (TopicPlan plan : plans) {
      ranges.putAll(plan.rangesToSample(sampling.share(scan.starts().size()).records()));
    }
    TopicSample.read(scan, ranges, sampling);
  }

  @Override
  public List<OffsetUpdate> initialOffsets() {
    return List.copyOf(initialOffsets);
  }

  @Override
  public List<String> notes() {
    return List.copyOf(notes);
  }

  @Override
  public List<String> skipped() {
    return plans.stream()
        .filter(TopicPlan::isSkipped)
        .map(plan -> plan.topic().toString())
        .toList();
  }

  @Override
  public boolean needsReading() {
    return !scan.isBounded() || plans.stream().anyMatch(TopicPlan::needsReading);
  }

  @Override
  public SingleOutputStreamOperator<Piece> read(
      StreamExecutionEnvironment flink, String uidPrefix) {
    return flink
        .fromSource(
            new TopicSource(scan),
            WatermarkStrategy.noWatermarks(),
            "read " + scan.topic().name(),
            Piece.type())
        // With the identity in the uid, state cannot be restored into a re-created topic.
        .uid(uidPrefix + "read-" + identity);
  }

  @Override
  public DataStream<Piece> distribute(DataStream<Piece> pieces, boolean inOrder) {
    boolean even = !scan.topic().isPattern() && scan.starts().size() % pieces.getParallelism() == 0;
    return inOrder || even ? pieces : pieces.rebalance();
  }
}
