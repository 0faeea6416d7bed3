package io.shardline.formats;

import io.shardline.records.NoRecordException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The first rows of a file, as one delimiter would have them, and which of them is the header. */
record CsvLayout(char delimiter, List<Row> rows) {
  private static final Pattern VALUE =
      Pattern.compile("(?s)\\P{L}*\\d\\P{L}*|\\W*\\d.{8,}|.*\\d\\d:\\d\\d.*");
  private static final Pattern TIME = Pattern.compile("(?s).*(\\d\\d:\\d\\d:\\d\\d|\\d{10}).*");
  private static final Pattern WORD = Pattern.compile("[^ :]*");
  private static final int MOST_WORDS_IN_A_NAME = 5;

  record Row(long line, List<String> cells) {
    long filled() {
      return cells.stream().filter(cell -> !cell.isBlank()).count();
    }

    boolean mayBeNames() {
      return cells.stream().noneMatch(VALUE.asMatchPredicate());
    }

    boolean hasATime() {
      return cells.stream().anyMatch(TIME.asMatchPredicate());
    }

    /** Counts the filled cells, except those that begin with a blank, as after a comma in prose. */
    long phrases() {
      return cells.stream().filter(cell -> !cell.isBlank() && !cell.startsWith(" ")).count();
    }

    /** Whether it reads as a sentence: many words in a cell, or a blank after each comma. */
    boolean isProse() {
      int mostWords =
          cells.stream().mapToInt(cell -> cell.strip().split("\\s+", -1).length).max().orElse(0);
      return mostWords > MOST_WORDS_IN_A_NAME
          || (mostWords > 2 && cells.stream().skip(1).allMatch(cell -> cell.startsWith(" ")));
    }

    /** Text from the first cell on that is narrower than the header, and no bare list of names. */
    private boolean isTitleOver(Row header) {
      return !cells.get(0).isBlank()
          && (filled() < header.filled() || phrases() < header.phrases())
          && (filled() == 1 || !cells.stream().allMatch(WORD.asMatchPredicate()));
    }
  }

  /**
   * The delimiter that gives a header over rows as wide as it, or else splits the first line; then
   * the one that gives the most rows of one width, then the widest.
   */
  static CsvLayout of(byte[] head) {
    List<CsvLayout> layouts =
        Stream.of(',', ';', '\t').map(delimiter -> of(head, delimiter)).toList();
    return layouts.stream()
        .filter(layout -> layout.splitsFirstLine() || layout.usualWidth() > 1)
        .max(
            Comparator.comparing(CsvLayout::fitsItsHeader)
                .thenComparing(CsvLayout::splitsFirstLine)
                .thenComparingLong(
                    layout ->
                        layout.usualWidth() > 1 ? layout.rowsAsWideAs(layout.usualWidth()) : 0)
                .thenComparingInt(CsvLayout::usualWidth))
        .orElse(layouts.get(0));
  }

  /**
   * The first row of names that is as wide as the table and has only titles above it; in doubt the
   * first row. Without values nothing tells names from a record, so a title must then be one cell.
   */
  Optional<Row> header() {
    List<Row> filled = filledRows();
    boolean hasValues = filled.stream().skip(1).anyMatch(row -> !row.mayBeNames());
    int width = usualWidth();
    for (int index = 1; index < filled.size() && width > 1; index++) {
      Row row = filled.get(index);
      if (row.cells().size() >= width
          && row.mayBeNames()
          && filled.subList(0, index).stream()
              .allMatch(above -> above.isTitleOver(row) && (hasValues || above.filled() == 1))) {
        return Optional.of(row);
      }
    }
    return filled.stream().findFirst();
  }

  List<List<String>> titlesOver(Row header) {
    return filledRows().stream().filter(row -> row.line() < header.line()).map(Row::cells).toList();
  }

  /**
   * Whether most rows have one width, under a row of names. Log lines with commas lack the names.
   */
  boolean isPlainlyCsv() {
    return usualWidth() > 1
        && 2 * rowsAsWideAs(usualWidth()) > rows.size()
        && header().filter(row -> row.mayBeNames() && !row.isProse()).isPresent();
  }

  private List<Row> filledRows() {
    return rows.stream().filter(row -> row.filled() > 0).toList();
  }

  private boolean fitsItsHeader() {
    return header()
        .filter(
            row ->
                row.cells().size() > 1
                    && row.mayBeNames()
                    && 2 * rowsAsWideAs(row.cells().size()) > rows.size())
        .isPresent();
  }

  private long rowsAsWideAs(int width) {
    return rows.stream().filter(row -> row.cells().size() == width).count();
  }

  private boolean splitsFirstLine() {
    return !rows.isEmpty() && rows.get(0).cells().size() > 1;
  }

  private int usualWidth() {
    return rows.stream()
        .map(row -> row.cells().size())
        .max(Comparator.comparingLong(this::rowsAsWideAs).thenComparing(width -> width))
        .orElse(0);
  }

  private static CsvLayout of(byte[] head, char delimiter) {
    CsvRowParser parser = new CsvRowParser(Dialect.csv(delimiter, List.of(), 0));
    List<Row> rows = new ArrayList<>();
    for (Frame frame : new LineFramer(Format.CSV, delimiter).firstFrames(head)) {
      try {
        rows.add(new Row(frame.line(), parser.cells(frame.textIn(head), frame.kind())));
      } catch (NoRecordException e) {
        rows.add(new Row(frame.line(), List.of(frame.textIn(head).toString())));
      }
    }
    return new CsvLayout(delimiter, rows);
  }
}
