package io.shardline.find;

import io.shardline.field.Field;
import io.shardline.manifest.DataFile;
import io.shardline.option.Option;
import io.shardline.option.OptionValues;
import io.shardline.scan.QueryRun;
import io.shardline.schema.Column;
import io.shardline.schema.Schema;
import io.shardline.spans.SpanMapping;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a reader needs to know before its first query. It comes from the log alone.
 *
 * @param fields the columns, and then the other fields that the files' entries list
 * @param traceFields those that may hold a trace id
 * @param facets those that hold a level or a service
 * @param all the times of all rows, or null if there are none
 * @param range the times that were asked for, with both ends fixed
 */
public record Outline(
    List<String> fields,
    List<String> key,
    List<String> traceFields,
    List<String> facets,
    @Nullable TimeRange all,
    TimeRange range) {
  public static final List<Option<?>> OPTIONS =
      List.of(TimeRange.TYPED_SINCE, TimeRange.TYPED_UNTIL);

  private static final int MOST_WITHOUT_A_COLUMN = 1000;

  static Outline of(QueryRun run, OptionValues options, Instant now) {
    List<DataFile> files = run.allFiles();
    Schema schema = run.definition().schema();
    SpanMapping mapping = new SpanMapping(run, files);
    Stream<String> others =
        files.stream()
            .flatMap(file -> file.contents().extraFields().names().stream())
            .distinct()
            .filter(name -> schema.find(name).isEmpty())
            .limit(MOST_WITHOUT_A_COLUMN)
            .sorted();
    return new Outline(
        Stream.concat(schema.inDisplayOrder().stream().map(Column::name), others).toList(),
        run.definition().policy().keys(),
        mapping.traceFields().stream().map(Field::name).distinct().toList(),
        mapping.facetFields().stream().map(Field::name).toList(),
        files.isEmpty() ? null : TimeRange.of(files),
        TimeRange.asked(options, files, now));
  }
}
