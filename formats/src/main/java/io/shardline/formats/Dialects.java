package io.shardline.formats;

import io.shardline.failure.RefusedException;
import io.shardline.records.RawRecord;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Detects an input's dialect from its first bytes, and from its name if those are ambiguous. */
public final class Dialects {
  /** How many bytes to show {@link #detect}. */
  public static final int HEAD_BYTES = 256 * 1024;

  private static final Pattern JSON_NAME =
      Pattern.compile("(?i).*\\.(jsonl?|ndjson)(\\.(gz|zst))?");
  private static final Pattern CSV_NAME = Pattern.compile("(?i).*\\.[ct]sv(\\.(gz|zst))?");
  private static final Pattern JSON_DOCUMENT =
      Pattern.compile("(?s)\\s*+(\\{\\s*+|\\[\\s*+([{\\]].*)?)");

  private Dialects() {}

  /**
   * Detects the dialect of an input that begins with these bytes.
   *
   * @throws RefusedException if the input is in none of the formats
   */
  public static Dialect detect(String name, byte[] head, FormatRules rules) {
    Format format = rules.format();
    List<Frame> lines = Dialect.JSON_LINES.newFramer().firstFrames(head);
    if (FormatAdvice.containerOf(head) != null) {
      throw FormatAdvice.refusal(name, head, lines);
    }
    Optional<Dialect> log = LineDialects.detect(name, head, lines, rules);
    if (log.isPresent()) {
      return log.get();
    }
    Dialect jsonLines = Dialect.of(Format.JSONL, rules);
    if (format == Format.JSONL || lines.isEmpty()) {
      return jsonLines;
    }
    if (format != Format.CSV) {
      String first = lines.get(0).textIn(head).toString();
      boolean hasObjects = lines.stream().anyMatch(line -> isJsonObject(head, line));
      if (!hasObjects && isBinary(name, first, head)) {
        throw FormatAdvice.refusal(name, head, lines);
      } else if (format == Format.JSON || isJsonDocument(head, lines)) {
        return Dialect.of(Format.JSON, rules);
      } else if (format == Format.OTLP
          || format == Format.JAEGER
          || hasObjects
          || first.stripLeading().startsWith("{")) {
        return jsonLines;
      }
    }
    CsvLayout table = CsvLayout.of(head);
    if (format == Format.CSV || CSV_NAME.matcher(name).matches() || table.isPlainlyCsv()) {
      return csv(name, table, rules);
    }
    if (JSON_NAME.matcher(name).matches()) {
      return jsonLines;
    }
    throw FormatAdvice.refusal(name, head, lines);
  }

  private static boolean isBinary(String name, String firstLine, byte[] head) {
    return CSV_NAME.matcher(name).matches()
        ? firstLine.indexOf(0) >= 0
        : IntStream.range(0, head.length).anyMatch(index -> head[index] == 0);
  }

  /** Whether the first object is in an array, spans lines, or shares its line with another. */
  private static boolean isJsonDocument(byte[] head, List<Frame> lines) {
    Frame first = lines.get(0);
    String text = first.textIn(head).toString();
    if (JSON_DOCUMENT.matcher(text).matches()) {
      return true;
    }
    List<Frame> values = new JsonFramer().firstFrames(head);
    if (!text.stripLeading().startsWith("{")) {
      // A comment may stand above it.
      return lines.stream()
              .takeWhile(line -> !isJsonObject(head, line))
              .anyMatch(line -> JSON_DOCUMENT.matcher(line.textIn(head).toString()).matches())
          && values.stream().anyMatch(value -> isJsonObject(head, value));
    }
    if (!isJsonObject(head, values.get(0))) {
      return lines.size() > 1 && Framer.isSpace(head[lines.get(1).start()]);
    }
    return values.get(0).end() > first.end()
        || text.stripTrailing().endsWith("},")
        || (values.size() > 1
            && values.get(1).line() == first.line()
            && head[values.get(1).start()] == '{');
  }

  private static Dialect csv(String name, CsvLayout table, FormatRules rules) {
    CsvLayout.Row header =
        table.header().orElseThrow(() -> new RefusedException(name + " has no CSV header."));
    if (header.cells().stream().anyMatch(cell -> cell.indexOf('\uFFFD') >= 0)) {
      throw new RefusedException(
          "The header of "
              + name
              + " is not valid UTF-8; name the file's character set with --charset.");
    }
    if (rules.format() == null && header.hasATime()) {
      throw new RefusedException(
          "The first row of "
              + name
              + " has a time or a long number, so it seems to be a record and no header; add a"
              + " header, or say with --format csv that it is one.");
    }
    return new Dialect(
        Format.CSV,
        rules,
        table.delimiter(),
        header.cells(),
        header.line(),
        table.titlesOver(header));
  }

  private static boolean isJsonObject(byte[] head, Frame line) {
    return new JsonLineParser().tryParse(line.textIn(head), new RawRecord());
  }
}
