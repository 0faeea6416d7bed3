package io.shardline.primitives;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A range of a byte array, usually UTF-8 text, ordered by its unsigned bytes. It is a view: copy it
 * to keep it beyond the next change of the array.
 */
public final class Slice implements Comparable<Slice> {
  public static final Slice EMPTY = of("");

  private final byte[] array;
  private final int offset;
  private final int length;

  public Slice(byte[] array, int offset, int length) {
    this.array = array;
    this.offset = offset;
    this.length = length;
  }

  public static Slice of(String text) {
    return of(text.getBytes(UTF_8));
  }

  public static Slice of(byte[] bytes) {
    return new Slice(bytes, 0, bytes.length);
  }

  /** A view of what remains in a buffer on the heap. */
  public static Slice of(ByteBuffer buffer) {
    return new Slice(buffer.array(), buffer.arrayOffset() + buffer.position(), buffer.remaining());
  }

  public byte[] array() {
    return array;
  }

  public int offset() {
    return offset;
  }

  public int length() {
    return length;
  }

  public byte byteAt(int index) {
    return array[offset + index];
  }

  public Slice slice(int start, int sliceLength) {
    return new Slice(array, offset + start, sliceLength);
  }

  /** A view of the same bytes. */
  public ByteBuffer toByteBuffer() {
    return ByteBuffer.wrap(array, offset, length);
  }

  public Slice copy() {
    return prefix(length);
  }

  /** A copy of at most so many bytes, which may end inside a character. */
  public Slice prefix(int maxLength) {
    return of(Arrays.copyOfRange(array, offset, offset + Math.min(length, maxLength)));
  }

  /** The index of the first byte at or after {@code from} that is no decimal digit. */
  public int skipDigits(int from) {
    int index = from;
    while (index < length && byteAt(index) >= '0' && byteAt(index) <= '9') {
      index++;
    }
    return index;
  }

  public boolean hasAt(int index, Slice expected) {
    return expected.length <= length - index
        && Bytes.equal(array, offset + index, expected.array, expected.offset, expected.length);
  }

  public boolean hasAt(int index, char expected) {
    return index < length && byteAt(index) == expected;
  }

  @Override
  public int compareTo(Slice other) {
    return Arrays.compareUnsigned(
        array, offset, offset + length, other.array, other.offset, other.offset + other.length);
  }

  @Override
  public boolean equals(@Nullable Object object) {
    return object instanceof Slice other && length == other.length && hasAt(0, other);
  }

  @Override
  public int hashCode() {
    return (int) Hashes.of(array, offset, length, 0);
  }

  @Override
  public String toString() {
    return new String(array, offset, length, UTF_8);
  }
}
