package io.shardline.http;

import io.shardline.storage.IoFailures;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import org.eclipse.jetty.util.IO;
import org.jspecify.annotations.Nullable;

/**
 * A body that waits for its client, or for the rest of itself. A small one is in memory, and a
 * large one in a temporary file without a name, which not even a killed process leaves behind. A
 * lack of room, also on the disk, is a retryable {@link HttpFailure}.
 */
final class Spool extends OutputStream {
  static final int MOST_IN_MEMORY = Request.MOST_BODY_BYTES;

  /** The JDK keeps a native buffer of the size of each thread's largest read or write. */
  private static final int MOST_AT_ONCE = 1 << 16;

  private final ByteBudget.Claim memory;
  private final ByteBudget.Claim disk;
  private byte[] bytes = new byte[0];
  private @Nullable FileChannel file;
  private long size;

  Spool(Capacity capacity) {
    this.memory = capacity.transit().claim();
    this.disk = capacity.spools().claim();
  }

  synchronized long size() {
    return size;
  }

  @Override
  public void write(int value) {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] source, int offset, int length) {
    write(ByteBuffer.wrap(source, offset, length));
  }

  synchronized void write(ByteBuffer source) {
    int length = source.remaining();
    if (file == null && size + length <= MOST_IN_MEMORY) {
      growTo((int) size + length);
      source.get(bytes, (int) size, length);
    } else {
      try {
        FileChannel target = file == null ? spill() : file;
        disk.take(length);
        append(source, target);
      } catch (IOException e) {
        throw failure(e);
      }
    }
    size += length;
  }

  /** Fills what remains of the buffer with the bytes from this position. */
  synchronized void read(long position, ByteBuffer target) {
    if (file == null) {
      target.put(bytes, (int) position, target.remaining());
      return;
    }
    try {
      for (long at = position; target.hasRemaining(); ) {
        int read = file.read(nextPart(target), at);
        if (read < 0) {
          throw new EOFException();
        }
        target.position(target.position() + read);
        at += read;
      }
    } catch (IOException e) {
      throw failure(e);
    }
  }

  byte[] toArray() {
    byte[] all = new byte[Math.toIntExact(size())];
    read(0, ByteBuffer.wrap(all));
    return all;
  }

  void startWaiting(Runnable evict) {
    memory.startWaiting(evict);
    disk.startWaiting(evict);
  }

  void stopWaiting() {
    memory.stopWaiting();
    disk.stopWaiting();
  }

  /** This is not {@link #close}, which a writer that wraps the spool calls before it is read. */
  synchronized void discard() {
    memory.close();
    disk.close();
    bytes = new byte[0];
    IO.close(file);
  }

  private void growTo(int needed) {
    if (needed > bytes.length) {
      int length = Math.min(MOST_IN_MEMORY, Math.max(needed, 2 * bytes.length));
      memory.take(length - bytes.length);
      bytes = Arrays.copyOf(bytes, length);
    }
  }

  private FileChannel spill() throws IOException {
    disk.take(size);
    FileChannel opened =
        FileChannel.open(
            Files.createTempFile("shardline-body-", null),
            StandardOpenOption.READ,
            StandardOpenOption.WRITE,
            StandardOpenOption.DELETE_ON_CLOSE);
    file = opened;
    append(ByteBuffer.wrap(bytes, 0, (int) size), opened);
    bytes = new byte[0];
    memory.close();
    return opened;
  }

  private static void append(ByteBuffer source, FileChannel target) throws IOException {
    while (source.hasRemaining()) {
      source.position(source.position() + target.write(nextPart(source)));
    }
  }

  private static ByteBuffer nextPart(ByteBuffer buffer) {
    return buffer.slice(buffer.position(), Math.min(buffer.remaining(), MOST_AT_ONCE));
  }

  private static HttpFailure failure(IOException cause) {
    return HttpFailure.unavailable(
        String.valueOf(
            IoFailures.of("keep a large body in", System.getProperty("java.io.tmpdir"), cause)
                .getMessage()));
  }
}
