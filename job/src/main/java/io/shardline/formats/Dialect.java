package io.shardline.formats;

import java.util.List;

/**
 * All that it takes to read any part of one input.
 *
 * @param headerLine the line on which a CSV header starts; it and the titles above it are no
 *     records
 */
public record Dialect(Format format, char delimiter, List<String> header, long headerLine) {
  public static final Dialect JSON_LINES = new Dialect(Format.JSONL, '\0', List.of(), 0);

  public Dialect {
    header = List.copyOf(header);
  }

  public Framer newFramer() {
    return new Framer(format, delimiter);
  }

  public RecordParser newParser() {
    return switch (format) {
      case JSONL -> new JsonLineParser();
      case CSV -> new CsvRowParser(delimiter, header);
    };
  }
}
