package io.shardline.traces;

import io.shardline.failure.RefusedException;
import io.shardline.field.Field;
import io.shardline.manifest.DataFile;
import io.shardline.scan.QueryRun;
import io.shardline.spans.SpanMapping;
import java.util.List;

/** Checks that a store's rows can be put together as traces. */
final class TraceFields {
  private TraceFields() {}

  /**
   * The mapping for these files. An empty store is not refused, as its spans may be yet to come.
   */
  static SpanMapping in(QueryRun run, List<DataFile> files) {
    SpanMapping mapping = new SpanMapping(run, files);
    if (mapping.hasSpans() && mapping.traceFields().isEmpty()) {
      throw new RefusedException(
          "The store's rows have a span id, but no field trace_id, traceId or trace.id, so they"
              + " make no traces.");
    }
    return mapping;
  }

  /**
   * The fields of trace ids. The files' entries are read only if the business key does not tell.
   */
  static List<Field> of(QueryRun run) {
    List<Field> ofKey =
        new SpanMapping(run, List.of())
            .traceFields().stream()
                .filter(field -> run.definition().policy().keys().stream().anyMatch(field::hasName))
                .toList();
    return ofKey.isEmpty() ? in(run, run.allFiles()).traceFields() : ofKey;
  }
}
