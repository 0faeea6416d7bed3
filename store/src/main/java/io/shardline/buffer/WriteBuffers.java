package io.shardline.buffer;

import io.shardline.definition.Definition;
import io.shardline.manifest.WrittenFile;
import io.shardline.routing.BufferKey;
import io.shardline.routing.Packet;
import io.shardline.storage.Storage;
import io.shardline.store.FileNames;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Buffers packets within a memory budget, and turns them into files.
 *
 * <p>When two thirds of the budget are used, the fullest partition is written on a thread of its
 * own. Doing that on the caller's would stall the routers, and with them every other writer. The
 * methods are for one thread, on which the files are also handed over.
 */
public final class WriteBuffers implements AutoCloseable {
  private record Writing(SortBuffer buffer, Future<WrittenFile> file) {}

  private final Storage storage;
  private final LongFunction<Definition> definitions;
  private final FileNames names;
  private final long budget;
  private final Consumer<WrittenFile> out;
  private final Map<BufferKey, SortBuffer> buffers = new HashMap<>();
  private final WorkerThread thread = new WorkerThread("shardline-file-writer");
  private final SlabPool slabs = new SlabPool();
  private @Nullable Writing writing;
  private long bufferedMemory;

  /** The function returns a definition of at least the version that it is given. */
  public WriteBuffers(
      Storage storage,
      LongFunction<Definition> definitions,
      FileNames names,
      long budget,
      Consumer<WrittenFile> out) {
    this.storage = storage;
    this.definitions = definitions;
    this.names = names;
    this.budget = budget;
    this.out = out;
  }

  /** Buffers a packet's rows, and numbers them within their shard from {@code firstNumber} on. */
  public void add(Packet packet, long firstNumber) throws InterruptedException {
    SortBuffer buffer =
        buffers.computeIfAbsent(
            packet.bufferKey(),
            bufferKey -> new SortBuffer(bufferKey, definitions.apply(packet.version())));
    bufferedMemory -= buffer.memory();
    buffer.add(packet, firstNumber, slabs);
    bufferedMemory += buffer.memory();
    if (writing != null
        && (writing.file().isDone() || writing.buffer().memory() + bufferedMemory > budget)) {
      finishWriting();
    }
    if (writing == null && bufferedMemory > budget / 3 * 2) {
      startWriting();
    }
  }

  /** Writes all that is buffered. */
  public void flush() throws InterruptedException {
    finishWriting();
    while (!buffers.isEmpty()) {
      startWriting();
      finishWriting();
    }
  }

  /** Drops what is buffered, and waits until no file is being written. */
  @Override
  public void close() {
    buffers.clear();
    thread.interruptAndAwaitEnd();
  }

  private void startWriting() {
    SortBuffer buffer =
        Collections.max(buffers.values(), Comparator.comparingLong(SortBuffer::memory));
    buffers.remove(buffer.bufferKey());
    bufferedMemory -= buffer.memory();
    String path = names.nextDataFile(buffer.bufferKey().partition().shard());
    writing = new Writing(buffer, thread.submit(() -> buffer.write(storage, path)));
  }

  private void finishWriting() throws InterruptedException {
    if (writing == null) {
      return;
    }
    try {
      out.accept(writing.file().get());
    } catch (ExecutionException e) {
      throw new IllegalStateException("A data file could not be written", e.getCause());
    }
    writing.buffer().release(slabs);
    writing = null;
  }
}
