package io.shardline.connector;

import io.shardline.parquet.FileRows;
import io.shardline.row.FieldNames;
import io.shardline.row.Micros;
import io.shardline.row.Schema;
import io.shardline.row.Text;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.table.data.GenericMapData;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.data.TimestampData;
import org.jspecify.annotations.Nullable;

/** Makes Flink rows of the projected fields, and so reads no other column. */
final class RowConverter {
  private interface Getter {
    @Nullable Object get(FileRows row);
  }

  private final Getter[] getters;

  RowConverter(Schema schema, List<String> fields) {
    this.getters = fields.stream().map(field -> getter(schema, field)).toArray(Getter[]::new);
  }

  RowData convert(FileRows row) {
    GenericRowData converted = new GenericRowData(getters.length);
    for (int field = 0; field < getters.length; field++) {
      converted.setField(field, getters[field].get(row));
    }
    return converted;
  }

  private static Getter getter(Schema schema, String field) {
    if (field.equals(FieldNames.TIME)) {
      return row -> TimestampData.fromInstant(Micros.toInstant(row.time()));
    } else if (field.equals(FieldNames.EXTRA)) {
      return row -> map(row.extra());
    }
    int column = schema.indexOf(field);
    return row -> {
      Object value = row.value(column);
      return value instanceof Text text
          ? StringData.fromBytes(text.array(), text.offset(), text.length())
          : value;
    };
  }

  private static @Nullable GenericMapData map(Map<String, String> extra) {
    if (extra.isEmpty()) {
      return null;
    }
    Map<StringData, StringData> entries = new LinkedHashMap<>();
    extra.forEach(
        (name, value) -> entries.put(StringData.fromString(name), StringData.fromString(value)));
    return new GenericMapData(entries);
  }
}
