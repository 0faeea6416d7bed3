package io.shardline.layout;

import io.shardline.failure.RefusedException;
import java.io.Serializable;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HexFormat;
import java.util.Optional;

/** A point of the MD5 space: an unsigned number of 128 bits. */
public record HashKey(long high, long low) implements Comparable<HashKey>, Serializable {
  public static final int BYTES = 16;
  public static final HashKey FIRST = new HashKey(0, 0);
  public static final HashKey LAST = new HashKey(-1, -1);

  private static final int DIGITS = 2 * BYTES;
  private static final VarHandle LONG =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

  /** Reads 1 to 32 hex digits in either case as a prefix, padded with zeros on the right. */
  public static Optional<HashKey> tryParse(String prefix) {
    if (prefix.isEmpty()
        || prefix.length() > DIGITS
        || !prefix.chars().allMatch(HexFormat::isHexDigit)) {
      return Optional.empty();
    }
    return Optional.of(
        of(HexFormat.of().parseHex(prefix + "0".repeat(DIGITS - prefix.length())), 0));
  }

  public static HashKey parse(String prefix) {
    return tryParse(prefix)
        .orElseThrow(
            () ->
                new RefusedException(
                    "'" + prefix + "' is not a hash key; give 1 to 32 hex digits."));
  }

  public static HashKey of(byte[] bytes, int offset) {
    return new HashKey((long) LONG.get(bytes, offset), (long) LONG.get(bytes, offset + Long.BYTES));
  }

  static HashKey of(BigInteger value) {
    return new HashKey(value.shiftRight(Long.SIZE).longValue(), value.longValue());
  }

  public byte[] toBytes() {
    return ByteBuffer.allocate(BYTES).putLong(high).putLong(low).array();
  }

  BigInteger toBigInteger() {
    return new BigInteger(1, toBytes());
  }

  @Override
  public int compareTo(HashKey other) {
    int byHigh = Long.compareUnsigned(high, other.high);
    return byHigh != 0 ? byHigh : Long.compareUnsigned(low, other.low);
  }

  @Override
  public String toString() {
    return HexFormat.of().formatHex(toBytes());
  }
}
