package io.shardline.inputs;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/**
 * Notices that an open file was emptied and written anew, even if it has grown past the place that
 * was read to.
 */
final class LastBytes {
  private static final int LENGTH = 256;

  private final FileChannel channel;
  private ByteBuffer last = ByteBuffer.allocate(0);
  private long end;

  LastBytes(FileChannel channel) {
    this.channel = channel;
  }

  /** After a read: whether it went on from the bytes that the read before it ended in. */
  boolean stillThere() throws IOException {
    long position = channel.position();
    ByteBuffer next = before(position);
    // In this order, a file that is emptied between the two reads is noticed too.
    boolean same = before(end).equals(last) && next.remaining() == Math.min(LENGTH, position);
    last = next;
    end = position;
    return same;
  }

  private ByteBuffer before(long position) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate((int) Math.min(LENGTH, position));
    channel.read(bytes, position - bytes.capacity());
    return bytes.flip();
  }
}
