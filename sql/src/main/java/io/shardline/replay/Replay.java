package io.shardline.replay;

import static org.apache.flink.table.api.Expressions.callSql;

import io.shardline.connector.RowDataOperator;
import io.shardline.connector.ScanListener;
import io.shardline.connector.SqlFailures;
import io.shardline.flink.LoadCommit;
import io.shardline.ingest.IngestListener;
import io.shardline.ingest.IngestResult;
import io.shardline.ingest.JobHost;
import io.shardline.inputs.Piece;
import io.shardline.log.Snapshot;
import io.shardline.option.Caller;
import io.shardline.pipeline.ChunkingOperator;
import io.shardline.pipeline.RunCounter;
import io.shardline.plan.ScanPlan;
import io.shardline.predicate.Condition;
import io.shardline.store.Store;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.table.api.config.TableConfigOptions;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.DataType;

/** Runs a replay: a batch query over one snapshot, pruned like any other, that feeds a target. */
public final class Replay {

  private Replay() {}

  /** On a Flink in this JVM. */
  public static IngestResult run(ReplayRequest request, IngestListener listener)
      throws InterruptedException {
    JobHost.Mode mode =
        Target.isStore(request.target()) ? JobHost.Mode.PIPELINED_BATCH : JobHost.Mode.BATCH;
    try (JobHost host = JobHost.embedded(request.flink(), mode, listener)) {
      return runOn(host, request, listener).orElseThrow();
    }
  }

  /**
   * On the cluster whose client runs this program.
   *
   * @return nothing if that client does not wait for the job
   */
  public static Optional<IngestResult> submit(ReplayRequest request, IngestListener listener)
      throws InterruptedException {
    try (JobHost host = JobHost.ofCluster(request.flink(), JobHost.Mode.BATCH, listener)) {
      return host.runOrRecover(
          jobName(Store.at(request.source())), () -> runOn(host, request, listener));
    }
  }

  private static Optional<IngestResult> runOn(
      JobHost host, ReplayRequest request, IngestListener listener) throws InterruptedException {
    Store source = Store.at(request.source());
    Snapshot snapshot = source.snapshot(Caller.COMMAND_LINE);
    Condition chosen = request.choice().condition(snapshot.definition());
    Target target = Target.of(request, source, snapshot, listener);
    if (target.firstCommit() > snapshot.commit()) {
      return Optional.of(IngestResult.withoutJob(List.of(source.location()), null));
    }
    if (target.firstCommit() > 0) {
      listener.note(
          "The same replay has been made before, so this one takes the commits from "
              + target.firstCommit()
              + " on.");
    }
    Condition condition =
        Condition.and(List.of(chosen, new Condition.CommittedFrom(target.firstCommit())));
    Reading reading = new Reading(listener, request.choice());
    target.write(
        query(host.flink(), new SourceCatalog(source, snapshot, condition, reading), request));
    // Counted first, because the snapshot's files may be gone when the job ends.
    Optional<Candidates> candidates =
        request.choice().takesAllRows()
            ? Optional.empty()
            : Optional.of(Candidates.of(source, snapshot, target.firstCommit()));
    Optional<IngestResult> result =
        host.run(
                jobName(source), target.destination(), OptionalLong.empty(), listener.stopRequest())
            .map(Replay::resultOf);
    result.ifPresent(done -> candidates.ifPresent(all -> listener.note(all.leftOutBy(done))));
    return result;
  }

  private static SingleOutputStreamOperator<Piece> query(
      StreamExecutionEnvironment flink, SourceCatalog catalog, ReplayRequest request) {
    String where = request.choice().where();
    try {
      StreamTableEnvironment sql = StreamTableEnvironment.create(flink);
      if (flink.getConfiguration().getOptional(TableConfigOptions.LOCAL_TIME_ZONE).isEmpty()) {
        sql.getConfig().setLocalTimeZone(ZoneId.of("UTC"));
      }
      Table all = catalog.tableIn(sql);
      DataType rowType = all.getResolvedSchema().toPhysicalRowDataType().toInternal();
      DataStream<RowData> rows =
          sql.toDataStream(where == null ? all : all.where(callSql(where)), rowType);
      return new RowDataOperator(rowType, !Target.isStore(request.target()))
          .applyTo(rows, JobHost.UID_PREFIX);
    } catch (RuntimeException e) {
      throw SqlFailures.ofStatement(e);
    }
  }

  private static String jobName(Store source) {
    return "Shardline replay of " + source.location();
  }

  private static IngestResult resultOf(Map<String, Object> accumulators) {
    long rejected = RunCounter.REJECTS.in(accumulators);
    long rows = accumulators.get(ChunkingOperator.RECORDS) instanceof Long count ? count : 0;
    return new IngestResult(
        rows - rejected,
        rejected,
        RunCounter.MISFITS.in(accumulators),
        0,
        0,
        0,
        List.of(),
        LoadCommit.numberIn(accumulators));
  }

  private record Reading(IngestListener listener, Choice choice) implements ScanListener {
    @Override
    public void planned(ScanPlan plan) {
      // Without a condition on fields, nobody expects a key to prune.
      listener.note("Reading " + (choice.where() == null ? plan.shares() : plan.summary()) + ".");
    }

    @Override
    public void note(String sentence) {
      listener.note(sentence);
    }

    @Override
    public boolean copiesRows() {
      return true;
    }
  }
}
