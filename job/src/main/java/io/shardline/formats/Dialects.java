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
  private static final Pattern JSON_DOCUMENT = Pattern.compile("(?s)\\s*(\\{\\s*|\\[\\s*(\\{.*)?)");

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
    if (format == Format.JSONL || lines.isEmpty()) {
      return Dialect.JSON_LINES;
    }
    if (format == null) {
      String first = lines.get(0).textIn(head).toString();
      if (JSON_DOCUMENT.matcher(first).matches()) {
        throw new RefusedException(
            name
                + " is a JSON document, and JSON input has one object a line; convert it, for"
                + " example with jq -c.");
      }
      if (lines.stream().anyMatch(line -> isJsonObject(head, line))) {
        return Dialect.JSON_LINES;
      }
      if (CSV_NAME.matcher(name).matches()
          ? first.indexOf(0) >= 0
          : IntStream.range(0, head.length).anyMatch(index -> head[index] == 0)) {
        throw new RefusedException(
            name + " is binary or UTF-16, and input is JSON lines or CSV with a header, in UTF-8.");
      }
      if (first.stripLeading().startsWith("{")) {
        return Dialect.JSON_LINES;
      }
    }
    Table table = bestTable(head);
    if (format == Format.CSV || CSV_NAME.matcher(name).matches() || table.isPlainlyCsv()) {
      return csv(name, table);
    }
    if (JSON_NAME.matcher(name).matches()) {
      return Dialect.JSON_LINES;
    }
    throw new RefusedException(
        name
            + " is neither JSON lines nor CSV with a header; if it is one of them, say which with"
            + " --format.");
  }

  private static Dialect csv(String name, Table table) {
    Row header =
        table.header().orElseThrow(() -> new RefusedException(name + " has no CSV header."));
    if (header.cells().stream().anyMatch(cell -> cell.indexOf('\uFFFD') >= 0)) {
      throw new RefusedException(
          "The header of "
              + name
              + " is not valid UTF-8; convert the file, for example with iconv.");
    }
    return new Dialect(Format.CSV, table.delimiter(), header.cells(), header.line());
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
    for (Frame frame : firstFrames(new Framer(Format.CSV, delimiter), head)) {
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
