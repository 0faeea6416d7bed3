package io.shardline.cli;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Flattens a line of JSON with none of the product's code, as a second opinion. */
final class JsonLine {
  private static final ObjectMapper JSON =
      new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

  private JsonLine() {}

  /** The values that are not null, as text and by their dotted names. Empty if it is not JSON. */
  static Optional<Map<String, String>> fields(String line) {
    try {
      Map<String, String> fields = new HashMap<>();
      JSON.readTree(line).forEachEntry((name, value) -> add(name, value, fields));
      return Optional.of(fields);
    } catch (JsonProcessingException e) {
      return Optional.empty();
    }
  }

  private static void add(String name, JsonNode value, Map<String, String> fields) {
    if (value.isObject() && !value.isEmpty()) {
      value.forEachEntry((inner, member) -> add(name + "." + inner, member, fields));
    } else if (value.isNumber()) {
      fields.put(name, value.decimalValue().stripTrailingZeros().toPlainString());
    } else if (!value.isNull()) {
      fields.put(name, value.isTextual() ? value.textValue() : value.toString());
    }
  }
}
