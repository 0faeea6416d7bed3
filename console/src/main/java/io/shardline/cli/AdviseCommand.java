package io.shardline.cli;

import static java.util.Objects.requireNonNullElse;

import io.shardline.advice.Advisor;
import io.shardline.advice.Candidate;
import io.shardline.advice.RowSample;
import io.shardline.advice.StoreSample;
import io.shardline.definition.Definition;
import io.shardline.failure.RefusedException;
import io.shardline.ingest.FlinkOptions;
import io.shardline.ingest.IngestRequest;
import io.shardline.ingest.InputOptions;
import io.shardline.inputs.InputFinder;
import io.shardline.kafka.KafkaOptions;
import io.shardline.launch.Flags;
import io.shardline.launch.FormatOptions;
import io.shardline.option.Caller;
import io.shardline.option.OptionValues;
import io.shardline.output.OutputFormat;
import io.shardline.records.RowRules;
import io.shardline.request.PolicyRequest;
import io.shardline.request.StoreOptions;
import io.shardline.request.StoreRequest;
import io.shardline.store.Store;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "advise",
    description =
        "Judge a business key, or rank the fields and pairs that could be one, by a sample of a"
            + " store or of some input.",
    sortOptions = false,
    footer = {
      "%nExamples:",
      "  shardline advise 'traces/*.jsonl.gz'",
      "  shardline advise spans --key tenant_id,session_id"
    })
final class AdviseCommand implements Callable<Integer> {
  private static final String ANY_STORE = "STORE";

  @ParentCommand Shardline shardline;

  @Parameters(
      arity = "1..*",
      paramLabel = "STORE|INPUT",
      description = "A store, or what ingest takes.")
  List<String> sources;

  @Mixin
  final CommandSpec flags =
      Flags.of(
          List.of(
              StoreOptions.KEY.describedAs("Judge only this key."),
              StoreOptions.SHARDS.describedAs(
                  "The shards to recommend groups for (the store's, or 8).")));

  @Mixin FormatOptions format;

  @Option(
      names = "--output",
      paramLabel = "table|json|csv",
      description = "The form of the result (table); json is one object a line.")
  OutputFormat output = OutputFormat.TABLE;

  @Override
  public Integer call() {
    storeAmongSources().ifPresentOrElse(this::adviseOnStore, this::adviseOnInput);
    return ExitStatus.DONE;
  }

  private Optional<Store> storeAmongSources() {
    String first = sources.get(0);
    return sources.size() == 1 && (first.startsWith("s3://") || Files.isDirectory(Path.of(first)))
        ? Optional.of(Store.at(first))
            .filter(store -> first.startsWith("s3://") || store.folder().isStore())
        : Optional.empty();
  }

  private void adviseOnStore(Store store) {
    Definition definition = store.snapshot(Caller.COMMAND_LINE).definition();
    Advisor.Advice advice = advise(new StoreSample(store, 0), definition.writableShards());
    Candidate best = advice.candidates().get(0);
    new AdvicePrinter(output, shardline.terminal())
        .print(
            advice,
            best.keys().equals(definition.policy().keys())
                ? "The store has this key already."
                : "To use it: shardline policy " + Shell.quote(sources.get(0)) + keyOptions(best));
  }

  private void adviseOnInput() {
    InputOptions options = format.inputOptions(true, false, KafkaOptions.DEFAULTS);
    IngestRequest request =
        new IngestRequest(
            ANY_STORE,
            sources,
            StoreRequest.keyedBy(),
            RowRules.DEFAULTS,
            options,
            FlinkOptions.DEFAULTS);
    Advisor.Advice advice;
    try (InputFinder finder = new InputFinder(shardline.terminal().in())) {
      advice =
          advise(
              new InputSample(request.plan(ANY_STORE, Map.of(), finder)),
              StoreRequest.DEFAULT_SHARDS);
    }
    Integer shards = Flags.values(flags).given(StoreOptions.SHARDS);
    new AdvicePrinter(output, shardline.terminal())
        .print(
            advice,
            "To use it: shardline ingest "
                + ANY_STORE
                + arguments(sources)
                + keyOptions(advice.candidates().get(0))
                + (shards == null ? "" : " --shards " + shards)
                + arguments(format.spelled()));
  }

  private Advisor.Advice advise(RowSample sample, int usualShards) {
    OptionValues options = Flags.values(flags);
    String key = options.given(StoreOptions.KEY);
    Advisor advisor =
        new Advisor(sample, requireNonNullElse(options.given(StoreOptions.SHARDS), usualShards));
    Advisor.Advice advice = key == null ? advisor.rank() : advisor.judge(PolicyRequest.fields(key));
    if (advice.candidates().isEmpty()) {
      throw new RefusedException("The records have no field that could be a key.");
    }
    return advice;
  }

  private static String keyOptions(Candidate best) {
    return " --key "
        + Shell.quote(AdvicePrinter.keyOf(best))
        + " --groups "
        + best.recommendedGroups();
  }

  private static String arguments(List<String> words) {
    return words.stream().map(word -> " " + Shell.quote(word)).collect(Collectors.joining());
  }
}
