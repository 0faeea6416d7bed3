package io.shardline.records;

import io.shardline.schema.Column;
import io.shardline.schema.Schema;
import io.shardline.schema.Spelling;
import java.util.List;

/**
 * Samples the fields that a running job meets and has no column for. A field that has only been
 * null is left for later, because nothing tells its type yet. Not thread-safe.
 */
public final class NewFields {
  private final RowRules rules;
  private final RawRecord unplaced = new RawRecord();
  private final Sample sample;

  public NewFields(RowRules rules) {
    this.rules = rules;
    this.sample = new Sample(rules.time());
  }

  /** Samples some of a record's fields, by their positions. */
  public void add(RawRecord record, List<Integer> fields) {
    unplaced.clear();
    for (int field : fields) {
      if (record.spelling(field) != Spelling.NULL) {
        unplaced.add(record.name(field), record, field);
      }
    }
    if (unplaced.size() > 0) {
      sample.add(unplaced);
    }
  }

  public boolean isEmpty() {
    return sample.isEmpty();
  }

  /** Columns for those that the schema still lacks, as far as it has room. */
  public List<Column> columnsFor(Schema schema, List<String> keyFields) {
    return sample.inferColumns(schema, rules.textFields(keyFields));
  }
}
