package io.shardline.benchmarks;

import io.shardline.lookup.Lookup;
import io.shardline.output.Json;
import io.shardline.predicate.Condition;
import io.shardline.scan.Scan;
import io.shardline.schema.FieldNames;
import io.shardline.store.Store;
import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;

/**
 * Spans with 30 attributes, as the Collector's files in protobuf. No peer reads OTLP, so they get
 * the same rows as flat JSON lines, with underscores for the dots in names.
 */
final class WideSpans {
  private static final int SPANS_A_REQUEST = 500;

  private WideSpans() {}

  /** Returns the trace ids. */
  static Set<String> write(Workload workload, long spans, int files, long seed)
      throws IOException, ReflectiveOperationException {
    Files.createDirectories(workload.otlp());
    Random random = new Random(seed);
    for (int file = 0; file < files; file++) {
      try (DataOutputStream out =
          new DataOutputStream(
              new BufferedOutputStream(
                  Files.newOutputStream(workload.otlp().resolve(file + ".pb"))))) {
        for (long span = 0; span < spans / files; span += SPANS_A_REQUEST) {
          OtlpSpans.wideRequest(SPANS_A_REQUEST, random).writeProtobufTo(out);
        }
      }
    }
    ReleaseRound.load(workload);
    return flatten(workload, files);
  }

  private static Set<String> flatten(Workload workload, int files) throws IOException {
    Store store = Store.at(workload.table().toString());
    Files.write(
        workload.columnFile(),
        store.snapshot().definition().schema().columns().stream()
            .filter(column -> !column.name().equals(FieldNames.SOURCE))
            .sorted(Comparator.comparing(column -> !column.name().equals(ShardlineRound.KEY)))
            .map(column -> plain(column.name()) + " " + column.type())
            .toList());
    Files.createDirectories(workload.input());
    List<Writer> outs = new ArrayList<>();
    for (int file = 0; file < files; file++) {
      outs.add(Files.newBufferedWriter(workload.input().resolve(file + ".jsonl")));
    }
    Set<String> traces = new LinkedHashSet<>();
    new Lookup(store)
        .find(
            Condition.always(),
            Scan.NO_LIMIT,
            match -> {
              String trace = String.valueOf(match.columns().get(ShardlineRound.KEY));
              traces.add(trace);
              Map<String, Object> fields = new LinkedHashMap<>();
              match.record().forEach((name, value) -> fields.put(plain(name), value));
              fields.remove(FieldNames.SOURCE);
              Json.printLine(outs.get(Math.floorMod(trace.hashCode(), files)), fields);
            });
    for (Writer out : outs) {
      out.close();
    }
    return traces;
  }

  private static String plain(String name) {
    return name.replace('.', '_');
  }
}
