package io.shardline.formats;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that it takes to read any part of one input.
 *
 * @param layout how its records follow one another; never OTLP
 * @param unwrapsOtlp whether an object that is an OTLP request stands for the records in it
 * @param headerLine the line on which a CSV header starts; it and the titles above it are no
 *     records
 */
public record Dialect(
    Format layout, boolean unwrapsOtlp, char delimiter, List<String> header, long headerLine) {
  /** Each line is one record, whatever it has. */
  public static final Dialect JSON_LINES = json(Format.JSONL, Format.JSONL);

  public Dialect {
    header = List.copyOf(header);
  }

  static Dialect json(Format layout, @Nullable Format asked) {
    return new Dialect(layout, asked == null || asked == Format.OTLP, '\0', List.of(), 0);
  }

  static Dialect csv(char delimiter, List<String> header, long headerLine) {
    return new Dialect(Format.CSV, false, delimiter, header, headerLine);
  }

  public Framer newFramer() {
    return layout == Format.JSON ? new JsonFramer() : new LineFramer(layout, delimiter);
  }

  public RecordParser newParser() {
    return layout == Format.CSV ? new CsvRowParser(delimiter, header) : new JsonLineParser();
  }
}
