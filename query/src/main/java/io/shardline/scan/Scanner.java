package io.shardline.scan;

import io.shardline.checkpoint.ScanPosition;
import io.shardline.deadline.Deadline;
import io.shardline.filter.BatchFilter;
import io.shardline.manifest.DataFile;
import io.shardline.memory.MemoryLoan;
import io.shardline.memory.ProcessMemory;
import io.shardline.parquet.reader.DataFileReader;
import io.shardline.parquet.reader.DataFiles;
import io.shardline.plan.ScanPlan;
import io.shardline.schema.Schema;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongConsumer;

/** Opens data files for one scan. Every query reads files through this class. Thread-safe. */
public final class Scanner {
  /**
   * What the scans of one query share. The consumer gets the size of each read from the storage, on
   * any thread.
   */
  public record Context(
      DataFiles files, Schema schema, Deadline deadline, LongConsumer bytesRead) {}

  private final Context context;
  private final Schema schema;
  private final Scan scan;
  private final BatchFilter filter;
  private final BitSet columnsRead;

  /** A scan without a deadline. */
  public Scanner(DataFiles files, Schema schema, Scan scan, LongConsumer bytesRead) {
    this(new Context(files, schema, Deadline.none(), bytesRead), scan);
  }

  public Scanner(Context context, Scan scan) {
    this(
        context,
        scan,
        BatchFilter.of(scan.condition(), scan.typesIn(context.schema()), context.deadline()));
  }

  /** The filter takes the place of the scan's condition. */
  public Scanner(Context context, Scan scan, BatchFilter filter) {
    this.context = context;
    this.schema = scan.typesIn(context.schema());
    this.scan = scan;
    this.filter = filter;
    this.columnsRead = scan.projection().columnsIn(context.schema());
    columnsRead.or(Projection.of(scan.condition()).columnsIn(context.schema()));
  }

  public Scan scan() {
    return scan;
  }

  long prefetchedBytesAFile() {
    return context.files().prefetchedBytesAFile();
  }

  public Schema schema() {
    return schema;
  }

  /**
   * The files of a plan that are worth scanning. A key is in few of its shard's files, so for a
   * plan by key it first drops those that their bloom filters rule out. That fetches far more
   * indexes at a time than a scan has files open.
   */
  public List<DataFile> filesToScan(ScanPlan plan) {
    List<DataFile> entries = plan.files();
    if (!plan.isByKey() || entries.size() <= 1) {
      return entries;
    }
    List<DataFile> left = new ArrayList<>();
    try (MemoryLoan memory = new MemoryLoan(ProcessMemory.BUDGET, Long.MAX_VALUE)) {
      for (int done = 0; done < entries.size(); ) {
        context.deadline().check();
        List<DataFile> round =
            context.files().firstRound(entries.subList(done, entries.size()), memory);
        for (DataFileReader reader : context.files().open(round, schema, context.bytesRead())) {
          try (reader) {
            if (!filter.candidates(reader).isEmpty()) {
              left.add(reader.file());
            }
          }
        }
        done += round.size();
      }
    }
    return left;
  }

  /** Opens the files together, so that a remote storage gets two rounds of requests for all. */
  public List<FileScan> open(List<DataFile> entries) {
    return open(entries, candidates -> {});
  }

  /** Opens a file for only the given rows, by their positions in it. */
  public FileScan open(DataFile entry, BitSet rows) {
    return open(List.of(entry), candidates -> candidates.and(rows)).get(0);
  }

  /** Opens a file where an earlier scan of it has stopped. */
  public FileScan open(ScanPosition start) {
    return open(
            List.of(start.file()),
            candidates -> candidates.clear(0, Math.toIntExact(start.nextRow())))
        .get(0);
  }

  private List<FileScan> open(List<DataFile> entries, Consumer<BitSet> restriction) {
    context.deadline().check();
    List<DataFileReader> readers = context.files().open(entries, schema(), context.bytesRead());
    List<FileScan> scans = new ArrayList<>();
    for (DataFileReader reader : readers) {
      BitSet candidates = filter.candidates(reader);
      restriction.accept(candidates);
      reader.expect(candidates);
      scans.add(new FileScan(reader, filter, candidates, context.deadline()));
    }
    context.files().prefetch(readers, columnsRead);
    return scans;
  }
}
