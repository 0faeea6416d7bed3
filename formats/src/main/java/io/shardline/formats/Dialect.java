package io.shardline.formats;

import io.shardline.primitives.Slice;
import java.util.List;

/**
 * The settings needed to parse any chunk of one input by itself.
 *
 * @param layout how its records follow one another; OTLP for the messages of {@link OtlpFramer}
 * @param headerLine the line on which a CSV header starts; it and the titles above it are no
 *     records
 */
public record Dialect(
    Format layout,
    FormatRules rules,
    char delimiter,
    List<String> header,
    long headerLine,
    List<List<String>> titles) {
  /** Each line is one record, even if it is an OTLP request. */
  public static final Dialect JSON_LINES = of(Format.JSONL, FormatRules.of(Format.JSONL));

  public Dialect {
    header = List.copyOf(header);
    titles = List.copyOf(titles);
  }

  /** For any layout without a header. */
  static Dialect of(Format layout, FormatRules rules) {
    return new Dialect(layout, rules, '\0', List.of(), 0, List.of());
  }

  public static Dialect ofOtlpMessages(FormatRules rules) {
    return of(Format.OTLP, rules);
  }

  static Dialect csv(char delimiter, List<String> header, long headerLine) {
    return new Dialect(Format.CSV, FormatRules.DETECTED, delimiter, header, headerLine, List.of());
  }

  /** Whether an object that is an OTLP request stands for the records in it. */
  public boolean unwrapsOtlp() {
    return layout != Format.CSV
        && !layout.isLog()
        && (rules.format() == null || rules.format() == Format.OTLP);
  }

  /** The dialect after these frames. Concatenated CSV files may repeat the header, reordered. */
  public Dialect after(List<Frame> frames, byte[] buffer) {
    if (layout == Format.W3C) {
      List<String> names = W3cParser.namesAfter(header, frames, buffer);
      return new Dialect(layout, rules, delimiter, names, headerLine, titles);
    } else if (layout != Format.CSV) {
      return this;
    }
    int letters =
        header.stream().mapToInt(name -> lettersIn(Slice.of(name), Integer.MAX_VALUE)).sum();
    CsvRowParser parser = new CsvRowParser(this);
    // Parsing is the routers' work; this reads only rows that have as many letters as the header.
    frames.stream()
        .filter(frame -> lettersIn(frame.textIn(buffer), letters) == letters)
        .forEach(frame -> parser.rejects(buffer, frame));
    return new Dialect(layout, rules, delimiter, parser.header(), headerLine, titles);
  }

  public Framer newFramer() {
    RecordBounds bounds = RecordBounds.of(layout, rules);
    if (bounds != null) {
      return new JoiningFramer(layout, bounds);
    }
    return switch (layout) {
      case JSON -> new JsonFramer(new Envelopes(this)::mayBegin);
      case OTLP -> new OtlpFramer();
      default -> new LineFramer(layout, delimiter);
    };
  }

  public RecordParser newParser() {
    return switch (layout) {
      case CSV -> new CsvRowParser(this);
      case TEXT -> new TextParser(rules);
      case LOGFMT -> new LogfmtParser();
      case CRI, DOCKER -> new ContainerParser(layout, rules);
      case W3C -> new W3cParser(header);
      default -> new JsonLineParser();
    };
  }

  /** Counts up to one more than the limit. */
  private static int lettersIn(Slice text, int limit) {
    int letters = 0;
    for (int index = 0; index < text.length() && letters <= limit; index++) {
      letters += text.byteAt(index) < 0 || Character.isLetterOrDigit(text.byteAt(index)) ? 1 : 0;
    }
    return letters;
  }
}
