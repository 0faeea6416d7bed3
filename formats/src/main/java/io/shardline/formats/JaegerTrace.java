package io.shardline.formats;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * Translates the spans of one trace from Jaeger's model to OTLP's. A member that has no
 * counterpart, or is not as Jaeger writes it, stays in the span.
 */
final class JaegerTrace {
  /** The members of a trace that its spans need. */
  static final Set<String> MEMBERS = Set.of("processes", "warnings");

  private static final BigInteger NANOS_A_MICRO = BigInteger.valueOf(1000);
  private static final Set<String> KINDS =
      Set.of("internal", "server", "client", "producer", "consumer");

  private final JsonNode trace;
  private final Map<String, ObjectNode> resources = new HashMap<>();

  JaegerTrace(JsonNode trace) {
    this.trace = trace;
  }

  /** Rewrites the span in place. */
  OtlpRecord recordOf(ObjectNode span) {
    span.removeNulls();
    rename(span, "traceID", "traceId");
    rename(span, "spanID", "spanId");
    rename(span, "parentSpanID", "parentSpanId");
    rename(span, "operationName", "name");
    moveTimes(span);
    if (isList(span.path("references"), "spanID")) {
      moveReferences(span);
    }
    if (isList(span.path("tags"), "key")) {
      span.path("tags").forEach(tag -> interpret(tag, span));
      span.set("attributes", attributesOf(span.remove("tags")));
    }
    if (isList(span.path("logs"), "fields")) {
      ArrayNode events = span.putArray("events");
      span.remove("logs").forEach(log -> events.add(eventOf((ObjectNode) log)));
    }
    if (!trace.path("warnings").isEmpty()) {
      span.set("traceWarnings", trace.path("warnings"));
    }
    ObjectNode resource = takeResource(span);
    return OtlpFields.recordOf(OtlpMessage.SPAN.canonical(span), resource, OtlpFields.newObject());
  }

  private ObjectNode takeResource(ObjectNode span) {
    String id = span.path("processID").asText();
    JsonNode process = trace.path("processes").path(id);
    if (process instanceof ObjectNode named) {
      span.remove("processID");
      if (span.path("process").equals(process)) {
        span.remove("process");
      }
      return resources.computeIfAbsent(id, unused -> resourceOf(named.deepCopy()));
    }
    return span.path("process").isObject()
        ? resourceOf((ObjectNode) span.remove("process"))
        : OtlpFields.newObject();
  }

  private static ObjectNode resourceOf(ObjectNode process) {
    process.removeNulls();
    rename(process, "serviceName", "service.name");
    if (isList(process.path("tags"), "key")) {
      process.set("attributes", attributesOf(process.remove("tags")));
    }
    ObjectNode fields = OtlpFields.newObject();
    OtlpFields.addContext(OtlpFields.RESOURCE, OtlpMessage.RESOURCE.canonical(process), fields);
    return fields;
  }

  private static void moveTimes(ObjectNode span) {
    if (span.path("startTime").isIntegralNumber()) {
      BigInteger start = nanosOf(span.remove("startTime"));
      span.put("startTimeUnixNano", start);
      if (span.path("duration").isIntegralNumber()) {
        span.put("endTimeUnixNano", start.add(nanosOf(span.remove("duration"))));
      }
    }
  }

  /** As in Jaeger, a span without a parent in its trace hangs under one that it follows from. */
  private static void moveReferences(ObjectNode span) {
    ArrayNode links = span.putArray("links");
    JsonNode followed = null;
    for (JsonNode reference : span.remove("references")) {
      boolean inTrace = reference.path("traceID").equals(span.path("traceId"));
      String type = reference.path("refType").asText().toLowerCase(Locale.ROOT);
      if (inTrace && type.equals("child_of") && !span.has("parentSpanId")) {
        span.set("parentSpanId", reference.get("spanID"));
      } else {
        followed = followed == null && inTrace ? reference.get("spanID") : followed;
        ObjectNode link = links.addObject();
        link.set("traceId", reference.get("traceID"));
        link.set("spanId", reference.get("spanID"));
        link.putArray("attributes")
            .addObject()
            .put("key", "opentracing.ref_type")
            .putObject("value")
            .put("stringValue", type);
      }
    }
    if (followed != null) {
      span.putIfAbsent("parentSpanId", followed);
    }
  }

  /** Some tags stand for a span's own fields. They stay attributes too. */
  private static void interpret(JsonNode tag, ObjectNode span) {
    String key = tag.path("key").asText();
    String value = tag.path("value").asText();
    if (key.equals("span.kind") && KINDS.contains(value)) {
      span.put("kind", "SPAN_KIND_" + value.toUpperCase(Locale.ROOT));
    } else if (span.has("status") && !span.path("status").isObject()) {
      return;
    } else if ((key.equals("error") && value.equals("true"))
        || (key.equals("otel.status_code") && value.equals("ERROR"))) {
      span.withObjectProperty("status").put("code", "STATUS_CODE_ERROR");
    } else if (key.equals("otel.status_code") && value.equals("OK")) {
      span.withObjectProperty("status").putIfAbsent("code", span.textNode("STATUS_CODE_OK"));
    } else if (key.equals("otel.status_description")) {
      span.withObjectProperty("status").put("message", value);
    }
  }

  private static JsonNode eventOf(ObjectNode log) {
    if (log.path("timestamp").isIntegralNumber()) {
      log.put("timeUnixNano", nanosOf(log.remove("timestamp")));
    }
    if (isList(log.path("fields"), "key")) {
      ArrayNode others = log.arrayNode();
      for (JsonNode field : log.remove("fields")) {
        if (field.path("key").asText().equals("event") && !log.has("name")) {
          log.set("name", field.get("value"));
        } else {
          others.add(field);
        }
      }
      log.set("attributes", attributesOf(others));
    }
    return log;
  }

  private static ArrayNode attributesOf(JsonNode tags) {
    ArrayNode attributes = JsonNodeFactory.instance.arrayNode();
    for (JsonNode tag : tags) {
      String type =
          switch (tag.path("type").asText()) {
            case "bool" -> "boolValue";
            case "int64" -> "intValue";
            case "float64" -> "doubleValue";
            case "binary" -> "bytesValue";
            default -> "stringValue";
          };
      attributes
          .addObject()
          .put("key", tag.path("key").asText())
          .putObject("value")
          .set(type, tag.get("value"));
    }
    return attributes;
  }

  private static boolean isList(JsonNode list, String member) {
    return list.isArray() && list.valueStream().allMatch(element -> element.has(member));
  }

  private static BigInteger nanosOf(JsonNode micros) {
    return micros.bigIntegerValue().multiply(NANOS_A_MICRO);
  }

  private static void rename(ObjectNode object, String from, String to) {
    if (object.has(from) && !object.has(to)) {
      object.set(to, object.remove(from));
    }
  }
}
