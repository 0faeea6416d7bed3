package io.shardline.records;

import io.shardline.primitives.Slice;
import io.shardline.row.RowWriter;
import io.shardline.schema.FieldNames;
import io.shardline.schema.Numbers;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Notes in {@code __extra__} that let a row be given back as it was sent. A field takes a column
 * whose name differs in case, a repeated one is numbered, and {@code 12.50} in a {@code DOUBLE}
 * column reads as {@code 12.5}. A note's name is a prefix and the name under which its field is
 * stored. Most rows need none.
 */
public final class AsSent {
  /** The note holds the field's name. */
  public static final String NAME = "__name__:";

  /** The note holds the field's text. */
  public static final String TEXT = "__text__:";

  private AsSent() {}

  /** Adds the notes that a field needs. The value is what its column holds, if any does. */
  static void note(
      RawRecord record, int field, Shape shape, @Nullable Object value, RowWriter out) {
    if (shape.mayBeRenamed(field)) {
      out.addExtra(Slice.of(NAME + shape.extraName(field)), Slice.of(record.name(field)));
    }
    if (value instanceof Double && !Slice.of(Numbers.textOf(value)).equals(record.value(field))) {
      out.addExtra(Slice.of(TEXT + shape.extraName(field)), record.value(field));
    }
  }

  /** The names and texts of a row's fields, with its notes applied and left out. */
  public static List<Map.Entry<String, String>> restore(Map<String, Object> fields) {
    Map<String, String> names = new HashMap<>();
    Map<String, String> texts = new HashMap<>();
    List<Map.Entry<String, String>> restored = new ArrayList<>(fields.size());
    fields.forEach(
        (name, value) -> {
          String noted =
              name.startsWith(NAME) ? storedAs(name.substring(NAME.length()), fields) : null;
          if (noted != null) {
            names.put(noted, Numbers.textOf(value));
          } else if (name.startsWith(TEXT) && fields.containsKey(name.substring(TEXT.length()))) {
            texts.put(name.substring(TEXT.length()), Numbers.textOf(value));
          } else {
            restored.add(Map.entry(name, Numbers.textOf(value)));
          }
        });
    if (!names.isEmpty() || !texts.isEmpty()) {
      restored.replaceAll(
          field ->
              Map.entry(
                  names.getOrDefault(field.getKey(), field.getKey()),
                  texts.getOrDefault(field.getKey(), field.getValue())));
    }
    return restored;
  }

  /** A column that was added since shows the field under its own spelling. */
  private static @Nullable String storedAs(String name, Map<String, Object> fields) {
    if (fields.containsKey(name)) {
      return name;
    }
    String loose = FieldNames.loose(name);
    return fields.keySet().stream()
        .filter(other -> FieldNames.loose(other).equals(loose))
        .findFirst()
        .orElse(null);
  }
}
