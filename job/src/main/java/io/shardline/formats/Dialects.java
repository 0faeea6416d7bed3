package io.shardline.formats;

import io.shardline.failure.RefusedException;
import io.shardline.row.NoRecordException;
import io.shardline.row.RawRecord;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Works out an input's dialect from its first bytes, and from its name where those leave a doubt.
 */
public final class Dialects {
  /** How many bytes to show {@link #detect}. */
  public static final int HEAD_BYTES = 256 * 1024;

  private static final int RECORDS = 30;
  private static final Pattern JSON_NAME =
      Pattern.compile("(?i).*\\.(jsonl?|ndjson)(\\.(gz|zst))?");
  private static final Pattern CSV_NAME = Pattern.compile("(?i).*\\.[ct]sv(\\.(gz|zst))?");
  private static final Pattern JSON_DOCUMENT =
      Pattern.compile("(?s)\\s*+(\\{\\s*+|\\[\\s*+([{\\]].*)?)");
  private static final String FORMATS =
      "input is JSON (lines, an array, or objects one after another), OTLP/JSON, or CSV or TSV with"
          + " a header, each plain, gzip or zstd";

  private record Row(long line, List<String> cells) {
    long filled() {
      return cells.stream().filter(cell -> !cell.isBlank()).count();
    }

    boolean mayBeTitle() {
      return filled() == 1 && !cells.get(0).isBlank();
    }

    boolean mayBeNames() {
      return cells.stream().noneMatch(cell -> cell.matches("(?s)\\W*\\d.*|.*\\d\\d:\\d\\d.*"));
    }
  }

  /** The first rows, as one delimiter would have them. */
  private record Table(char delimiter, List<Row> rows) {
    long rowsAsWideAs(int width) {
      return rows.stream().filter(row -> row.cells().size() == width).count();
    }

    boolean splitsFirstLine() {
      return !rows.isEmpty() && rows.get(0).cells().size() > 1;
    }

    int usualWidth() {
      return rows.stream()
          .map(row -> row.cells().size())
          .max(Comparator.comparingLong(this::rowsAsWideAs).thenComparing(width -> width))
          .orElse(0);
    }

    /**
     * The first row, unless that is a title: a first cell alone, above a wider table that starts
     * with names. Where there is doubt the first row is the header, because then no row is lost.
     */
    Optional<Row> header() {
      List<Row> filled = rows.stream().filter(row -> row.filled() > 0).toList();
      return filled.stream()
          .filter(row -> !row.mayBeTitle())
          .findFirst()
          .filter(row -> usualWidth() > 1 && row.mayBeNames())
          .or(() -> filled.stream().findFirst());
    }

    /** Log lines with commas in them look like a table, but not like one under a header. */
    boolean isPlainlyCsv() {
      return usualWidth() > 1
          && 2 * rowsAsWideAs(usualWidth()) > rows.size()
          && header().filter(Row::mayBeNames).isPresent();
    }
  }

  private Dialects() {}

  /**
   * The dialect.
   *
   * @param format null to detect that too
   * @throws RefusedException if the input is in none of the formats
   */
  public static Dialect detect(String name, byte[] head, @Nullable Format format) {
    List<Frame> lines = firstFrames(Dialect.JSON_LINES.newFramer(), head);
    Dialect jsonLines = Dialect.json(Format.JSONL, format);
    if (format == Format.JSONL || lines.isEmpty()) {
      return jsonLines;
    }
    if (format != Format.CSV) {
      String first = lines.get(0).textIn(head).toString();
      boolean hasObjects = lines.stream().anyMatch(line -> isJsonObject(head, line));
      if (!hasObjects && isBinary(name, first, head)) {
        throw new RefusedException(
            name + " is binary, or UTF-16 without --charset UTF-16; " + FORMATS + ".");
      } else if (format == Format.JSON || isJsonDocument(head, lines)) {
        return Dialect.json(Format.JSON, format);
      } else if (format == Format.OTLP || hasObjects || first.stripLeading().startsWith("{")) {
        return jsonLines;
      }
    }
    Table table = bestTable(head);
    if (format == Format.CSV || CSV_NAME.matcher(name).matches() || table.isPlainlyCsv()) {
      return csv(name, table);
    }
    if (JSON_NAME.matcher(name).matches()) {
      return jsonLines;
    }
    throw new RefusedException(
        name
            + " is in none of the formats: "
            + FORMATS
            + ". If it is in one, say which with --format.");
  }

  private static boolean isBinary(String name, String firstLine, byte[] head) {
    return CSV_NAME.matcher(name).matches()
        ? firstLine.indexOf(0) >= 0
        : IntStream.range(0, head.length).anyMatch(index -> head[index] == 0);
  }

  /**
   * Whether the first object is in an array, goes on in the next line, or shares its line with
   * another.
   */
  private static boolean isJsonDocument(byte[] head, List<Frame> lines) {
    Frame first = lines.get(0);
    String text = first.textIn(head).toString();
    if (JSON_DOCUMENT.matcher(text).matches()) {
      return true;
    }
    if (!text.stripLeading().startsWith("{")) {
      return false;
    }
    List<Frame> values = firstFrames(new JsonFramer(), head);
    if (!isJsonObject(head, values.get(0))) {
      return lines.size() > 1 && Framer.isSpace(head[lines.get(1).start()]);
    }
    return values.get(0).end() > first.end()
        || text.stripTrailing().endsWith("},")
        || (values.size() > 1
            && values.get(1).line() == first.line()
            && head[values.get(1).start()] == '{');
  }

  private static Dialect csv(String name, Table table) {
    Row header =
        table.header().orElseThrow(() -> new RefusedException(name + " has no CSV header."));
    if (header.cells().stream().anyMatch(cell -> cell.indexOf('\uFFFD') >= 0)) {
      throw new RefusedException(
          "The header of "
              + name
              + " is not valid UTF-8; name the file's character set with --charset.");
    }
    return Dialect.csv(table.delimiter(), header.cells(), header.line());
  }

  /**
   * The delimiter that splits the first line, then the one that gives the most rows of one width,
   * then the widest.
   */
  private static Table bestTable(byte[] head) {
    List<Table> tables =
        Stream.of(',', ';', '\t').map(delimiter -> table(head, delimiter)).toList();
    return tables.stream()
        .filter(table -> table.splitsFirstLine() || table.usualWidth() > 1)
        .max(
            Comparator.comparing(Table::splitsFirstLine)
                .thenComparingLong(
                    table -> table.usualWidth() > 1 ? table.rowsAsWideAs(table.usualWidth()) : 0)
                .thenComparingInt(Table::usualWidth))
        .orElse(tables.get(0));
  }

  private static Table table(byte[] head, char delimiter) {
    CsvRowParser parser = new CsvRowParser(delimiter, List.of());
    List<Row> rows = new ArrayList<>();
    for (Frame frame : firstFrames(new LineFramer(Format.CSV, delimiter), head)) {
      try {
        rows.add(new Row(frame.line(), parser.cells(frame.textIn(head))));
      } catch (NoRecordException e) {
        rows.add(new Row(frame.line(), List.of(frame.textIn(head).toString())));
      }
    }
    return new Table(delimiter, rows);
  }

  private static List<Frame> firstFrames(Framer framer, byte[] head) {
    List<Frame> frames = new ArrayList<>();
    framer.frame(head, head.length, true, frames);
    return frames.subList(0, Math.min(frames.size(), RECORDS));
  }

  private static boolean isJsonObject(byte[] head, Frame line) {
    try {
      RawRecord record = new RawRecord();
      return new JsonLineParser().parse(head, line, record) && record.size() > 0;
    } catch (NoRecordException e) {
      return false;
    }
  }
}
