package io.shardline.spans;

import io.shardline.schema.FieldNames;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a field can be to a span, and its names, in any case. Of several that a row has, the first
 * counts.
 */
@SuppressWarnings("ImmutableEnumChecker") // The lists are immutable.
enum Role {
  TRACE("trace_id", "traceId", "trace.id"),
  ID("span_id", "spanId", "span.id"),
  PARENT("parent_span_id", "parentSpanId", "parent_id", "parentId", "parent.id"),
  SERVICE(
      "resource.service.name",
      "service",
      "service.name",
      "service_name",
      "serviceName",
      "process.serviceName",
      "localEndpoint.serviceName",
      "PodName"),
  NAME("name", "operationName", "operation_name"),
  /** The name of a span that has no other. */
  MESSAGE("message"),
  KIND("kind", "span.kind", "tag.span@kind"),

  START_NANOS("start_time_unix_nano", "startTimeUnixNano"),
  END_NANOS("end_time_unix_nano", "endTimeUnixNano"),
  START_TIME("startTime"),
  END_TIME("endTime"),
  DURATION_NANOS("durationInNanos"),
  DURATION_MILLIS("duration_ms", "durationMs"),
  /** Only in a span of Jaeger or Zipkin. Loggers use the name for other units. */
  DURATION_MICROS("duration"),

  STATUS_CODE("status.code"),
  ERROR_FLAG("error", "tag.error", "attributes.error"),
  LEVEL("level", "severity", "severity_text", "severityText"),

  JAEGER_NAME("operationName"),
  JAEGER_REFERENCES("references"),
  JAEGER_TAGS("tags"),
  /** A span's id only beside {@link #ZIPKIN_TRACE}. */
  ZIPKIN_ID("id"),
  ZIPKIN_TRACE("traceId"),
  /** Its value is the error's message. */
  ZIPKIN_ERROR("tags.error");

  private final List<String> names;
  private final List<String> looseNames;

  Role(String... names) {
    this.names = List.of(names);
    this.looseNames = Stream.of(names).map(FieldNames::loose).toList();
  }

  boolean hasName(String field) {
    return looseNames.contains(FieldNames.loose(field));
  }

  List<String> names() {
    return names;
  }

  /** As {@link FieldNames#loose} gives them. */
  List<String> looseNames() {
    return looseNames;
  }
}
