package io.shardline.filter;

import io.shardline.deadline.Deadline;
import io.shardline.field.Field;
import io.shardline.field.Selections;
import io.shardline.log.Cursor;
import io.shardline.parquet.reader.DataFileReader;
import io.shardline.parquet.reader.PageBatch;
import io.shardline.predicate.Condition;
import io.shardline.primitives.LongRange;
import io.shardline.schema.ColumnType;
import io.shardline.schema.FieldNames;
import io.shardline.schema.Schema;
import io.shardline.vector.FixedWidthVector;
import io.shardline.vector.TextVector;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;

/** The filter of each kind of condition. */
final class Filters {
  private final Schema schema;
  private final Deadline deadline;

  Filters(Schema schema, Deadline deadline) {
    this.schema = schema;
    this.deadline = deadline;
  }

  BatchFilter bind(Condition condition) {
    if (condition instanceof Condition.And and) {
      // A search of all text reads the most columns, so it gets only the rows that the others
      // leave.
      return new AllOf(
          and.parts().stream()
              .sorted(Comparator.comparing(Condition::readsAllText))
              .map(this::bind)
              .toList(),
          deadline);
    } else if (condition instanceof Condition.Or or) {
      return new AnyOf(or.parts().stream().map(this::bind).toList(), deadline);
    } else if (condition instanceof Condition.Not not) {
      return new Opposite(bind(not.leaf()));
    } else if (condition instanceof Condition.In in) {
      Field field = new Field(in.field(), schema);
      return new FieldFilter(field, new OneOf(in.texts(), field.column()));
    } else if (condition instanceof Condition.Like like) {
      return new FieldFilter(
          new Field(like.field(), schema), new TextPattern(Wildcard.whole(like.parts())));
    } else if (condition instanceof Condition.Compare compare) {
      return new FieldFilter(
          new Field(compare.field(), schema),
          new NumberBound(compare.comparison(), compare.number()));
    } else if (condition instanceof Condition.Contains contains) {
      return new AnyText(schema, Wildcard.anywhere(contains.parts()));
    } else if (condition instanceof Condition.IsNull isNull) {
      return new NullColumn(schema.indexOf(isNull.field()));
    } else if (condition instanceof Condition.During during) {
      return new InTime(during.times());
    } else if (condition instanceof Condition.Unread unread) {
      return new FromCursor(unread.cursor());
    } else if (condition instanceof Condition.Beyond beyond) {
      return new BeyondRow(beyond);
    } else if (condition instanceof Condition.CommittedFrom from) {
      return new FromCommit(from.commit());
    }
    return new AllOf(List.of(), deadline);
  }

  private record AllOf(List<BatchFilter> parts, Deadline deadline) implements BatchFilter {
    @Override
    public BitSet candidates(DataFileReader file) {
      BitSet rows = parts.isEmpty() ? file.search().all() : parts.get(0).candidates(file);
      for (int part = 1; part < parts.size() && !rows.isEmpty(); part++) {
        deadline.check();
        rows.and(parts.get(part).candidates(file));
      }
      return rows;
    }

    @Override
    public void narrow(PageBatch batch, BitSet selected) {
      for (int part = 0; part < parts.size() && !selected.isEmpty(); part++) {
        deadline.check();
        parts.get(part).narrow(batch, selected);
      }
    }
  }

  record AnyOf(List<BatchFilter> parts, Deadline deadline) implements BatchFilter {
    @Override
    public BitSet candidates(DataFileReader file) {
      BitSet rows = new BitSet();
      for (BatchFilter part : parts) {
        deadline.check();
        rows.or(part.candidates(file));
      }
      return rows;
    }

    @Override
    public void narrow(PageBatch batch, BitSet selected) {
      BitSet unmatched = (BitSet) selected.clone();
      for (int part = 0; part < parts.size() && !unmatched.isEmpty(); part++) {
        BitSet matched = (BitSet) unmatched.clone();
        deadline.check();
        parts.get(part).narrow(batch, matched);
        unmatched.andNot(matched);
      }
      selected.andNot(unmatched);
    }
  }

  private record Opposite(BatchFilter filter) implements BatchFilter {
    @Override
    public void narrow(PageBatch batch, BitSet selected) {
      BitSet matched = (BitSet) selected.clone();
      filter.narrow(batch, matched);
      selected.andNot(matched);
    }
  }

  private record AnyText(Schema schema, Wildcard wildcard) implements BatchFilter {
    @Override
    public void narrow(PageBatch batch, BitSet selected) {
      BitSet unmatched = (BitSet) selected.clone();
      for (int column = Schema.SOURCE + 1;
          column < schema.size() && !unmatched.isEmpty();
          column++) {
        if (schema.column(column).type() == ColumnType.STRING) {
          BitSet matched = (BitSet) unmatched.clone();
          Selections.keepTexts(matched, (TextVector) batch.column(column), wildcard);
          unmatched.andNot(matched);
        }
      }
      if (!unmatched.isEmpty()) {
        BitSet matched = (BitSet) unmatched.clone();
        Selections.keepByEntries(
            matched, batch.extra(), Selections.entriesOf(matched, batch.extra()), wildcard);
        unmatched.andNot(matched);
      }
      selected.andNot(unmatched);
    }
  }

  private record BeyondRow(Condition.Beyond place) implements BatchFilter {
    @Override
    public void narrow(PageBatch batch, BitSet selected) {
      int byShard = Integer.compare(batch.file().partition().shard(), place.shard());
      Selections.keep(
          selected,
          row -> {
            int order =
                byShard != 0 ? byShard : Long.compare(batch.offsets().getLong(row), place.offset());
            return place.greater() ? order > 0 : order < 0;
          });
    }
  }

  private record NullColumn(int column) implements BatchFilter {

    @Override
    public void narrow(PageBatch batch, BitSet selected) {
      if (column != FieldNames.ABSENT) {
        Selections.keep(selected, batch.column(column)::isNull);
      }
    }
  }

  private record InTime(LongRange times) implements BatchFilter {
    @Override
    public BitSet candidates(DataFileReader file) {
      return file.search().mayBeIn(times);
    }

    @Override
    public void narrow(PageBatch batch, BitSet selected) {
      LongRange ofFile = batch.file().contents().times();
      if (!times.overlaps(ofFile)) {
        selected.clear();
      } else if (!times.span(ofFile).equals(times)) {
        FixedWidthVector values = batch.times();
        Selections.keep(selected, row -> times.contains(values.getLong(row)));
      }
    }
  }

  private record FromCursor(Cursor cursor) implements BatchFilter {
    @Override
    public BitSet candidates(DataFileReader file) {
      int shard = file.file().partition().shard();
      return cursor.covers(shard)
          ? file.mayHaveOffsets(new LongRange(cursor.offsetIn(shard), Long.MAX_VALUE))
          : new BitSet();
    }

    @Override
    public void narrow(PageBatch batch, BitSet selected) {
      int shard = batch.file().partition().shard();
      long first = cursor.offsetIn(shard);
      if (!cursor.covers(shard)) {
        selected.clear();
      } else if (batch.file().offsets().min() < first) {
        Selections.keep(selected, row -> batch.offsets().getLong(row) >= first);
      }
    }
  }

  private record FromCommit(long commit) implements BatchFilter {

    @Override
    public void narrow(PageBatch batch, BitSet selected) {
      if (batch.file().commits().min() < commit) {
        Selections.keep(selected, row -> batch.commit(row) >= commit);
      }
    }
  }
}
