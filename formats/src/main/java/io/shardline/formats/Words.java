package io.shardline.formats;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.shardline.primitives.Bytes;
import io.shardline.primitives.Slice;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;

/**
 * Searches eight bytes at a time, as one long (SWAR). A match sets the top bit of its byte; the
 * bits after the first match may be wrong.
 */
final class Words {
  private static final long ONES = 0x0101010101010101L;
  private static final long HIGH_BITS = 0x8080808080808080L;

  private Words() {}

  static long bytesBelow(long word, int bound) {
    return (word - ONES * bound) & ~word & HIGH_BITS;
  }

  static long bytesEqualTo(long word, char value) {
    return bytesBelow(word ^ (ONES * value), 1);
  }

  static int firstOf(long flags) {
    return Long.numberOfTrailingZeros(flags) / Byte.SIZE;
  }

  /** The index of the first byte whose unsigned value is below a bound, or else the limit. */
  static int indexBelow(byte[] bytes, int from, int limit, int bound) {
    int index = from;
    for (int last = limit - Long.BYTES + 1; index < last; index += Long.BYTES) {
      long flags = bytesBelow(Bytes.longAt(bytes, index), bound);
      if (flags != 0) {
        return index + firstOf(flags);
      }
    }
    while (index < limit && (bytes[index] & 0xff) >= bound) {
      index++;
    }
    return index;
  }

  static boolean isUtf8(Slice text) {
    long allBits = 0;
    byte[] array = text.array();
    int lastWord = text.offset() + text.length() - Long.BYTES;
    if (text.length() < Long.BYTES) {
      allBits = Bytes.wordOf(array, text.offset(), text.length());
    } else {
      for (int index = text.offset(); index < lastWord; index += Long.BYTES) {
        allBits |= Bytes.longAt(array, index);
      }
      allBits |= Bytes.longAt(array, lastWord);
    }
    if ((allBits & HIGH_BITS) == 0) {
      return true;
    }
    ByteBuffer bytes = text.toByteBuffer();
    return !UTF_8.newDecoder().decode(bytes, CharBuffer.allocate(text.length()), true).isError();
  }
}
