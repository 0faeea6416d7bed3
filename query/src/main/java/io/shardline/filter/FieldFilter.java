package io.shardline.filter;

import io.shardline.field.Field;
import io.shardline.field.Selections;
import io.shardline.parquet.reader.DataFileReader;
import io.shardline.parquet.reader.PageBatch;
import io.shardline.schema.Column;
import io.shardline.vector.ColumnVector;
import io.shardline.vector.FixedWidthVector;
import io.shardline.vector.TextVector;
import java.util.BitSet;

/** Tests a field's value wherever it is stored: in its column, or else in {@code __extra__}. */
public record FieldFilter(Field field, ValueTest test) implements BatchFilter {
  @Override
  public BitSet candidates(DataFileReader file) {
    Column column = field.column();
    if (!field.isIndexedIn(file)) {
      return file.search().all();
    }
    return column == null ? new BitSet() : test.candidates(file.search(), column);
  }

  @Override
  public void narrow(PageBatch batch, BitSet selected) {
    BitSet inExtra = field.rowsToSeekInExtra(batch, selected);
    if (!inExtra.isEmpty()) {
      Selections.keepByEntries(
          inExtra, batch.extra(), field.entriesIn(batch.extra(), inExtra), test::acceptsText);
    }
    ColumnVector values = field.vectorIn(batch);
    if (values instanceof TextVector texts) {
      Selections.keepTexts(selected, texts, test::acceptsText);
    } else if (values instanceof FixedWidthVector fixed) {
      Selections.keep(
          selected,
          row -> !fixed.isNull(row) && test.acceptsBits(fixed.type(), fixed.getLong(row)));
    } else {
      selected.clear();
    }
    selected.or(inExtra);
  }
}
