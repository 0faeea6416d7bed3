package io.shardline.traces;

import io.shardline.field.Field;
import io.shardline.field.Selections;
import io.shardline.manifest.DataFile;
import io.shardline.memory.MemoryLoan;
import io.shardline.parquet.reader.PageBatch;
import io.shardline.predicate.Condition;
import io.shardline.scan.ParallelScan;
import io.shardline.scan.QueryMemory;
import io.shardline.scan.QueryRun;
import io.shardline.scan.Scan;
import io.shardline.scan.Scanner;
import io.shardline.spans.Attribute;
import io.shardline.spans.Span;
import io.shardline.spans.SpanMapping;
import io.shardline.spans.SpanRows;
import io.shardline.spans.Spans;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads as many of some traces as fit into memory, in their order. If not even the first does, it
 * keeps that one's earliest spans.
 */
final class TraceBatch {
  /** The heap that a field takes, beside its text. */
  private static final int BYTES_A_FIELD = 100;

  private static final int BYTES_A_ROW = 600;

  /** Where a row comes among all that are wanted. */
  private record Place(int trace, boolean isLog, long start, int shard, long offset) {}

  private record Row(TraceId trace, @Nullable Span span, SpanRows.@Nullable Log log, long bytes) {}

  private static final Comparator<Place> ORDER =
      Comparator.comparingInt(Place::trace)
          .thenComparing(Place::isLog)
          .thenComparingLong(Place::start)
          .thenComparingInt(Place::shard)
          .thenComparingLong(Place::offset);

  private final List<TraceId> ids;
  private final MemoryLoan memory;
  private final Map<String, Integer> positions = new HashMap<>();
  private final long[] rowsSeen;
  private final NavigableMap<Place, Row> kept = new TreeMap<>(ORDER);
  private long bytes;
  private @Nullable Place firstLeftOut;

  /** The ids must differ. */
  TraceBatch(QueryRun run, List<TraceId> ids, MemoryLoan memory) {
    this.ids = ids;
    this.memory = memory;
    this.rowsSeen = new long[ids.size()];
    ids.forEach(id -> positions.put(id.identity(), positions.size()));
    List<Field> fields = TraceFields.of(run);
    Set<String> usual = ids.stream().flatMap(TraceId::spellings).collect(Collectors.toSet());
    scan(run, fields, usual);
    // Each spelling is a key in another shard, so the rare ones are tried only if need be.
    scan(
        run,
        fields,
        IntStream.range(0, size())
            .filter(trace -> rowsSeen[trace] == 0)
            .mapToObj(ids::get)
            .flatMap(TraceId::upperCaseSpellings)
            .filter(spelling -> !usual.contains(spelling))
            .collect(Collectors.toSet()));
  }

  /** How many of the ids it has dealt with. */
  synchronized int size() {
    return firstLeftOut == null ? ids.size() : Math.max(1, firstLeftOut.trace());
  }

  /** The rows of the id at this position, or null if it has none. */
  synchronized @Nullable StoredTrace trace(int position) {
    Collection<Row> rows = kept.subMap(before(position), before(position + 1)).values();
    return rows.isEmpty()
        ? null
        : new StoredTrace(
            rows.iterator().next().trace(),
            rows.stream().flatMap(row -> Stream.ofNullable(row.span())).toList(),
            rows.stream().flatMap(row -> Stream.ofNullable(row.log())).toList(),
            rowsSeen[position] - rows.size());
  }

  private void scan(QueryRun run, List<Field> fields, Set<String> spellings) {
    if (fields.isEmpty() || spellings.isEmpty()) {
      return;
    }
    Condition condition =
        Condition.or(
            fields.stream()
                .<Condition>map(field -> new Condition.In(field.name(), spellings))
                .toList());
    List<DataFile> files = run.plan(condition).files();
    SpanMapping mapping = TraceFields.in(run, files);
    ParallelScan.run(
        new Scanner(run.context(), Scan.of(condition)),
        files,
        (file, batch, rows) -> read(mapping.rowsOf(batch, rows), batch, rows));
  }

  private void read(SpanRows page, PageBatch batch, BitSet rows) {
    Spans spans = page.spans();
    for (int row : Selections.toArray(rows)) {
      TraceId id = new TraceId(String.valueOf(spans.trace(row)));
      Integer trace = positions.get(id.identity());
      if (trace == null) {
        continue;
      }
      Place place =
          new Place(
              trace,
              spans.id(row) == null,
              spans.extents().start(row),
              batch.file().partition().shard(),
              batch.offsets().getLong(row));
      if (!countAndAdmit(place)) {
        continue;
      }
      if (place.isLog()) {
        SpanRows.Log log = page.log(row);
        add(place, new Row(id, null, log, BYTES_A_ROW + bytesOf(log.event())));
      } else {
        Span span = page.span(row);
        add(place, new Row(id, span, null, BYTES_A_ROW + bytesOf(span)));
      }
    }
  }

  private synchronized boolean countAndAdmit(Place place) {
    rowsSeen[place.trace()]++;
    return isWanted(place);
  }

  private boolean isWanted(Place place) {
    return firstLeftOut == null || ORDER.compare(place, firstLeftOut) < 0;
  }

  private synchronized void add(Place place, Row row) {
    if (!isWanted(place)) {
      return;
    }
    kept.put(place, row);
    bytes += row.bytes();
    while (kept.size() > 1 && !memory.cover(bytes)) {
      if (kept.lastKey().trace() == 0 && memory.couldCoverAlone(bytes)) {
        throw QueryMemory.busy("trace");
      }
      Map.Entry<Place, Row> last = kept.pollLastEntry();
      firstLeftOut = last.getKey();
      bytes -= last.getValue().bytes();
    }
  }

  private static Place before(int trace) {
    return new Place(trace, false, Long.MIN_VALUE, Integer.MIN_VALUE, Long.MIN_VALUE);
  }

  private static long bytesOf(Span span) {
    return 2L * (span.name().length() + span.service().length() + span.id().length())
        + bytesOf(span.attributes())
        + bytesOf(span.resource())
        + bytesOf(span.scope())
        + span.details().values().stream()
            .mapToLong(value -> BYTES_A_FIELD + bytesOfValue(value))
            .sum()
        + span.events().stream().mapToLong(TraceBatch::bytesOf).sum()
        + span.links().stream()
            .mapToLong(link -> 2 * BYTES_A_FIELD + bytesOf(link.attributes()))
            .sum();
  }

  private static long bytesOf(Span.Event event) {
    return BYTES_A_FIELD + bytesOfValue(event.name()) + bytesOf(event.attributes());
  }

  private static long bytesOf(List<Attribute> attributes) {
    return attributes.stream()
        .mapToLong(
            attribute -> BYTES_A_FIELD + attribute.key().length() + bytesOfValue(attribute.value()))
        .sum();
  }

  private static long bytesOfValue(Object value) {
    return value instanceof String text ? 2L * text.length() : 0;
  }
}
