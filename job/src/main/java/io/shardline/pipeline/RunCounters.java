package io.shardline.pipeline;

import static java.util.Objects.requireNonNull;

import io.shardline.avro.Codecs;
import io.shardline.checkpoint.RunCounts;
import io.shardline.flink.StreamTypes;
import io.shardline.schema.ColumnType;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.flink.api.common.accumulators.Accumulator;
import org.apache.flink.api.common.accumulators.LongCounter;
import org.apache.flink.api.common.functions.RuntimeContext;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.state.OperatorStateStore;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One router's counts and notes. The counts are in its state, so that a failover does not change
 * what the run reports; a new submission starts at 0.
 */
final class RunCounters {
  private static final Logger LOG = LoggerFactory.getLogger(RunCounters.class);

  private final String run;
  private final RuntimeContext task;
  private final ListState<byte[]> state;
  private final Map<RunCounter, LongCounter> counts = new EnumMap<>(RunCounter.class);
  private final Map<String, LongCounter> misfits = new HashMap<>();
  private final LastNotes notes = new LastNotes();

  RunCounters(String run, RuntimeContext task, OperatorStateStore states) throws Exception {
    this.run = run;
    this.task = task;
    this.state = states.getListState(new ListStateDescriptor<>("tallies", StreamTypes.AVRO_STATE));
    for (RunCounter counter : RunCounter.values()) {
      LongCounter count = task.getLongCounter(counter.accumulator());
      counts.put(counter, count);
      task.getMetricGroup().gauge(counter.metric(), count::getLocalValue);
    }
    // The routers of two inserts may share a task.
    if (task.getAccumulator(RunCounter.NOTES) == null) {
      task.addAccumulator(RunCounter.NOTES, notes);
    }
    for (byte[] bytes : state.get()) {
      RunCounts restored = Codecs.RUN_COUNTS.decode(bytes);
      if (restored.run().equals(run)) {
        counts.forEach(
            (counter, count) -> count.add(restored.counts().getOrDefault(counter.metric(), 0L)));
        restored
            .counts()
            .forEach(
                (name, count) -> {
                  if (name.startsWith(RunCounter.MISFITS_OF)) {
                    misfits.computeIfAbsent(name, task::getLongCounter).add(count);
                  }
                });
      }
    }
  }

  void add(RunCounter counter, long more) {
    requireNonNull(counts.get(counter)).add(more);
  }

  void addMisfit(String column, ColumnType needed) {
    add(RunCounter.MISFITS, 1);
    LongCounter count =
        misfits.computeIfAbsent(RunCounter.misfitsOf(column, needed), task::getLongCounter);
    if (count.getLocalValuePrimitive() == 0) {
      // Nobody reads the accumulators of a detached job.
      LOG.warn(
          "Values of {} do not fit their column and go to __extra__; as {} it would hold them",
          column,
          needed);
    }
    count.add(1L);
  }

  void note(String sentence) {
    LOG.warn("{}", sentence);
    notes.add(sentence);
  }

  void snapshot() throws Exception {
    Map<String, Long> byName = new HashMap<>();
    counts.forEach((counter, count) -> byName.put(counter.metric(), count.getLocalValue()));
    misfits.forEach((name, count) -> byName.put(name, count.getLocalValue()));
    state.update(List.of(Codecs.RUN_COUNTS.encode(new RunCounts(run, byName))));
  }

  /** Flink sends it with each heartbeat, from another thread, so it is small and never changed. */
  @SuppressWarnings("NonApiType") // The result of an accumulator must be Serializable.
  private static final class LastNotes implements Accumulator<String, ArrayList<String>> {
    private static final long serialVersionUID = 1L;
    private static final int KEPT = 100;

    private volatile List<String> sentences = List.of();

    @Override
    public void add(String sentence) {
      append(List.of(sentence));
    }

    @Override
    public ArrayList<String> getLocalValue() {
      return new ArrayList<>(sentences);
    }

    @Override
    public void resetLocal() {
      sentences = List.of();
    }

    @Override
    public void merge(Accumulator<String, ArrayList<String>> other) {
      append(other.getLocalValue());
    }

    @Override
    public LastNotes clone() {
      LastNotes copy = new LastNotes();
      copy.sentences = sentences;
      return copy;
    }

    private void append(List<String> more) {
      List<String> all = Stream.concat(sentences.stream(), more.stream()).toList();
      sentences = List.copyOf(all.subList(Math.max(0, all.size() - KEPT), all.size()));
    }
  }
}
