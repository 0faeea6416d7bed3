package io.shardline.formats;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.node.BigIntegerNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.POJONode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.shardline.primitives.Micros;
import io.shardline.primitives.Slice;
import io.shardline.schema.ColumnType;
import io.shardline.schema.FieldNames;
import io.shardline.schema.Spelling;
import java.math.BigInteger;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/**
 * What the fields of an OTLP record are called in a row, and what they hold. Whatever departs from
 * the protocol is kept as it was written.
 *
 * <p>A store recognises a file that begins with a long request by a hash of its first record, as
 * this class flattens it without the canonical form. To keep those hashes, change a row's form in
 * {@link OtlpMessage} and not here.
 */
final class OtlpFields {
  static final String RESOURCE = "resource.";
  static final String SCOPE = "scope.";

  private static final int USUAL_FIELDS = 32;
  private static final int MOST_REMEMBERED_NAMES = 1000;
  private static final int LONGEST_REMEMBERED_NAME = 100;
  private static final Map<String, String> SNAKE_CASES = new ConcurrentHashMap<>();
  private static final Map<String, String> ATTRIBUTE_NAMES = new ConcurrentHashMap<>();
  private static final String ATTRIBUTES = "attributes.";
  private static final Set<String> IDS = Set.of("trace_id", "span_id", "parent_span_id");
  private static final List<String> TIMES =
      List.of("time_unix_nano", "start_time_unix_nano", "observed_time_unix_nano");
  private static final Pattern INTEGER = Pattern.compile("0|-?[1-9]\\d{0,19}");
  private static final ObjectMapper JSON = new ObjectMapper();

  private OtlpFields() {}

  static ObjectNode newObject() {
    return JSON.createObjectNode();
  }

  static ObjectNode newObject(int members) {
    return new ObjectNode(JSON.getNodeFactory(), new LinkedHashMap<>(2 * members));
  }

  static String snakeCase(String name) {
    return remembered(
        SNAKE_CASES, name, PropertyNamingStrategies.SnakeCaseStrategy.INSTANCE::translate);
  }

  private static String nameOf(String prefix, String key) {
    return prefix.equals(ATTRIBUTES)
        ? remembered(ATTRIBUTE_NAMES, key, ATTRIBUTES::concat)
        : prefix + key;
  }

  /** A name that is the same string in each record is hashed once, and compares by identity. */
  private static String remembered(
      Map<String, String> names, String key, UnaryOperator<String> make) {
    String name = names.get(key);
    if (name == null) {
      name = make.apply(key);
      if (names.size() < MOST_REMEMBERED_NAMES && key.length() <= LONGEST_REMEMBERED_NAME) {
        names.put(key, name);
      }
    }
    return name;
  }

  /** Adds the members of a resource or a scope. */
  static void addContext(String prefix, JsonNode context, ObjectNode fields) {
    for (Map.Entry<String, JsonNode> member : context.properties()) {
      if (!member.getKey().equals("attributes")
          || !addAttributes(prefix, member.getValue(), fields)) {
        add(prefix + snakeCase(member.getKey()), member.getValue(), fields);
      }
    }
  }

  static OtlpRecord recordOf(JsonNode record, ObjectNode resource, ObjectNode scope) {
    ObjectNode fields = newObject(USUAL_FIELDS);
    for (Map.Entry<String, JsonNode> member : record.properties()) {
      if (!member.getKey().equals("attributes")) {
        addOwn(snakeCase(member.getKey()), member.getValue(), fields);
      }
    }
    JsonNode attributes = record.get("attributes");
    if (attributes != null && !addAttributes(ATTRIBUTES, attributes, fields)) {
      add("attributes", attributes, fields);
    }
    resource.forEachEntry((name, value) -> add(name, value, fields));
    scope.forEachEntry((name, value) -> add(name, value, fields));
    for (String name : TIMES) {
      long nanos = nanosIn(fields.path(name));
      if (nanos > 0) {
        add(FieldNames.TIME, new POJONode(Micros.toInstant(nanos / 1000)), fields);
        break;
      }
    }
    return new OtlpRecord(fields);
  }

  /** Zero, as in the protocol, for a time that is not known. */
  static long nanosIn(JsonNode time) {
    JsonNode nanos = asInteger(time);
    return nanos.canConvertToLong() ? nanos.asLong() : 0;
  }

  static boolean isHex(String text) {
    for (int index = 0; index < text.length(); index++) {
      if (!HexFormat.isHexDigit(text.charAt(index))) {
        return false;
      }
    }
    return true;
  }

  private static void addOwn(String name, JsonNode value, ObjectNode fields) {
    if (IDS.contains(name) && value.isTextual() && isHex(value.asText())) {
      add(name, TextNode.valueOf(value.asText().toLowerCase(Locale.ROOT)), fields);
    } else if (name.equals("body")) {
      add(name, unwrapped(value), fields);
    } else if (value.isObject()) {
      value
          .properties()
          .forEach(
              member -> addOwn(name + "." + snakeCase(member.getKey()), member.getValue(), fields));
    } else {
      add(name, name.endsWith("_unix_nano") ? asInteger(value) : value, fields);
    }
  }

  /** False, having added nothing, unless it is a list of keys with values. */
  private static boolean addAttributes(String prefix, JsonNode list, ObjectNode fields) {
    if (!list.isArray()) {
      return false;
    }
    for (JsonNode pair : list) {
      if (!pair.path("key").isTextual() || pair.size() != (pair.has("value") ? 2 : 1)) {
        return false;
      }
    }
    list.forEach(
        pair ->
            add(nameOf(prefix, pair.get("key").asText()), unwrapped(pair.path("value")), fields));
    return true;
  }

  static JsonNode unwrapped(JsonNode any) {
    if (any.isMissingNode() || (any.isObject() && any.isEmpty())) {
      return NullNode.getInstance();
    } else if (!any.isObject() || any.size() > 1) {
      return any;
    }
    Map.Entry<String, JsonNode> typed = any.properties().iterator().next();
    JsonNode value = typed.getValue();
    return switch (snakeCase(typed.getKey())) {
      case "string_value", "bool_value", "double_value", "bytes_value" -> value;
      case "int_value" -> asInteger(value);
      case "array_value" ->
          partsOf(value).isArray()
              ? JSON.createArrayNode()
                  .addAll(partsOf(value).valueStream().map(OtlpFields::unwrapped).toList())
              : any;
      case "kvlist_value" -> {
        ObjectNode members = newObject();
        yield addAttributes("", partsOf(value), members) ? members : any;
      }
      default -> any;
    };
  }

  private static JsonNode partsOf(JsonNode list) {
    return list.isObject() && list.isEmpty() ? JSON.createArrayNode() : list.path("values");
  }

  /** The protocol writes 64 bits as a string. */
  static JsonNode asInteger(JsonNode value) {
    if (value instanceof Int64Text text) {
      return LongNode.valueOf(text.number());
    } else if (!value.isTextual()) {
      return value;
    } else if (ColumnType.BIGINT.fit(Slice.of(value.asText()), Spelling.TEXT)
        instanceof Long number) {
      return LongNode.valueOf(number);
    }
    return INTEGER.matcher(value.asText()).matches()
        ? BigIntegerNode.valueOf(new BigInteger(value.asText()))
        : value;
  }

  /** An object node holds each name once, so a repeated name is numbered here. */
  static void add(String name, JsonNode value, ObjectNode fields) {
    if (fields.putIfAbsent(name, value) == null) {
      return;
    }
    String free = name;
    for (int number = fields.has(FieldNames.numbered(name, 2)) ? fields.size() : 2;
        fields.has(free);
        number++) {
      free = FieldNames.numbered(name, number);
    }
    fields.set(free, value);
  }
}
