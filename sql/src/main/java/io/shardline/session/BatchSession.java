package io.shardline.session;

import io.shardline.catalog.StoreCatalog;
import io.shardline.connector.DeleteOperator;
import io.shardline.connector.ScanListener;
import io.shardline.connector.SqlFailures;
import io.shardline.connector.TableOptions;
import io.shardline.failure.RefusedException;
import io.shardline.ingest.JobFailures;
import io.shardline.plan.ScanPlan;
import io.shardline.store.Stores;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletionException;
import org.apache.flink.api.common.JobExecutionResult;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.ResultKind;
import org.apache.flink.table.api.TableResult;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.table.api.config.TableConfigOptions;
import org.apache.flink.table.api.internal.TableEnvironmentInternal;
import org.apache.flink.table.operations.ExplainOperation;
import org.apache.flink.table.operations.Operation;
import org.apache.flink.table.operations.QueryOperation;
import org.apache.flink.table.operations.SinkModifyOperation;
import org.apache.flink.table.operations.command.ResetOperation;
import org.apache.flink.table.operations.command.SetOperation;
import org.apache.flink.types.Row;

/** Runs statements in batch mode, one at a time, with stores as the tables. Not thread-safe. */
public final class BatchSession {
  private static final String CATALOG = "shardline";
  private static final String PUSH_DOWN_RULE = "PushLocalAggIntoScanRuleBase";

  private final TableEnvironmentInternal flink;
  private final SessionOptions options;
  private final Set<String> pruning = new LinkedHashSet<>();
  private final Set<String> notes = new LinkedHashSet<>();

  /** The options that a session has unless its user gives others. */
  public static Configuration defaults() {
    return new Configuration()
        .set(TableConfigOptions.LOCAL_TIME_ZONE, "UTC")
        .set(TableOptions.AGGREGATE_PUSHDOWN, true);
  }

  /** The environment runs the jobs, and gives the session its options. */
  public BatchSession(Stores stores, StreamExecutionEnvironment jobs) {
    Configuration initial =
        Configuration.fromMap(jobs.getConfiguration().toMap())
            .set(ExecutionOptions.RUNTIME_MODE, RuntimeExecutionMode.BATCH);
    // Only the internal interface parses a statement without running it.
    flink =
        (TableEnvironmentInternal)
            StreamTableEnvironment.create(
                jobs, EnvironmentSettings.newInstance().withConfiguration(initial).build());
    options = new SessionOptions(flink, jobs);
    flink.registerCatalog(CATALOG, new StoreCatalog(CATALOG, stores, new Scans()));
    flink.useCatalog(CATALOG);
  }

  /** How each scan of the latest statement was pruned. */
  public List<String> pruning() {
    return List.copyOf(pruning);
  }

  /** What the user should know of the latest statement, such as values that it does not see. */
  public List<String> notes() {
    return List.copyOf(notes);
  }

  public Answer execute(Statement statement) {
    pruning.clear();
    notes.clear();
    String text = statement.inPlace();
    try {
      Operation operation = parse(text);
      if (operation instanceof SetOperation set) {
        return options.set(set);
      } else if (operation instanceof ResetOperation reset) {
        return options.reset(reset);
      } else if (!flink.getConfig().get(TableOptions.AGGREGATE_PUSHDOWN)) {
        return run(operation);
      }
      return tryWithPushDown(operation).orElseGet(() -> runWithoutPushDown(text));
    } catch (RuntimeException e) {
      RuntimeException failure = SqlFailures.ofStatement(e);
      String message = String.valueOf(failure.getMessage());
      throw DottedNames.hint(text, message)
          .<RuntimeException>map(
              hint -> new RefusedException(message.replaceFirst("\\.?$", ". ") + hint, e))
          .orElse(failure);
    }
  }

  /**
   * Empty if nothing was run. Flink's rule fails on some valid statements, so it gets only those
   * that can be planned twice; {@code CREATE TABLE AS} makes its table before it is planned.
   */
  private Optional<Answer> tryWithPushDown(Operation operation) {
    if (!(operation instanceof QueryOperation
        || operation instanceof ExplainOperation
        || operation instanceof SinkModifyOperation)) {
      return Optional.empty();
    }
    try {
      return Optional.of(run(operation));
    } catch (RuntimeException e) {
      if (JobFailures.causes(e).stream()
          .flatMap(cause -> Arrays.stream(cause.getStackTrace()))
          .noneMatch(frame -> frame.getClassName().endsWith(PUSH_DOWN_RULE))) {
        throw e;
      }
      return Optional.empty();
    }
  }

  /** Parses again, because that is when Flink makes the sources. */
  private Answer runWithoutPushDown(String text) {
    flink.getConfig().set(TableOptions.AGGREGATE_PUSHDOWN, false);
    try {
      return run(parse(text));
    } finally {
      flink.getConfig().set(TableOptions.AGGREGATE_PUSHDOWN, true);
    }
  }

  private Operation parse(String text) {
    return flink.getParser().parse(text).get(0);
  }

  private Answer run(Operation operation) {
    TableResult result = flink.executeInternal(operation);
    if (operation instanceof SinkModifyOperation change && change.isDelete()) {
      return deletedBy(result.getJobClient().orElseThrow());
    }
    Answer.Kind kind =
        result.getResultKind() == ResultKind.SUCCESS ? Answer.Kind.DONE : Answer.Kind.ROWS;
    return new Answer(
        operation instanceof ExplainOperation ? Answer.Kind.PLAN : kind,
        result.getResolvedSchema().getColumnNames(),
        result.collect());
  }

  /** Flink's own answer is -1, since it does not know what a sink has done. */
  private Answer deletedBy(JobClient job) {
    try {
      JobExecutionResult done = job.getJobExecutionResult().join();
      notes.addAll(done.<List<String>>getAccumulatorResult(DeleteOperator.NOTES));
      Long rows = done.getAccumulatorResult(DeleteOperator.ROWS);
      return Answer.of(Answer.Kind.ROWS, List.of("rows"), List.of(Row.of(rows)));
    } catch (CompletionException e) {
      throw JobFailures.of(e);
    }
  }

  private final class Scans implements ScanListener {
    @Override
    public void planned(ScanPlan plan) {
      pruning.add(plan.summary());
    }

    @Override
    public void note(String sentence) {
      notes.add(sentence);
    }
  }
}
