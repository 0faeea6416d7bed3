package io.shardline.inputs;

import io.shardline.checkpoint.FollowPosition;
import io.shardline.failure.RefusedException;
import io.shardline.flink.QueueSource;
import io.shardline.formats.Decoding;
import io.shardline.formats.Dialect;
import io.shardline.formats.Dialects;
import io.shardline.formats.Framer;
import io.shardline.primitives.Bytes;
import io.shardline.primitives.Slice;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.apache.flink.api.connector.source.SourceOutput;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.RestartStrategyOptions;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** A pipe that a streaming run reads as it is written, on a Flink in this JVM. */
final class PipeInput implements Input {
  /** A source is serialized on its way to the task, so it finds its pipe here. */
  private static final Map<String, PipeInput> AWAITING_A_TASK = new ConcurrentHashMap<>();

  /** How long after the first line the lines are collected that tell the format and the columns. */
  private static final Duration WAIT_FOR_SAMPLE = Duration.ofSeconds(1);

  private static final Duration PAUSE = Duration.ofMillis(20);

  private final String id = UUID.randomUUID().toString();
  private final Pipe pipe;
  private final Bytes head = new Bytes(0);
  private final Dialect dialect;

  /** Waits for the first line, and refuses a pipe that is in no known format. */
  PipeInput(Pipe pipe, Decoding decoding) {
    this.pipe = pipe;
    try {
      awaitHead();
    } catch (InterruptedException e) {
      pipe.end();
      Thread.currentThread().interrupt();
    }
    this.dialect = Dialects.detect(pipe.source(), head.toArray(), decoding.rules());
  }

  @Override
  public void sample(Sampling sampling) {
    PipeFraming framing = new PipeFraming(pipe.source(), dialect);
    Sampler sampler = new Sampler(sampling);
    Optional.ofNullable(framing.next(head.view(), false, Instant.MIN)).ifPresent(sampler::add);
    // The last record may wait for more lines.
    Optional.ofNullable(framing.next(Slice.EMPTY, false, Instant.MAX)).ifPresent(sampler::add);
  }

  @Override
  public List<String> notes() {
    return IdentifiedFile.titleNote(dialect, pipe.source()).stream().toList();
  }

  @Override
  public boolean needsReading() {
    return head.size() > 0;
  }

  @Override
  public SingleOutputStreamOperator<Piece> read(
      StreamExecutionEnvironment flink, String uidPrefix) {
    // A restart would go on without the rows since the last checkpoint, and nobody would know.
    flink.configure(new Configuration().set(RestartStrategyOptions.RESTART_STRATEGY, "none"));
    AWAITING_A_TASK.put(id, this);
    return sourceOf(id).addTo(flink, "read pipe", uidPrefix + "read-pipe");
  }

  @Override
  public DataStream<Piece> distribute(DataStream<Piece> pieces, boolean inOrder) {
    return inOrder ? pieces.global() : pieces.rebalance();
  }

  /** Unregisters the pipe, in case no task has opened it. */
  void close() {
    AWAITING_A_TASK.remove(id);
  }

  private void awaitHead() throws InterruptedException {
    Instant until = Instant.MAX;
    while (pipe.drainTo(head)
        && head.size() < Dialects.HEAD_BYTES
        && Instant.now().isBefore(until)) {
      if (until.equals(Instant.MAX) && hasALine(head.view())) {
        until = Instant.now().plus(WAIT_FOR_SAMPLE);
      }
      pipe.await(until.equals(Instant.MAX) ? WAIT_FOR_SAMPLE : PAUSE);
    }
  }

  private static boolean hasALine(Slice text) {
    return IntStream.range(0, text.length())
        .map(text::byteAt)
        .dropWhile(Character::isWhitespace)
        .anyMatch(Framer::isLineBreak);
  }

  private static ContinuousSource sourceOf(String id) {
    return new ContinuousSource(
        FollowPosition.NOWHERE,
        unused -> {
          PipeInput input = AWAITING_A_TASK.remove(id);
          if (input == null) {
            throw new RefusedException("A pipe can be read only once, by a Flink in this process.");
          }
          return input.new PipeReading();
        });
  }

  private final class PipeReading implements QueueSource.Reading<Piece, FollowPosition> {
    private final PipeFraming framing = new PipeFraming(pipe.source(), dialect);
    private final Bytes arrived = head;
    private boolean idle;

    @Override
    public boolean emitNext(SourceOutput<Piece> output) {
      boolean goesOn = pipe.drainTo(arrived);
      idle = arrived.size() == 0;
      Chunk chunk = framing.next(arrived.view(), !goesOn, Instant.now());
      arrived.clear();
      if (chunk != null) {
        output.collect(chunk);
      }
      return goesOn;
    }

    @Override
    public Duration pause() {
      return idle ? PAUSE : Duration.ZERO;
    }

    @Override
    public FollowPosition position() {
      return FollowPosition.NOWHERE;
    }

    @Override
    public void close() {
      pipe.end();
    }
  }
}
