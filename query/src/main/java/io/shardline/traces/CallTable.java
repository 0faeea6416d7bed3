package io.shardline.traces;

import io.shardline.field.Selections;
import io.shardline.manifest.DataFile;
import io.shardline.memory.MemoryLoan;
import io.shardline.plan.KeyPasses;
import io.shardline.predicate.Condition;
import io.shardline.primitives.Hashes;
import io.shardline.primitives.LongRange;
import io.shardline.primitives.Slice;
import io.shardline.scan.QueryMemory;
import io.shardline.scan.QueryRun;
import io.shardline.spans.SpanKind;
import io.shardline.spans.SpanMapping;
import io.shardline.spans.Spans;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The service and the parent of each of some spans, by a 64-bit hash of its trace's id and its own.
 * Thread-safe.
 */
final class CallTable {
  private static final long NONE = 0;
  private static final int BYTES_A_SLOT = 2 * Long.BYTES + Integer.BYTES;
  private static final int BYTES_A_NAME = 200;

  private final MemoryLoan memory;
  private final Map<List<String>, Long> calls;
  private final Map<Slice, String> names = new HashMap<>();
  private long nameBytes;
  private long[] ids = new long[1024];
  private long[] parents = new long[ids.length];
  private @Nullable String[] services = new String[ids.length];
  private int size;

  private CallTable(MemoryLoan memory, Map<List<String>, Long> calls) {
    this.memory = memory;
    this.calls = calls;
  }

  /** Counts the calls among the spans of a time range, one group of traces after another. */
  static List<Dependency> count(QueryRun run, LongRange range, MemoryLoan memory) {
    Condition times = new Condition.During(range);
    List<DataFile> files = run.plan(times).files();
    SpanMapping mapping = TraceFields.in(run, files);
    List<String> key = run.definition().policy().keys();
    boolean isKeyedByTrace =
        key.size() == 1
            && mapping.traceFields().stream().anyMatch(field -> field.hasName(key.get(0)));
    Map<List<String>, Long> calls = new HashMap<>();
    for (List<DataFile> pass :
        isKeyedByTrace ? KeyPasses.over(files, run.definition(), 1) : List.of(files)) {
      CallTable table = new CallTable(memory, calls);
      run.scan(
          pass,
          times,
          mapping.allFields(),
          (file, batch, rows) -> table.addAll(mapping.of(batch, rows), rows));
      table.countCalls();
    }
    return calls.entrySet().stream()
        .map(call -> new Dependency(call.getKey().get(0), call.getKey().get(1), call.getValue()))
        .sorted(Comparator.comparing(Dependency::parent).thenComparing(Dependency::child))
        .toList();
  }

  private void addAll(Spans spans, BitSet rows) {
    for (int row : Selections.toArray(rows)) {
      Slice id = spans.id(row);
      Slice trace = id == null ? null : spans.trace(row);
      if (trace != null) {
        long seed = hash(trace, 0);
        add(
            hash(id, seed),
            hash(spans.parent(row), seed),
            spans.serviceOrUnknown(row),
            spans.kind(row));
      }
    }
  }

  private synchronized void add(long id, long parent, Slice name, SpanKind kind) {
    String service = names.get(name);
    if (service == null) {
      service = name.toString();
      names.put(name.copy(), service);
      nameBytes += BYTES_A_NAME + 3L * name.length();
      require(ids.length);
    }
    int slot = slotOf(id);
    String known = services[slot];
    if (known == null) {
      put(slot, id, parent, service);
      if (++size > ids.length / 4 * 3) {
        grow();
      }
    } else if (!known.equals(service)) {
      // Both sides of a Zipkin call share an id, and its children are the server's.
      boolean isServer = kind == SpanKind.SERVER;
      calls.merge(isServer ? List.of(known, service) : List.of(service, known), 1L, Long::sum);
      put(slot, id, NONE, isServer ? service : known);
    }
  }

  private synchronized void countCalls() {
    for (int slot = 0; slot < ids.length; slot++) {
      String child = services[slot];
      String parent = parents[slot] == NONE ? null : services[slotOf(parents[slot])];
      if (parent != null && child != null && !parent.equals(child)) {
        calls.merge(List.of(parent, child), 1L, Long::sum);
        require(ids.length);
      }
    }
  }

  private int slotOf(long id) {
    int slot = (int) (id >>> 1) & (ids.length - 1);
    while (ids[slot] != NONE && ids[slot] != id) {
      slot = (slot + 1) & (ids.length - 1);
    }
    return slot;
  }

  private void put(int slot, long id, long parent, @Nullable String service) {
    ids[slot] = id;
    parents[slot] = parent;
    services[slot] = service;
  }

  private void grow() {
    require(3L * ids.length);
    long[] oldIds = ids;
    long[] oldParents = parents;
    @Nullable String[] oldServices = services;
    ids = new long[2 * oldIds.length];
    parents = new long[ids.length];
    services = new String[ids.length];
    for (int slot = 0; slot < oldIds.length; slot++) {
      if (oldIds[slot] != NONE) {
        put(slotOf(oldIds[slot]), oldIds[slot], oldParents[slot], oldServices[slot]);
      }
    }
  }

  private void require(long slots) {
    long bytes = slots * BYTES_A_SLOT + nameBytes + (long) calls.size() * BYTES_A_NAME;
    QueryMemory.requireForCount(
        memory,
        bytes,
        () ->
            "The range has too many spans to count their calls in memory; ask for a shorter one.");
  }

  private static long hash(@Nullable Slice text, long seed) {
    return text == null ? NONE : Hashes.of(text.array(), text.offset(), text.length(), seed) | 1;
  }
}
