package io.shardline.iceberg;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.shardline.manifest.KeyBounds;
import io.shardline.primitives.LongRange;
import io.shardline.primitives.Slice;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Bounds of a file's values by field id, in Iceberg's binary form. They may be too wide, never too
 * narrow. Those of numbers are exact, because engines answer MIN and MAX from them.
 */
final class ColumnBounds {
  private final Map<Integer, ByteBuffer> lower = new TreeMap<>();
  private final Map<Integer, ByteBuffer> upper = new TreeMap<>();

  void add(int field, LongRange range) {
    lower.put(field, bytesOf(range.min()));
    upper.put(field, bytesOf(range.max()));
  }

  /** An entry's bounds are cut at a byte, and Iceberg's must be whole characters. */
  void add(int field, KeyBounds bounds) {
    lower.put(field, UTF_8.encode(wholeCharacters(bounds.min())));
    String max = wholeCharacters(bounds.max());
    boolean exact = !bounds.maxMayBeCut() && Slice.of(max).equals(bounds.max());
    (exact ? Optional.of(max) : aboveAllThatStartWith(max))
        .ifPresent(bound -> upper.put(field, UTF_8.encode(bound)));
  }

  Map<Integer, ByteBuffer> lower() {
    return lower;
  }

  Map<Integer, ByteBuffer> upper() {
    return upper;
  }

  private static ByteBuffer bytesOf(long value) {
    return ByteBuffer.allocate(Long.BYTES).order(ByteOrder.LITTLE_ENDIAN).putLong(0, value);
  }

  /** The longest prefix that is valid UTF-8. */
  private static String wholeCharacters(Slice text) {
    CharBuffer characters = CharBuffer.allocate(text.length());
    UTF_8.newDecoder().decode(text.toByteBuffer(), characters, true);
    return characters.flip().toString();
  }

  /** Raises the last character that can be raised, and drops those after it. */
  private static Optional<String> aboveAllThatStartWith(String prefix) {
    int[] points = prefix.codePoints().toArray();
    for (int last = points.length - 1; last >= 0; last--) {
      if (points[last] < Character.MAX_CODE_POINT) {
        int next = points[last] + 1;
        points[last] = next == Character.MIN_SURROGATE ? Character.MAX_SURROGATE + 1 : next;
        return Optional.of(new String(points, 0, last + 1));
      }
    }
    return Optional.empty();
  }
}
