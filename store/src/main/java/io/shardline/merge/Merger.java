package io.shardline.merge;

import io.shardline.definition.Definition;
import io.shardline.layout.Policy;
import io.shardline.lifecycle.SortedRun;
import io.shardline.log.Rewrite;
import io.shardline.manifest.CommitIndex;
import io.shardline.manifest.DataFile;
import io.shardline.manifest.SortedRunPart;
import io.shardline.manifest.WrittenFile;
import io.shardline.memory.MemoryBudget;
import io.shardline.memory.ProcessMemory;
import io.shardline.parquet.reader.DataFileReader;
import io.shardline.parquet.reader.DataFiles;
import io.shardline.primitives.LongRange;
import io.shardline.storage.IoFailures;
import io.shardline.storage.Storage;
import io.shardline.store.FileNames;
import io.shardline.vector.FixedWidthVector;
import io.shardline.vector.KeyedBatch;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Rewrites sorted runs as one, by a streaming merge: it holds a page of each run, one large record,
 * and one row group. The rows keep their offsets, commits and arrival times. Each merge waits until
 * the process's budget has its estimated memory.
 */
public final class Merger {
  /** The uncompressed size of a merged file. It is stored in about an eighth of that. */
  public static final long FILE_BYTES = 512L << 20;

  private static final long NO_LIMIT = Long.MAX_VALUE;

  /** Chooses the rows that stay, by their offsets or by their positions in their file. */
  private interface Keep {
    boolean test(long offset, int position);
  }

  /** What a merge must know from the footer of each input before it starts. */
  private record Survey(CommitIndex commits, long largestRowGroup) {}

  private final Storage storage;
  private final Definition definition;
  private final FileNames names;
  private final BooleanSupplier cancelled;
  private final DataFiles files;
  private final MemoryBudget budget;
  private final MergeMemory memory;

  /** Once it is cancelled, it fails with a {@link CancellationException}. */
  public Merger(
      Storage storage, Definition definition, FileNames names, BooleanSupplier cancelled) {
    this(storage, definition, names, cancelled, ProcessMemory.BUDGET);
  }

  public Merger(
      Storage storage,
      Definition definition,
      FileNames names,
      BooleanSupplier cancelled,
      MemoryBudget budget) {
    this.storage = storage;
    this.definition = definition;
    this.names = names;
    this.cancelled = cancelled;
    this.files = DataFiles.uncached(storage);
    this.budget = budget;
    this.memory = new MergeMemory(files, definition.schema());
  }

  /**
   * Merges sorted runs of one partition into one, with files of about so many uncompressed bytes.
   * It takes as many of the first candidates as fit in memory, and at least two.
   */
  public Rewrite merge(List<SortedRun> candidates, long fileBytes) {
    // Half of the budget is for reading, and the other half for writing.
    List<SortedRun> runs = memory.firstThatFit(candidates, budget.total() / 2);
    int rewrites = 1 + runs.stream().mapToInt(SortedRun::rewrites).max().orElseThrow();
    return rewrite(
        runs,
        commits -> (offset, position) -> true,
        fileBytes,
        (firstPath, part) -> new SortedRunPart(firstPath, part, rewrites));
  }

  /** Replaces a file, in its run, by one with only the rows that arrived at this time or later. */
  public Rewrite keepSince(long time, DataFile file) {
    return keep(
        file,
        commits -> {
          long least = commits.firstOffsetSince(time);
          return (offset, position) -> offset >= least;
        });
  }

  /** Replaces a file, in its run, by one without the rows at these positions. */
  public Rewrite without(BitSet positions, DataFile file) {
    if (positions.isEmpty()) {
      return Rewrite.NONE;
    }
    return positions.cardinality() == file.contents().rows()
        ? Rewrite.removing(List.of(file))
        : keep(file, commits -> (offset, position) -> !positions.get(position));
  }

  private Rewrite keep(DataFile file, Function<CommitIndex, Keep> keep) {
    return rewrite(
        List.of(new SortedRun(List.of(file))), keep, NO_LIMIT, (firstPath, part) -> file.runPart());
  }

  private Rewrite rewrite(
      List<SortedRun> runs,
      Function<CommitIndex, Keep> keep,
      long fileBytes,
      BiFunction<String, Integer, SortedRunPart> parts) {
    List<DataFile> inputs = runs.stream().flatMap(run -> run.files().stream()).toList();
    DataFile like = inputs.get(0);
    // Opened in one round of requests: on S3, a merge of small runs is mostly round trips.
    Deque<DataFileReader> firsts =
        new ArrayDeque<>(open(runs.stream().map(SortedRun::first).toList()));
    List<Survey> surveys =
        Stream.concat(
                firsts.stream(),
                runs.stream().flatMap(run -> laterFilesOf(run).stream()).map(this::open))
            .map(file -> new Survey(file.commitIndex(), file.largestRowGroup()))
            .toList();
    CommitIndex commits = CommitIndex.union(surveys.stream().map(Survey::commits).toList());
    long bytes =
        memory.toMerge(
            runs, surveys.stream().mapToLong(Survey::largestRowGroup).max().orElseThrow());
    List<SortedRunReader> readers = new ArrayList<>();
    budget.acquire(bytes, cancelled);
    try (SortedRunWriter writer =
        new SortedRunWriter(
            storage,
            () -> names.nextDataFile(like.partition().shard()),
            definition,
            like,
            commits,
            fileBytes)) {
      openReaders(runs, firsts, readers);
      copy(readers, keep.apply(commits), writer);
      List<WrittenFile> written = writer.finish();
      return new Rewrite(
          inputs,
          IntStream.range(0, written.size())
              .mapToObj(
                  part ->
                      entryOf(written.get(part), commits, parts.apply(written.get(0).path(), part)))
              .toList(),
          List.of());
    } catch (IOException e) {
      throw IoFailures.of("write to", storage.locate(""), e);
    } finally {
      budget.release(bytes);
      readers.forEach(SortedRunReader::close);
      firsts.forEach(DataFileReader::close);
    }
  }

  private void copy(List<SortedRunReader> readers, Keep keep, SortedRunWriter writer)
      throws IOException {
    Queue<SortedRunReader> waiting = new PriorityQueue<>();
    waiting.addAll(readers);
    SortedRunReader least = waiting.poll();
    while (least != null) {
      if (cancelled.getAsBoolean()) {
        throw new CancellationException();
      }
      int end = waiting.isEmpty() ? least.page().rows() : least.endBefore(waiting.element());
      append(keep, least, end, writer);
      if (least.moveTo(end)) {
        least.park();
        waiting.add(least);
      }
      least = waiting.poll();
    }
  }

  /** Appends those rows that stay, from the reader's current one up to another of its page. */
  private static void append(Keep keep, SortedRunReader reader, int to, SortedRunWriter writer)
      throws IOException {
    KeyedBatch page = reader.page();
    int from = reader.row();
    FixedWidthVector offsets = page.batch().offsets();
    int start = from;
    for (int row = from; row < to; row++) {
      if (!keep.test(offsets.getLong(row), reader.pageStart() + row)) {
        writer.append(page, start, row);
        start = row + 1;
      }
    }
    writer.append(page, start, to);
  }

  /** Takes the first files out of the queue, so that each one's index is freed once it is read. */
  private void openReaders(
      List<SortedRun> runs, Deque<DataFileReader> firsts, List<SortedRunReader> readers) {
    BitSet allColumns = new BitSet();
    allColumns.set(0, definition.schema().size());
    files.prefetch(List.copyOf(firsts), allColumns);
    Policy policy = definition.policyOf(runs.get(0).first().partition());
    for (SortedRun run : runs) {
      Iterator<DataFileReader> later = laterFilesOf(run).stream().map(this::open).iterator();
      SortedRunReader reader =
          new SortedRunReader(firsts.element(), later, definition.schema(), policy);
      firsts.remove();
      readers.add(reader);
      reader.park();
    }
  }

  private static List<DataFile> laterFilesOf(SortedRun run) {
    return run.files().subList(1, run.files().size());
  }

  private DataFileReader open(DataFile entry) {
    return open(List.of(entry)).get(0);
  }

  private List<DataFileReader> open(List<DataFile> entries) {
    List<DataFileReader> opened = files.open(entries, definition.schema(), bytes -> {});
    opened.forEach(DataFileReader::checkAllColumnsAreKnown);
    opened.forEach(file -> file.expect(file.search().all()));
    return opened;
  }

  private static DataFile entryOf(WrittenFile file, CommitIndex commits, SortedRunPart part) {
    CommitIndex.Entry first = commits.at(file.contents().rowNumbers().min());
    CommitIndex.Entry last = commits.at(file.contents().rowNumbers().max());
    return new DataFile(
        file,
        0,
        new LongRange(first.commit(), last.commit()),
        new LongRange(first.time(), last.time()),
        part);
  }
}
