package io.shardline.row;

/** Binary rows, end to end. The array is never changed once it is in here. */
public final class Rows {
  private final byte[] bytes;
  private final int count;

  public Rows(byte[] bytes, int count) {
    this.bytes = bytes;
    this.count = count;
  }

  public byte[] bytes() {
    return bytes;
  }

  public int count() {
    return count;
  }
}
