package io.shardline.formats;

/** Tests on eight bytes at a time. */
final class Words {
  private static final long ONES = 0x0101010101010101L;
  private static final long HIGH_BITS = 0x8080808080808080L;

  private Words() {}

  static boolean hasByteBelow(long word, int bound) {
    return ((word - ONES * bound) & ~word & HIGH_BITS) != 0;
  }

  static boolean hasByte(long word, char value) {
    return hasByteBelow(word ^ (ONES * value), 1);
  }

  static boolean isAscii(long word) {
    return (word & HIGH_BITS) == 0;
  }
}
