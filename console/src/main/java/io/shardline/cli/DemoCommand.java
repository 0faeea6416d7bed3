package io.shardline.cli;

import static java.util.Objects.requireNonNull;

import io.shardline.api.Query;
import io.shardline.api.ShardlineReader;
import io.shardline.demo.TraceLogs;
import io.shardline.failure.RefusedException;
import io.shardline.ingest.FlinkOptions;
import io.shardline.ingest.Ingest;
import io.shardline.ingest.IngestRequest;
import io.shardline.ingest.InputOptions;
import io.shardline.listing.Amounts;
import io.shardline.listing.Listings;
import io.shardline.lookup.Lookup;
import io.shardline.manifest.ShardTotals;
import io.shardline.output.OutputFormat;
import io.shardline.output.RowPrinter;
import io.shardline.predicate.Condition;
import io.shardline.records.RowRules;
import io.shardline.request.StoreRequest;
import io.shardline.result.KeyOrder;
import io.shardline.result.KeySummary;
import io.shardline.result.Keys;
import io.shardline.scan.Scan;
import io.shardline.storage.IoFailures;
import io.shardline.store.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "demo",
    description =
        "Generate trace logs, ingest them, find the traces that failed, and look one up in Flink"
            + " SQL.",
    footer = {"%nExample:", "  shardline demo /tmp/demo"})
final class DemoCommand implements Callable<Integer> {
  private static final long SEED = 1;
  private static final int ROWS = 500_000;
  private static final int FILES = 4;
  private static final String KEY = "trace_id";
  private static final String FAILED = "level=ERROR";
  private static final int TRACES_SHOWN = 3;

  @ParentCommand Shardline shardline;

  @Parameters(
      arity = "0..1",
      paramLabel = "DIR",
      description = "Where to put the logs and the store (a new temporary folder).")
  @Nullable Path folder;

  @Override
  public Integer call() throws Exception {
    Terminal terminal = shardline.terminal();
    Path home = folder != null ? folder : Files.createTempDirectory("shardline-demo-");
    Path logs = home.resolve("demo-logs");
    Store store = Store.at(home.resolve("demo-store").toString());

    terminal.println("1. Generating " + Amounts.count(ROWS, "log line") + " in " + logs);
    try {
      new TraceLogs(SEED).write(logs, ROWS, FILES);
    } catch (IOException e) {
      throw new RefusedException(requireNonNull(IoFailures.of("write", logs, e).getMessage()), e);
    }

    terminal.println("\n2. Routing them into shards by " + KEY + "\n");
    FlinkOptions flink = EmbeddedFlink.withScratchFolder(FlinkOptions.DEFAULTS);
    StoreRequest settings = StoreRequest.keyedBy(KEY);
    try (IngestProgress progress = new IngestProgress(terminal)) {
      Ingest.run(
          new IngestRequest(
              store.location(),
              List.of(logs.toString()),
              settings,
              RowRules.DEFAULTS,
              InputOptions.DEFAULTS,
              flink),
          terminal.in(),
          progress);
    }
    ShardListing.print(store, OutputFormat.TABLE, terminal);

    String trace = worstTrace(store, terminal);
    String query =
        "SELECT __time__, service, level, duration_ms, message FROM logs WHERE "
            + KEY
            + " = '"
            + trace
            + "' ORDER BY __time__";
    terminal.println("\n4. Looking the first of them up in Flink SQL\n\n" + query + "\n");
    List<String> pruning;
    try (SqlSession session = new SqlSession(store, flink)) {
      session.print(query, OutputFormat.TABLE, terminal);
      pruning = session.pruning();
    }

    long read =
        new Lookup(store).find(Condition.equal(KEY, trace), Scan.NO_LIMIT, match -> {}).bytesRead();
    long all = store.snapshot().total(ShardTotals::bytes);
    terminal.println("\n5. What was opened: " + String.join("; ", pruning));
    terminal.println(
        "   The whole trace takes "
            + Amounts.size(read)
            + " to read, and a full scan "
            + Amounts.size(all)
            + ": "
            + all / read
            + " times as much.");
    terminal.println(
"""

Try: shardline lookup %1$s %2$s=%3$s
     shardline search %1$s 'service=payment duration_ms>500'
     shardline stats %1$s level=ERROR --by service\
"""
            .formatted(Shell.quote(store.location()), KEY, trace));
    return ExitStatus.DONE;
  }

  private static String worstTrace(Store store, Terminal terminal) {
    terminal.println(
        "\n3. Which traces failed?\n\nshardline keys "
            + Shell.quote(store.location())
            + " "
            + FAILED
            + " --sort errors --limit "
            + TRACES_SHOWN
            + "\n");
    Keys failed =
        ShardlineReader.open(store.location())
            .keys(Query.parse(FAILED).limit(TRACES_SHOWN), KeyOrder.ERRORS);
    try (RowPrinter printer =
        terminal.printer(OutputFormat.TABLE, Listings.names(KeySummary.class))) {
      failed.largest().forEach(trace -> printer.print(Listings.values(trace)));
    }
    terminal.println("\n" + Amounts.count(failed.total(), "trace") + " have an error.");
    return failed.largest().get(0).key().get(0);
  }
}
