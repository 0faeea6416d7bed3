package io.shardline.flink;

import io.shardline.flink.QueueSource.Opener;
import io.shardline.flink.QueueSource.Reading;
import io.shardline.flink.QueueSource.Split;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.flink.api.connector.source.ReaderOutput;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.core.io.InputStatus;
import org.jspecify.annotations.Nullable;

/** Reads the splits of a {@link QueueSource} one after another, on the task's own thread. */
final class QueueReader<T, P> implements SourceReader<T, Split<P>> {
  private final SourceReaderContext context;
  private final Opener<T, P> opener;
  private final Deque<Split<P>> assigned = new ArrayDeque<>();
  private CompletableFuture<Void> available = new CompletableFuture<>();

  private @Nullable Reading<T, P> reading;
  private boolean noMoreSplits;

  QueueReader(SourceReaderContext context, Opener<T, P> opener) {
    this.context = context;
    this.opener = opener;
  }

  @Override
  public void start() {
    requestIfIdle();
  }

  @Override
  public InputStatus pollNext(ReaderOutput<T> output) throws IOException {
    if (reading == null) {
      if (opener.hasEnough()) {
        return InputStatus.END_OF_INPUT;
      }
      if (assigned.isEmpty()) {
        available = available.isDone() ? new CompletableFuture<>() : available;
        return noMoreSplits ? InputStatus.END_OF_INPUT : InputStatus.NOTHING_AVAILABLE;
      }
      reading = opener.open(assigned.remove().position());
    }
    if (!reading.emitNext(output)) {
      reading.close();
      reading = null;
      requestIfIdle();
    } else {
      Duration pause = reading.pause();
      if (!pause.isZero()) {
        available =
            new CompletableFuture<Void>()
                .completeOnTimeout(null, pause.toNanos(), TimeUnit.NANOSECONDS);
        return InputStatus.NOTHING_AVAILABLE;
      }
    }
    return InputStatus.MORE_AVAILABLE;
  }

  @Override
  public List<Split<P>> snapshotState(long checkpointId) {
    return Stream.concat(
            Stream.ofNullable(reading).map(open -> new Split<>(open.position())), assigned.stream())
        .toList();
  }

  @Override
  public CompletableFuture<Void> isAvailable() {
    return available;
  }

  @Override
  public void addSplits(List<Split<P>> splits) {
    assigned.addAll(splits);
    available.complete(null);
  }

  @Override
  public void notifyNoMoreSplits() {
    noMoreSplits = true;
    available.complete(null);
  }

  @Override
  public void close() throws IOException {

    if (reading != null) {
      reading.close();
    }
  }

  private void requestIfIdle() {
    if (assigned.isEmpty() && !noMoreSplits && !opener.hasEnough()) {
      context.sendSplitRequest();
    }
  }
}
