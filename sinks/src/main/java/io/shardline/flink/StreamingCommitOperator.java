package io.shardline.flink;

import io.shardline.avro.Codecs;
import io.shardline.commit.Committable;
import io.shardline.commit.OffsetUpdate;
import io.shardline.commit.WriterState;
import io.shardline.failure.ConflictException;
import io.shardline.flink.WriterAnnouncement.Start;
import io.shardline.store.Store;
import io.shardline.store.StreamWriter;
import io.shardline.store.WriterTakeover;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.runtime.jobgraph.JobType;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.util.CollectionUtil;

/** The streaming committer: saves each checkpoint's committable, and commits it on completion. */
final class StreamingCommitOperator extends AbstractStreamOperator<Void>
    implements OneInputStreamOperator<Committable, Void> {
  private static final long serialVersionUID = 1L;

  private final Destination destination;
  private final byte[] initialOffsets;

  private transient ListState<byte[]> state;
  private transient StreamWriter writer;
  private transient List<Committable> committables;
  private transient long lastBarrier;

  StreamingCommitOperator(Destination destination, List<OffsetUpdate> initialOffsets) {
    this.destination = destination;
    this.initialOffsets = Codecs.COMMITTABLE.encode(Committable.ofOffsetUpdates(initialOffsets));
  }

  @Override
  public void initializeState(StateInitializationContext context) throws Exception {
    super.initializeState(context);
    if (getContainingTask().getEnvironment().getJobType() == JobType.BATCH) {
      throw Restarts.refusal(
          "This job was built to commit at checkpoints, and batch mode has none; set the mode"
              + " before the sink is added.");
    }
    state =
        context
            .getOperatorStateStore()
            .getListState(new ListStateDescriptor<>("writer", StreamTypes.AVRO_STATE));
    Iterator<byte[]> restored = state.get().iterator();
    WriterState from =
        restored.hasNext()
            ? Codecs.WRITER_STATE.decode(restored.next())
            : WriterState.initial(destination.run());
    List<OffsetUpdate> offsetUpdates = Codecs.COMMITTABLE.decode(initialOffsets).offsetUpdates();
    Store store = destination.store();
    destination.open(store, context);
    writer =
        destination.resumesFromStore()
            ? takeOver(store, from, offsetUpdates, context)
            : Restarts.callOrSuppress(() -> StreamWriter.start(store, from, offsetUpdates));
    committables = new ArrayList<>();
    lastBarrier = now();
    getMetricGroup()
        .gauge(
            "lastCommitAge", () -> TimeUnit.MICROSECONDS.toMillis(now() - writer.lastCommitTime()));
  }

  @Override
  public void processElement(StreamRecord<Committable> element) {
    committables.add(element.getValue());
  }

  @Override
  public void snapshotState(StateSnapshotContext context) throws Exception {
    super.snapshotState(context);
    long now = now();
    WriterState prepared =
        writer.prepare(
            context.getCheckpointId(), Committable.merge(committables, now - lastBarrier));
    committables.clear();
    lastBarrier = now;
    state.update(List.of(Codecs.WRITER_STATE.encode(prepared)));
  }

  @Override
  public void notifyCheckpointComplete(long checkpointId) throws Exception {
    super.notifyCheckpointComplete(checkpointId);
    Restarts.runOrSuppress(() -> commitThrough(checkpointId));
  }

  /** Not in {@link #finish}, which comes before the last commit, and not at all at a savepoint. */
  @Override
  public void close() throws Exception {
    if (!getContainingTask().isCanceled() && !getContainingTask().isFailing()) {
      FinalPublication.attempt(destination.store());
    }
    super.close();
  }

  private void commitThrough(long checkpointId) {
    try {
      writer.commitThrough(checkpointId);
    } catch (ConflictException e) {
      throw destination.resumesFromStore() && writer.isForgotten()
          ? restartWithout(writer.id())
          : e;
    }
  }

  /** Starts the writer from any state, and announces it to the subtasks that wait for it. */
  private StreamWriter takeOver(
      Store store,
      WriterState from,
      List<OffsetUpdate> offsetUpdates,
      StateInitializationContext context)
      throws Exception {
    WriterTakeover takeover =
        new WriterTakeover(store, destination.writeContext().definition().storeId(), from);
    String planned =
        isFailover(from, context) ? from.committed().id() : takeover.successorId(destination.run());
    WriterAnnouncement announcement =
        new WriterAnnouncement(destination, getRuntimeContext(), context);
    Optional<Start> announced = announcement.find();
    String id = announced.map(Start::writer).orElse(planned);

    WriterTakeover.Outcome outcome =
        Restarts.callOrSuppress(() -> takeover.startAs(id, offsetUpdates));
    boolean replaced = !outcome.writer().id().equals(id);
    if (announced.isEmpty() || replaced) {
      announcement.publish(new Start(outcome.writer().id(), outcome.warning()));
    }
    if (announced.isPresent() && replaced) {
      // Other subtasks may have read the earlier announcement, and use the old id in file names.
      throw restartWithout(id);
    }
    return outcome.writer();
  }

  /** Whether the state comes from this submission. Also records this submission in the state. */
  private boolean isFailover(WriterState from, StateInitializationContext context)
      throws Exception {
    ListState<String> submission =
        context
            .getOperatorStateStore()
            .getListState(new ListStateDescriptor<>("submission", Types.STRING));
    boolean own =
        from.committed().id().equals(destination.run())
            || CollectionUtil.iterableToList(submission.get()).contains(destination.run());
    submission.update(List.of(destination.run()));
    return own;
  }

  /** A recoverable failure, so that Flink restarts the job with a new writer. */
  private static IllegalStateException restartWithout(String writer) {
    return new IllegalStateException(
        "The store no longer accepts the writer "
            + writer
            + "; the job restarts with a new one, unless another job has taken over.");
  }

  private long now() {
    return TimeUnit.MILLISECONDS.toMicros(getProcessingTimeService().getCurrentProcessingTime());
  }
}
