package io.shardline.stats;

import io.shardline.field.Selections;
import io.shardline.manifest.DataFile;
import io.shardline.memory.ProcessMemory;
import io.shardline.predicate.Condition;
import io.shardline.request.StoreOptions;
import io.shardline.result.Description;
import io.shardline.result.FieldSummary;
import io.shardline.scan.QueryRun;
import io.shardline.schema.Column;
import io.shardline.schema.FieldNames;
import io.shardline.schema.Schema;
import io.shardline.sort.TopN;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Describes a store. It reads {@code __extra__} of the files that have any, and no other column.
 */
public final class FieldCensus {
  private static final int MOST_FIELDS_WITHOUT_A_COLUMN = 1000;

  private FieldCensus() {}

  public static Description describe(QueryRun run) {
    Schema schema = run.definition().schema();
    List<DataFile> files =
        run.allFiles().stream().filter(file -> !file.contents().extraFields().isEmpty()).toList();
    try (ValueCounts names = new ValueCounts(FieldNames.EXTRA, ProcessMemory.BUDGET)) {
      run.scan(
          files,
          Condition.always(),
          List.of(),
          (file, batch, rows) ->
              names.add(batch.extra().names(), Selections.entriesOf(rows, batch.extra())));
      Map<String, Long> misfits = new HashMap<>();
      names.forEach(
          name ->
              schema
                  .find(nameOf(name))
                  .ifPresent(column -> misfits.merge(column.name(), name.count(), Long::sum)));
      TopN<ValueCounts.Counted> others =
          names.commonest(
              MOST_FIELDS_WITHOUT_A_COLUMN, name -> schema.find(nameOf(name)).isEmpty());
      return new Description(
          StoreOptions.of(run.definition().settings()),
          run.definition().policy().keys(),
          Stream.concat(
                  schema.inDisplayOrder().stream()
                      .map(column -> summaryOf(column, misfits.getOrDefault(column.name(), 0L))),
                  others.sorted().stream()
                      .map(name -> new FieldSummary(nameOf(name), null, 0, name.count())))
              .toList(),
          Math.max(0, others.offered() - MOST_FIELDS_WITHOUT_A_COLUMN));
    }
  }

  private static FieldSummary summaryOf(Column column, long misfits) {
    return new FieldSummary(column.name(), column.type().name(), misfits, misfits);
  }

  private static String nameOf(ValueCounts.Counted name) {
    return String.valueOf(name.value());
  }
}
