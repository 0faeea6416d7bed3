package io.shardline.spans;

import io.shardline.primitives.Slice;
import io.shardline.schema.ColumnType;
import io.shardline.schema.Numbers;
import io.shardline.schema.Spelling;
import java.util.stream.Stream;

/**
 * An attribute of a span, a resource or an event, which Jaeger calls a tag.
 *
 * @param value a String, Long, Double or Boolean; an array is its JSON text
 */
public record Attribute(String key, Object value) {
  /**
   * For a value in {@code __extra__}, whose type is not stored. It is a number or a boolean only if
   * that prints as the same text, so {@code 007} and {@code 1.10} stay text.
   */
  static Object typed(String text) {
    Slice bytes = Slice.of(text);
    return Stream.of(ColumnType.BIGINT, ColumnType.BOOLEAN, ColumnType.DOUBLE)
        .flatMap(type -> Stream.ofNullable(type.fit(bytes, Spelling.UNTYPED)))
        .filter(value -> Numbers.textOf(value).equals(text))
        .findFirst()
        .orElse(text);
  }

  public String text() {
    return Numbers.textOf(value);
  }

  boolean is(String otherKey, String otherText) {
    return key.equals(otherKey) && text().equals(otherText);
  }
}
