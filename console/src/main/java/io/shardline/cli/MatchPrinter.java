package io.shardline.cli;

import io.shardline.output.Json;
import io.shardline.output.OutputFormat;
import io.shardline.output.RowPrinter;
import io.shardline.read.Match;
import io.shardline.row.Column;
import io.shardline.row.FieldNames;
import io.shardline.row.Micros;
import io.shardline.row.Schema;
import java.io.Writer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Prints records: in JSON with just the fields that each has, and otherwise under the store's
 * columns.
 */
final class MatchPrinter implements AutoCloseable {
  private final List<String> columns;
  private final OutputFormat output;
  private final Writer out;
  private final RowPrinter rows;
  private boolean any;

  MatchPrinter(Schema schema, OutputFormat output, Writer out) {
    this.columns = schema.inDisplayOrder().stream().map(Column::name).toList();
    this.output = output;
    this.out = out;
    this.rows =
        output.open(
            out,
            Stream.of(List.of(FieldNames.TIME), columns, List.of(FieldNames.EXTRA))
                .flatMap(List::stream)
                .toList());
  }

  void print(Match match) {
    any = true;
    Instant time = Micros.toInstant(match.time());
    if (output == OutputFormat.JSON) {
      Map<String, Object> fields = new LinkedHashMap<>(Map.of(FieldNames.TIME, time));
      fields.putAll(match.fields());
      Json.printLine(out, fields);
      return;
    }

    List<@Nullable Object> values = new ArrayList<>(List.of(time));
    columns.forEach(column -> values.add(match.columns().get(column)));
    values.add(match.extra().isEmpty() ? null : match.extra());
    rows.print(values);
  }

  @Override
  public void close() {
    // An empty CSV file needs its header; an empty table reads better without.
    if (any || output == OutputFormat.CSV) {
      rows.close();
    }
  }
}
