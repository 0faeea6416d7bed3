package io.shardline.cli;

import io.shardline.find.CursorReader;
import io.shardline.launch.Flags;
import io.shardline.log.Cursor;
import io.shardline.lookup.ChosenFields;
import io.shardline.lookup.ReadOptions;
import io.shardline.option.OptionValues;
import io.shardline.ordered.OrderedReader;
import io.shardline.schema.FieldNames;
import io.shardline.schema.Schema;
import io.shardline.store.Store;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

@Command(
    name = "read",
    description =
        "Print records in the order of their arrival, and then on standard error the cursor to go"
            + " on from.",
    sortOptions = false,
    footer = {
      "%nExamples:",
      "  shardline read spans --shard 3 --limit 100",
      "  shardline read spans --from end --follow"
    })
final class ReadCommand extends StoreCommand {
  @Mixin
  final CommandSpec flags =
      Flags.of(
          List.of(
              ReadOptions.SHARD.describedAs("Read one shard (all, in commit order)."),
              ReadOptions.FROM,
              ReadOptions.LIMIT.describedAs("Stop after N records.")));

  @Option(names = "--follow", description = "Wait for later commits, until Ctrl-C.")
  boolean follow;

  @Override
  public Integer call() throws InterruptedException {
    OptionValues options = Flags.values(flags);
    Store store = existingStore();
    Cursor start = options.get(ReadOptions.FROM).in(store, options.given(ReadOptions.SHARD));
    Schema schema = store.snapshot().definition().schema();
    CompletableFuture<?> stop = terminal().stopRequests().get();
    Cursor next;
    try (MatchPrinter printer =
        new MatchPrinter(
            schema,
            new ChosenFields(null, schema),
            List.of(FieldNames.SHARD, FieldNames.OFFSET),
            output,
            terminal())) {
      next =
          new CursorReader(store, new Printing(printer, terminal()), stop)
              .read(start, ReadOptions.limit(options), follow);
    }
    note("next cursor: " + next);
    return ExitStatus.DONE;
  }

  private record Printing(MatchPrinter printer, Terminal terminal)
      implements CursorReader.Listener {
    @Override
    public void row(OrderedReader.Entry entry) {
      printer.print(entry.match(), entry.shard(), entry.offset());
    }

    @Override
    public void caughtUp() {
      printer.flush();
    }

    @Override
    public void note(String sentence) {
      terminal.note(sentence);
    }
  }
}
