package io.shardline.parquet;

import io.shardline.metadata.Definition;
import io.shardline.metadata.WrittenFile;
import io.shardline.row.Bin;
import io.shardline.row.Packet;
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
 * <p>When two thirds of the budget are used, the fullest lane is written on a thread of its own.
 * Doing that on the caller's would stall the routers, and with them every other writer. The methods
 * are for one thread, on which the files are also handed over.
 */
public final class LaneBuffers implements AutoCloseable {
  private record Writing(LaneRun run, Future<WrittenFile> file) {}

  private final Storage storage;
  private final LongFunction<Definition> definitions;
  private final FileNames names;
  private final long budget;
  private final Consumer<WrittenFile> out;
  private final Map<Bin, LaneRun> runs = new HashMap<>();
  private final WorkerThread thread = new WorkerThread("shardline-file-writer");
  private final Slabs slabs = new Slabs();
  private @Nullable Writing writing;
  private long bufferedMemory;

  /** The definitions are asked for one of at least the version that a packet names. */
  public LaneBuffers(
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

  /** Takes rows whose numbers within their shard count up from the given one. */
  public void add(Packet packet, long firstNumber) throws InterruptedException {
    LaneRun run =
        runs.computeIfAbsent(
            packet.bin(), bin -> new LaneRun(bin, definitions.apply(packet.version())));
    bufferedMemory -= run.memory();
    run.add(packet, firstNumber, slabs);
    bufferedMemory += run.memory();
    if (writing != null
        && (writing.file().isDone() || writing.run().memory() + bufferedMemory > budget)) {
      finishWriting();
    }
    if (writing == null && bufferedMemory > budget / 3 * 2) {
      startWriting();
    }
  }

  /** Writes all that is buffered. */
  public void flush() throws InterruptedException {
    finishWriting();
    while (!runs.isEmpty()) {
      startWriting();
      finishWriting();
    }
  }

  /** Drops what is buffered, and waits until no file is being written. */
  @Override
  public void close() {
    runs.clear();
    thread.interruptAndAwaitEnd();
  }

  private void startWriting() {
    LaneRun run = Collections.max(runs.values(), Comparator.comparingLong(LaneRun::memory));
    runs.remove(run.bin());
    bufferedMemory -= run.memory();
    String path = names.nextDataFile(run.bin().lane().shard());
    writing = new Writing(run, thread.submit(() -> run.write(storage, path)));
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
    writing.run().release(slabs);
    writing = null;
  }
}
