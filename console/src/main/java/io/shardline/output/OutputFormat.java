package io.shardline.output;

import java.io.Writer;
import java.util.List;

/** The forms that results are printed in. */
public enum OutputFormat {
  TABLE,
  JSON,
  CSV;

  /** A printer of rows that have one value for each name. */
  public RowPrinter open(Writer out, List<String> names) {
    return switch (this) {
      case TABLE -> new TablePrinter(out, names);
      case JSON -> new JsonPrinter(out, names);
      case CSV -> new CsvPrinter(out, names);
    };
  }
}
