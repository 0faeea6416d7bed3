package io.shardline.flink;

import io.shardline.flink.QueueSource.Split;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.api.connector.source.SplitsAssignment;
import org.jspecify.annotations.Nullable;

/** Hands out the files of a {@link QueueSource} in order, as readers ask for them. */
final class QueueEnumerator<P> implements SplitEnumerator<Split<P>, List<P>> {
  private static final int MOST_AT_ONCE = 64;

  private final SplitEnumeratorContext<Split<P>> context;
  private final Deque<P> waiting;

  QueueEnumerator(SplitEnumeratorContext<Split<P>> context, List<P> waiting) {
    this.context = context;
    this.waiting = new ArrayDeque<>(waiting);
  }

  @Override
  public void handleSplitRequest(int subtask, @Nullable String host) {
    if (!context.registeredReaders().containsKey(subtask)) {
      // The reader failed after it asked.
      return;
    }
    if (waiting.isEmpty()) {
      context.signalNoMoreSplits(subtask);
    } else {
      // With nobody to share them with, a request for each would only take time.
      int count = context.currentParallelism() == 1 ? Math.min(MOST_AT_ONCE, waiting.size()) : 1;
      context.assignSplits(
          new SplitsAssignment<>(
              Map.of(
                  subtask,
                  Stream.generate(() -> new Split<>(waiting.remove())).limit(count).toList())));
    }
  }

  @Override
  public void addSplitsBack(List<Split<P>> splits, int subtask) {
    for (int index = splits.size() - 1; index >= 0; index--) {
      waiting.addFirst(splits.get(index).position());
    }
  }

  @Override
  public List<P> snapshotState(long checkpointId) {
    return List.copyOf(waiting);
  }

  @Override
  public void start() {}

  @Override
  public void addReader(int subtask) {}

  @Override
  public void close() {}
}
