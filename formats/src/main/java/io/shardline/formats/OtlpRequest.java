package io.shardline.formats;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.shardline.primitives.Slice;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The spans and log records of one OTLP/JSON request. One walk is a resource ahead of the other.
 */
final class OtlpRequest implements Envelope {
  /** What Tempo's first API calls the list of resources. */
  private static final String BATCHES = "batches";

  /** Tempo's and Jaeger's APIs may write other members beside these wrappers. */
  private static final Set<String> WRAPPERS = Set.of("trace", "result");

  private static final Set<String> LISTS =
      Set.of("resource_spans", "resource_logs", "resource_metrics", "resource_profiles");
  private static final Set<String> SCOPE_LISTS =
      Set.of(
          "scope_spans",
          "scope_logs",
          "instrumentation_library_spans",
          "instrumentation_library_logs");
  static final List<Set<String>> DESCENTS =
      List.of(
          Set.of("resource_spans", "resource_logs", BATCHES),
          SCOPE_LISTS,
          Set.of("spans", "log_records"));
  private static final Map<String, OtlpMessage> CONTEXTS =
      Map.of(
          "resource", OtlpMessage.RESOURCE,
          "scope", OtlpMessage.SCOPE,
          "instrumentation_library", OtlpMessage.SCOPE);

  private static final Slice BEGINNING = Slice.of("\"resource");
  private static final List<Slice> SIGNALS =
      Stream.of("Spans", "Logs", "Metrics", "Profiles", "_spans", "_logs", "_metrics")
          .map(name -> Slice.of(name + '"'))
          .toList();

  private final OtlpWalk ahead;
  private final OtlpWalk behind;
  private final Deque<ObjectNode> scopes = new ArrayDeque<>();
  private ObjectNode resource = OtlpFields.newObject();
  private ObjectNode scope = OtlpFields.newObject();
  private boolean asWritten;
  private @Nullable String problem;

  /** Both streams have the given beginning, and may go on after the request. */
  OtlpRequest(Slice beginning, InputStream first, InputStream second) throws IOException {
    String wrapper = beginsWithItsList(beginning) ? null : wrapperIn(JsonOutline.of(beginning));
    this.ahead = new OtlpWalk(first, DESCENTS, wrapper);
    this.behind = new OtlpWalk(second, DESCENTS, wrapper);
  }

  /** Opens a request that is all in memory, and has no wrapper. */
  OtlpRequest(Slice request) throws IOException {
    this.ahead = new OtlpWalk(request, DESCENTS);
    this.behind = new OtlpWalk(request, DESCENTS);
  }

  /** Whether the text begins as a request does, or as an object that wraps one. */
  static boolean begins(Slice text) {
    if (beginsWithItsList(text)) {
      return true;
    }
    JsonNode outline = JsonOutline.of(text);
    return isRequest(outline) || wrapperIn(outline) != null;
  }

  static boolean beginsWithItsList(Slice text) {
    int index = 0;
    while (index < text.length()
        && (text.hasAt(index, '{') || Framer.isSpace(text.byteAt(index)))) {
      index++;
    }
    int signal = index + BEGINNING.length();
    return text.hasAt(index, BEGINNING)
        && SIGNALS.stream().anyMatch(name -> text.hasAt(signal, name));
  }

  /** Whether an array with this flattened name may be a request's list of resources. */
  static boolean mayBeItsList(String name) {
    return name.contains("resource") || name.endsWith(BATCHES);
  }

  @Override
  public @Nullable Entry next() throws IOException {
    try {
      for (OtlpWalk.Part part = behind.next(); part != OtlpWalk.Part.END; part = behind.next()) {
        switch (part) {
          case RESOURCE -> lookAhead();
          case SCOPE -> scope = scopes.isEmpty() ? OtlpFields.newObject() : scopes.remove();
          case RECORD -> {
            OtlpMessage type =
                behind.name().equals("spans") ? OtlpMessage.SPAN : OtlpMessage.LOG_RECORD;
            return OtlpFields.recordOf(canonical(type, behind.value()), resource, scope);
          }
          case REQUEST_MEMBER -> {
            if (LISTS.contains(OtlpFields.snakeCase(behind.name()))) {
              problem = neitherSpansNorLogs();
            }
          }
          case OTHER -> problem = neitherSpansNorLogs();
          default -> {}
        }
      }
    } catch (JsonProcessingException e) {
      problem = "the OTLP request breaks off; the spans and logs before that are stored";
    }
    return null;
  }

  @Override
  public @Nullable Entry nextToIdentify() throws IOException {
    asWritten = true;
    return next();
  }

  @Override
  public long bytesRead() {
    return behind.bytesRead();
  }

  @Override
  public Optional<String> problem() {
    return Optional.ofNullable(problem);
  }

  private static boolean isRequest(JsonNode outline) {
    return outline.propertyStream().anyMatch(member -> isList(member.getKey(), member.getValue()));
  }

  /** Another kind of record may have an array of that name, so its first entry must fit too. */
  private static boolean isList(String name, JsonNode list) {
    boolean hasItsName = LISTS.contains(OtlpFields.snakeCase(name));
    if (!list.isArray() || !(hasItsName || name.equals(BATCHES))) {
      return false;
    }
    JsonNode entry = list.path(0);
    return (hasItsName && list.isEmpty())
        || entry.path("resource").path("attributes").isArray()
        || entry.has("scopeMetrics")
        || entry
            .propertyStream()
            .anyMatch(member -> SCOPE_LISTS.contains(OtlpFields.snakeCase(member.getKey())));
  }

  /** A log line that quotes a request beside its other fields does not wrap it. */
  private static @Nullable String wrapperIn(JsonNode outline) {
    return isRequest(outline)
        ? null
        : outline
            .propertyStream()
            .filter(member -> outline.size() == 1 || WRAPPERS.contains(member.getKey()))
            .filter(member -> isRequest(member.getValue()))
            .map(Map.Entry::getKey)
            .findFirst()
            .orElse(null);
  }

  private String neitherSpansNorLogs() {
    return "the OTLP request has "
        + behind.name()
        + " that are neither spans nor logs, and only those are stored";
  }

  private JsonNode canonical(OtlpMessage type, JsonNode written) {
    return asWritten ? written : type.canonical(written);
  }

  private void lookAhead() throws IOException {
    resource = OtlpFields.newObject();
    scopes.clear();
    try {
      for (OtlpWalk.Part part = ahead.next();
          part != OtlpWalk.Part.RESOURCE_END && part != OtlpWalk.Part.END;
          part = ahead.next()) {
        switch (part) {
          case SCOPE -> scopes.add(OtlpFields.newObject());
          case RESOURCE_MEMBER -> addMember(OtlpFields.RESOURCE, resource);
          case SCOPE_MEMBER -> addMember(OtlpFields.SCOPE, scopes.getLast());
          default -> {}
        }
      }
    } catch (StreamConstraintsException e) {
      throw e;
    } catch (JsonProcessingException e) {
      // The records before this place are whole, and the other walk will stop at it too.
    }
  }

  /** Adds a member of a resource's or a scope's entry: that object itself, or a sibling of it. */
  private void addMember(String prefix, ObjectNode fields) throws IOException {
    String name = OtlpFields.snakeCase(ahead.name());
    JsonNode value = ahead.value();
    OtlpMessage type = CONTEXTS.get(name);
    if (type != null && value.isObject()) {
      OtlpFields.addContext(prefix, canonical(type, value), fields);
    } else if (asWritten || !name.equals("schema_url") || !OtlpType.STRING.isDefault(value)) {
      OtlpFields.add(prefix + name, value, fields);
    }
  }
}
