package io.shardline.traces;

import static java.util.Objects.requireNonNullElse;

import io.shardline.deadline.Deadline;
import io.shardline.field.Selections;
import io.shardline.manifest.DataFile;
import io.shardline.predicate.Condition;
import io.shardline.primitives.Lists;
import io.shardline.primitives.Slice;
import io.shardline.scan.QueryRun;
import io.shardline.sort.Order;
import io.shardline.spans.SpanKind;
import io.shardline.spans.SpanMapping;
import io.shardline.spans.Spans;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Remembers which operations each data file of one store has. Files never change, so a listing
 * reads only those that are new, and is exact after expiry too. Thread-safe.
 */
public final class OperationIndex {
  private static final int MOST_SERVICES = 5_000;
  private static final int MOST_OF_A_SERVICE = 5_000;
  private static final int MOST_OPERATIONS = 50_000;
  private static final int LONGEST_NAME_BYTES = 1_000;

  /** Results are kept after each step, so a listing that times out loses at most so many files. */
  private static final int FILES_A_STEP = 32;

  /** Some names, and a warning if there are more. */
  public record Listing<T>(List<T> items, List<String> warnings) {}

  /** What a file may have. */
  private sealed interface Entry {}

  private record OfService(String service) implements Entry {}

  private record OfOperation(Operation operation) implements Entry {}

  private record MoreServices() implements Entry {}

  private record MoreOperations(String service) implements Entry {}

  private record Seen(Slice service, Slice name, SpanKind kind) {
    /** It no longer holds on to its page. */
    Seen copy() {
      return new Seen(service.copy(), name.copy(), kind);
    }
  }

  private final ReentrantLock reading = new ReentrantLock();
  private final Map<String, BitSet> entriesByFile = new HashMap<>();
  private Dictionary dictionary = new Dictionary();

  Listing<String> services(QueryRun run) {
    List<Entry> entries = entriesIn(run);
    return new Listing<>(
        entries.stream()
            .flatMap(
                entry -> entry instanceof OfService of ? Stream.of(of.service()) : Stream.empty())
            .sorted()
            .toList(),
        entries.contains(new MoreServices())
            ? List.of(
                "Some services are left out: the list has at most 5,000, with names of up to 1,000"
                    + " bytes. A search still finds them.")
            : List.of());
  }

  Listing<Operation> operations(QueryRun run, String service) {
    List<Entry> entries = entriesIn(run);
    boolean isCut =
        entries.contains(new MoreOperations(service))
            || (entries.contains(new MoreServices()) && !entries.contains(new OfService(service)));
    return new Listing<>(
        entries.stream()
            .flatMap(
                entry ->
                    entry instanceof OfOperation of ? Stream.of(of.operation()) : Stream.empty())
            .filter(operation -> operation.service().equals(service))
            .sorted(Comparator.comparing(Operation::name).thenComparing(Operation::kind))
            .toList(),
        isCut
            ? List.of(
                "Some operations are left out: the list has at most 5,000 of a service and 50,000"
                    + " of a store, with names of up to 1,000 bytes. A search still finds them.")
            : List.of());
  }

  /** Callers take turns, so that a file is read once. */
  private List<Entry> entriesIn(QueryRun run) {
    lock(run.deadline());
    try {
      List<DataFile> files = run.allFiles();
      entriesByFile
          .keySet()
          .retainAll(files.stream().map(DataFile::path).collect(Collectors.toSet()));
      readNew(run, files);
      if (dictionary.isCrowdedBeside(entriesInUse())) {
        dictionary = new Dictionary();
        entriesByFile.clear();
        readNew(run, files);
      }
      return entriesInUse().stream().mapToObj(dictionary::entry).toList();
    } finally {
      reading.unlock();
    }
  }

  private BitSet entriesInUse() {
    BitSet all = new BitSet();
    entriesByFile.values().forEach(all::or);
    return all;
  }

  private void readNew(QueryRun run, List<DataFile> files) {
    List<DataFile> unread =
        Order.NEWEST_FIRST.sort(
            files.stream().filter(file -> !entriesByFile.containsKey(file.path())).toList());
    for (List<DataFile> step : Lists.chunks(unread, FILES_A_STEP)) {
      List<FileEntries> found =
          Stream.generate(() -> new FileEntries(dictionary)).limit(step.size()).toList();
      SpanMapping mapping = TraceFields.in(run, step);
      if (mapping.hasSpans()) {
        run.scan(
            step,
            Condition.always(),
            mapping.allFields(),
            (file, batch, rows) -> found.get(file).add(mapping.of(batch, rows), rows));
      }
      for (int file = 0; file < step.size(); file++) {
        entriesByFile.put(step.get(file).path(), found.get(file).entries);
      }
    }
  }

  private void lock(Deadline deadline) {
    try {
      while (!reading.tryLock(100, TimeUnit.MILLISECONDS)) {
        deadline.check();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException();
    }
  }

  /** Collects the entries of a file that is being read. */
  private static final class FileEntries {
    private static final int MOST_REMEMBERED = 2_000;

    final BitSet entries = new BitSet();
    private final Dictionary dictionary;

    /** Pages that have only these need not be read for their ids, which is most of the work. */
    private final Set<Seen> remembered = ConcurrentHashMap.newKeySet();

    FileEntries(Dictionary dictionary) {
      this.dictionary = dictionary;
    }

    void add(Spans spans, BitSet rows) {
      for (int row : Selections.toArray(rows)) {
        Seen seen =
            new Seen(
                spans.serviceOrUnknown(row),
                requireNonNullElse(spans.name(row), Slice.EMPTY),
                spans.kind(row));
        if (!remembered.contains(seen)
            && spans.id(row) != null
            && spans.trace(row) != null
            && dictionary.add(seen, entries)
            && remembered.size() < MOST_REMEMBERED) {
          remembered.add(seen.copy());
        }
      }
    }
  }

  /** Numbers the entries, up to the limits. */
  private static final class Dictionary {
    private final Map<Entry, Integer> numbers = new HashMap<>();
    private final List<Entry> entries = new ArrayList<>();
    private final Map<String, Integer> operationsOfService = new HashMap<>();
    private int operations;
    private boolean isFull;

    synchronized Entry entry(int number) {
      return entries.get(number);
    }

    /** Whether names were turned away while those of files that are gone take much of the room. */
    synchronized boolean isCrowdedBeside(BitSet inUse) {
      return isFull && entries.size() - inUse.cardinality() > MOST_OF_A_SERVICE / 2;
    }

    /**
     * Sets the bits of what a span shows its file to have. False if its operation was turned away.
     */
    synchronized boolean add(Seen seen, BitSet ofFile) {
      String service = seen.service().toString();
      if (seen.service().length() > LONGEST_NAME_BYTES || !hasRoomFor(service)) {
        ofFile.set(numberOf(new MoreServices()));
        return false;
      }
      ofFile.set(numberOf(new OfService(service)));
      OfOperation entry =
          new OfOperation(new Operation(service, seen.name().toString(), seen.kind()));
      boolean fits = seen.name().length() <= LONGEST_NAME_BYTES && hasRoomFor(entry);
      ofFile.set(numberOf(fits ? entry : new MoreOperations(service)));
      return fits;
    }

    private boolean hasRoomFor(String service) {
      if (operationsOfService.size() < MOST_SERVICES) {
        operationsOfService.putIfAbsent(service, 0);
      }
      boolean fits = operationsOfService.containsKey(service);
      isFull |= !fits;
      return fits;
    }

    private boolean hasRoomFor(OfOperation entry) {
      String service = entry.operation().service();
      if (numbers.containsKey(entry)) {
        return true;
      } else if (operations == MOST_OPERATIONS
          || operationsOfService.getOrDefault(service, 0) == MOST_OF_A_SERVICE) {
        isFull = true;
        return false;
      }
      operations++;
      operationsOfService.merge(service, 1, Integer::sum);
      return true;
    }

    private int numberOf(Entry entry) {
      return numbers.computeIfAbsent(
          entry,
          unused -> {
            entries.add(entry);
            return entries.size() - 1;
          });
    }
  }
}
