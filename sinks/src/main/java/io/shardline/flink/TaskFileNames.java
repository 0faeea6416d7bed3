package io.shardline.flink;

import io.shardline.metadata.WriterStamp;
import io.shardline.store.FileNames;
import java.util.Iterator;
import java.util.List;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.runtime.state.StateInitializationContext;

/**
 * Names a task's files after their writer and the first checkpoint that can hold them. Whoever
 * finds a file that no commit names can so tell whether one still may.
 */
public final class TaskFileNames {
  private final FileNames names;
  private final boolean streaming;

  public TaskFileNames(Destination destination, StateInitializationContext context)
      throws Exception {
    ListState<String> state =
        context
            .getOperatorStateStore()
            .getUnionListState(new ListStateDescriptor<>("writer-id", Types.STRING));
    Iterator<String> restored = state.get().iterator();
    String writer = restored.hasNext() ? restored.next() : destination.run();
    state.update(List.of(writer));
    long lastCheckpoint = context.getRestoredCheckpointId().orElse(0);
    this.names = new FileNames(writer, lastCheckpoint + WriterStamp.FIRST_SEQUENCE);
    this.streaming = destination.streaming();
  }

  public FileNames names() {
    return names;
  }

  /** Says that all files so far have been handed over for this checkpoint. */
  public void pass(long checkpoint) {
    if (streaming) {
      names.advanceTo(checkpoint + 1);
    }
  }
}
