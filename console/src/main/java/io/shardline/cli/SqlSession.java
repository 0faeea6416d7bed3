package io.shardline.cli;

import static java.util.Objects.requireNonNull;

import io.shardline.ingest.FlinkOptions;
import io.shardline.ingest.JobFailures;
import io.shardline.output.OutputClosedException;
import io.shardline.output.OutputFormat;
import io.shardline.output.RowPrinter;
import io.shardline.session.Answer;
import io.shardline.session.BatchSession;
import io.shardline.session.Script;
import io.shardline.session.Statement;
import io.shardline.store.Store;
import io.shardline.store.Stores;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.types.Row;
import org.apache.flink.util.CloseableIterator;
import org.jspecify.annotations.Nullable;

/** Runs SQL on the embedded Flink, and prints what it gives. */
final class SqlSession implements AutoCloseable {
  private final SessionCluster cluster = new SessionCluster(this::cancelOnRequest);
  private final BatchSession session;

  /** The request to cancel the statement that is being run. */
  private CompletableFuture<?> cancel = new CompletableFuture<>();

  /** With one store as the table {@code logs}. */
  SqlSession(Store store, FlinkOptions options) {
    this(Stores.of("logs", store), options);
  }

  SqlSession(Stores stores, FlinkOptions options) {
    Configuration configuration = options.configuration(BatchSession.defaults());
    try {
      session = new BatchSession(stores, cluster.environment(configuration));
    } catch (RuntimeException e) {
      throw JobFailures.ofSubmission(e);
    }
  }

  /** How each scan of the latest statement was pruned. */
  List<String> pruning() {
    return session.pruning();
  }

  /** Runs statements until one fails. Of several, those that have no rows print nothing. */
  void print(String script, OutputFormat output, Terminal terminal) throws Exception {
    List<Statement> statements = Script.parse(script).statements();
    if (statements.size() == 1) {
      print(session.execute(statements.get(0)), output, terminal);
      session.notes().forEach(terminal::note);
      return;
    }
    boolean printed = false;
    for (int index = 0; index < statements.size(); index++) {
      Statement statement = statements.get(index);
      try {
        Answer answer = session.execute(statement);
        if (answer.kind() != Answer.Kind.DONE) {
          if (printed && output == OutputFormat.TABLE) {
            terminal.println("");
          }
          print(answer, output, terminal);
          printed = true;
        }
        session.notes().forEach(terminal::note);
      } catch (OutputClosedException e) {
        throw e;
      } catch (RuntimeException e) {
        terminal.note(
            "Stopped at statement "
                + (index + 1)
                + " of "
                + statements.size()
                + ", on line "
                + statement.line()
                + ":");
        throw e;
      }
    }
  }

  /** Runs a statement, which fails if the request to cancel comes before its end. */
  void print(
      Statement statement, OutputFormat output, Terminal terminal, CompletableFuture<?> request)
      throws Exception {
    cancel = request;
    checkNotCancelled();
    print(session.execute(statement), output, terminal);
    session.notes().forEach(terminal::note);
  }

  @Override
  public void close() {
    cluster.close();
  }

  /** Prints the rows; for an {@code EXPLAIN}, Flink's plan and then the pruning. */
  private void print(Answer answer, OutputFormat output, Terminal terminal) throws Exception {
    List<String> names = answer.names();
    boolean explain = answer.kind() == Answer.Kind.PLAN;
    try (CloseableIterator<Row> rows = answer.rows()) {
      if (explain && output == OutputFormat.TABLE) {
        terminal.println(withPruning(rows.next()));
        return;
      }
      // Asked first, so that a query that fails at once prints no header.
      boolean more = hasNext(rows);
      try (RowPrinter printer = terminal.printer(output, names)) {
        while (more) {
          Row row = rows.next();
          printer.print(
              explain
                  ? List.of(withPruning(row))
                  : IntStream.range(0, names.size())
                      .mapToObj(field -> plain(row.getField(field)))
                      .toList());
          more = hasNext(rows);
          if (more) {
            // Flink may have fetched many rows already.
            checkNotCancelled();
          }
        }
      }
    }
  }

  /** The request may also have come while the job was planned. */
  @SuppressWarnings("FutureReturnValueIgnored") // Whoever waits for the job sees how it ended.
  private void cancelOnRequest(JobClient job) {
    cancel.thenRun(job::cancel);
  }

  private void checkNotCancelled() {
    if (cancel.isDone()) {
      throw new CancellationException();
    }
  }

  private String withPruning(Row plan) {
    return plan.getField(0) + "\n== Pruning ==\n" + String.join("\n", pruning());
  }

  private static boolean hasNext(Iterator<Row> rows) {
    try {
      return rows.hasNext();
    } catch (RuntimeException e) {
      throw JobFailures.of(e);
    }
  }

  /** Flink's rows, arrays and bytes as maps, lists and hex. */
  private static @Nullable Object plain(@Nullable Object value) {
    if (value instanceof Row row) {
      Map<String, @Nullable Object> members = new LinkedHashMap<>();
      requireNonNull(row.getFieldNames(true))
          .forEach(name -> members.put(name, plain(row.getField(name))));
      return members;
    } else if (value instanceof Map<?, ?> map) {
      Map<String, @Nullable Object> members = new LinkedHashMap<>();
      map.forEach((name, member) -> members.put(String.valueOf(name), plain(member)));
      return members;
    } else if (value instanceof List<?> list) {
      return list.stream().map(SqlSession::plain).toList();
    } else if (value instanceof Object[] array) {
      return Arrays.stream(array).map(SqlSession::plain).toList();
    }
    return value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : value;
  }
}
