package io.shardline.formats;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.shardline.primitives.Slice;
import java.io.IOException;
import java.util.function.Consumer;

/**
 * The shape of a JSON value, by which to tell its format: the top levels, with only the first
 * element of each array, and null for every scalar. It goes as far as the text is valid.
 */
final class JsonOutline {
  private static final int LEVELS = 6;
  private static final int MOST_MEMBERS = 10_000;

  private final JsonParser parser;
  private int membersLeft = MOST_MEMBERS;

  private JsonOutline(JsonParser parser) {
    this.parser = parser;
  }

  static JsonNode of(Slice text) {
    ArrayNode root = JsonNodeFactory.instance.arrayNode();
    try (JsonParser parser = JsonParsers.of(text)) {
      if (parser.nextToken() != null) {
        new JsonOutline(parser).read(root::add, LEVELS);
      }
    } catch (IOException e) {
      // The beginning of a value is enough.
    }
    return root.path(0);
  }

  private void read(Consumer<JsonNode> parent, int levels) throws IOException {
    if (parser.isExpectedStartObjectToken() && levels > 0 && membersLeft > 0) {
      ObjectNode object = JsonNodeFactory.instance.objectNode();
      parent.accept(object);
      while (parser.nextToken() == JsonToken.FIELD_NAME) {
        String name = parser.currentName();
        parser.nextToken();
        read(membersLeft-- > 0 ? value -> object.set(name, value) : value -> {}, levels - 1);
      }
    } else if (parser.isExpectedStartArrayToken() && levels > 0) {
      ArrayNode array = JsonNodeFactory.instance.arrayNode();
      parent.accept(array);
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        if (array.isEmpty()) {
          read(array::add, levels - 1);
        } else {
          parser.skipChildren();
        }
      }
    } else {
      parent.accept(NullNode.getInstance());
      parser.skipChildren();
    }
  }
}
