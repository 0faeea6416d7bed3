package io.shardline.flink;

import io.shardline.flink.QueueSource.Split;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.jspecify.annotations.Nullable;

/** Hands out the files of a {@link QueueSource} in order, one for each request. */
final class QueueEnumerator<P> implements SplitEnumerator<Split<P>, List<P>> {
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
      context.assignSplit(new Split<>(waiting.remove()), subtask);
    }
  }

  @Override
  public void addSplitsBack(List<Split<P>> splits, int subtask) {
    splits.forEach(split -> waiting.add(split.position()));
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
