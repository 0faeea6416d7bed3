package io.shardline.cli;

import io.shardline.definition.Definition;
import io.shardline.option.Caller;
import io.shardline.output.OutputFormat;
import io.shardline.output.RowPrinter;
import io.shardline.request.StoreOptions;
import io.shardline.store.Store;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

/** A command on one store, which prints in the form that was asked for. */
abstract class StoreCommand implements Callable<Integer> {
  @ParentCommand Shardline shardline;

  @Parameters(
      index = "0",
      paramLabel = "STORE",
      description = "The store: a folder, or s3://BUCKET/PREFIX.")
  String location;

  @Option(
      names = "--output",
      paramLabel = "table|json|csv",
      description = "The form of the result (table); json is one object a line.")
  OutputFormat output = OutputFormat.TABLE;

  /** Refuses a location that has no store. */
  Store existingStore() {
    Store store = Store.at(location);
    store.snapshot(Caller.COMMAND_LINE);
    return store;
  }

  void warnAbout(Definition definition) {
    StoreOptions.warnings(definition, Caller.COMMAND_LINE).forEach(this::note);
  }

  Terminal terminal() {
    return shardline.terminal();
  }

  void note(String sentence) {
    terminal().note(sentence);
  }

  RowPrinter printer(String... names) {
    return output.open(terminal().out(), List.of(names));
  }

  <R extends Record> void print(Class<R> type, List<R> rows) {
    output.print(terminal().out(), type, rows);
  }
}
