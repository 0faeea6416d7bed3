package io.shardline.inputs;

import io.shardline.primitives.Bytes;
import io.shardline.storage.IoFailures;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.apache.flink.util.function.SupplierWithException;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of a live pipe, read by a thread of its own so that a silent writer blocks no task. It
 * holds only a few, and a writer that is faster than the job has to wait.
 */
final class Pipe {
  private static final int BLOCK_BYTES = 1 << 16;
  private static final int MOST_HELD_BYTES = 1 << 20;

  private final String source;
  private final Bytes held = new Bytes(BLOCK_BYTES);
  private boolean ended;
  private @Nullable IOException failure;

  private Pipe(String source) {
    this.source = source;
  }

  /** Opens it in the background too, because a named pipe blocks until it has a writer. */
  static Pipe start(String source, SupplierWithException<InputStream, IOException> opener) {
    Pipe pipe = new Pipe(source);
    Thread reader = new Thread(() -> pipe.readAll(opener), "shardline-pipe");
    reader.setDaemon(true);
    reader.start();
    return pipe;
  }

  String source() {
    return source;
  }

  /** Ends it here, although its writer may go on. What has been read can still be taken. */
  synchronized void end() {
    ended = true;
    notifyAll();
  }

  /** Appends what has arrived, and returns whether more may follow. */
  synchronized boolean drainTo(Bytes out) {
    if (failure != null) {
      throw IoFailures.of("read", source, failure);
    }
    out.add(held.view());
    held.clear();
    notifyAll();
    return !ended;
  }

  /** Returns when there is something to take, or the pipe has ended, or the time is over. */
  synchronized void await(Duration longest) throws InterruptedException {
    long deadline = System.nanoTime() + longest.toNanos();
    while (held.size() == 0 && !ended && deadline - System.nanoTime() > 0) {
      TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
    }
  }

  private void readAll(SupplierWithException<InputStream, IOException> opener) {
    byte[] block = new byte[BLOCK_BYTES];
    try (InputStream in = opener.get()) {
      int count = in.read(block);
      while (count >= 0 && hold(block, count)) {
        count = in.read(block);
      }
    } catch (IOException e) {
      fail(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      end();
    }
  }

  /** Waits for room for the next block, and returns whether that is wanted. */
  private synchronized boolean hold(byte[] block, int count) throws InterruptedException {
    held.add(block, 0, count);
    notifyAll();
    while (held.size() >= MOST_HELD_BYTES && !ended) {
      wait();
    }
    return !ended;
  }

  private synchronized void fail(IOException cause) {
    failure = cause;
  }
}
