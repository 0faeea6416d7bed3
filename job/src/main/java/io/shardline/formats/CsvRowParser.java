package io.shardline.formats;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import io.shardline.row.NoRecordException;
import io.shardline.row.RawRecord;
import io.shardline.row.Spelling;
import io.shardline.row.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Reads one CSV row under a header. An empty cell is null, and a cell without a name is called
 * after its position.
 */
final class CsvRowParser extends RecordParser {
  private final CsvReader.CsvReaderBuilder csv;
  private final List<String> header;
  private final List<String> names = new ArrayList<>();

  CsvRowParser(char delimiter, List<String> header) {
    this.csv = CsvReader.builder().fieldSeparator(delimiter);
    this.header = header;
  }

  List<String> cells(Text row) throws NoRecordException {
    try {
      return csv.ofSingleCsvRecord(row.toString()).getFields();
    } catch (CsvParseException e) {
      throw new NoRecordException(
          "the row is not valid CSV: " + Objects.requireNonNullElse(e.getCause(), e).getMessage());
    }
  }

  @Override
  boolean parseValid(Text row, boolean unterminated, RawRecord record) throws NoRecordException {
    List<String> cells = cells(row);
    if (cells.equals(header) || cells.stream().allMatch(String::isBlank)) {
      return false;
    }
    if (unterminated && cells.size() < header.size()) {
      throw new NoRecordException(
          "the input ends after " + cells.size() + " of the row's " + header.size() + " cells");
    }
    for (int index = 0; index < Math.max(cells.size(), header.size()); index++) {
      if (index < cells.size() && !cells.get(index).isEmpty()) {
        record.add(nameOf(index), Spelling.UNTYPED, Text.of(cells.get(index)));
      } else if (hasName(index)) {
        record.addNull(nameOf(index));
      }
    }
    return true;
  }

  private boolean hasName(int index) {
    return index < header.size() && !header.get(index).isBlank();
  }

  private String nameOf(int index) {
    while (names.size() <= index) {
      names.add(
          hasName(names.size())
              ? header.get(names.size()).strip()
              : "column_" + (names.size() + 1));
    }
    return names.get(index);
  }
}
