package io.shardline.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.shardline.failure.RefusedException;
import io.shardline.ingest.FlinkOptions;
import io.shardline.launch.JobOptions;
import io.shardline.storage.IoFailures;
import io.shardline.store.Store;
import io.shardline.store.Warehouse;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jline.terminal.TerminalBuilder;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "sql",
    customSynopsis = "shardline sql (STORE | WAREHOUSE) [STATEMENTS | --file F] [OPTIONS]",
    description =
        "Run Flink SQL with a store as the table logs, or with each store of a warehouse as a"
            + " table. EXPLAIN also shows the pruning.",
    footer = {
      "%nExamples:",
      "  shardline sql spans \"SELECT * FROM logs WHERE trace_id = '4bf92f3577b34da6'\"",
      "  shardline sql spans \"EXPLAIN SELECT * FROM logs WHERE trace_id IN ('a', 'b')\"",
      "  shardline sql /data/stores --file report.sql",
      "  shardline sql /data/stores"
    })
final class SqlCommand extends StoreCommand {
  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "STATEMENTS",
      description =
          "Separated by semicolons (those of standard input, which on a terminal is a shell).")
  @Nullable String statements;

  @Option(names = "--file", paramLabel = "F", description = "Take the statements from this file.")
  @Nullable Path file;

  @Mixin JobOptions job;

  @Override
  public Integer call() throws Exception {
    if (statements != null && file != null) {
      throw new RefusedException("Give either statements or --file, not both.");
    }
    try (SqlSession session = open()) {
      if (statements == null && file == null && terminal().keyboard()) {
        try (org.jline.terminal.Terminal keyboard = TerminalBuilder.builder().dumb(true).build()) {
          new SqlShell(session, output, terminal(), shardline.verbose)
              .run(keyboard, SqlShell.historyFile());
        }
      } else {
        session.print(statements != null ? statements : readScript(), output, terminal());
      }
    }
    return ExitStatus.DONE;
  }

  private SqlSession open() {
    Warehouse warehouse = new Warehouse(location);
    FlinkOptions flink = EmbeddedFlink.withScratchFolder(job.flink());
    return Store.at(location).folder().stillExists() || warehouse.names().isEmpty()
        ? new SqlSession(existingStore(), flink)
        : new SqlSession(warehouse, flink);
  }

  private String readScript() {
    Object source = file != null ? file : "standard input";
    try {
      byte[] bytes = file != null ? Files.readAllBytes(file) : terminal().in().readAllBytes();
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException e) {
      throw new RefusedException(
          "The statements in " + source + " are not UTF-8; save them so.", e);
    } catch (IOException e) {
      throw IoFailures.unreadableOption(source, e);
    }
  }
}
