package io.shardline.volcengine;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.shardline.http.HttpFailure;
import io.shardline.http.Request;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A request's parameters and the members of its JSON body, which TLS names alike. */
final class Arguments {
  private static final int USUAL_PAGE = 20;
  private static final int LARGEST_PAGE = 100;

  private final Map<String, JsonNode> values;

  private Arguments(Map<String, JsonNode> values) {
    this.values = values;
  }

  /** For a request whose body is no JSON. */
  static Arguments inQueryOf(Request request) {
    Map<String, JsonNode> values = new TreeMap<>();
    for (String name : request.query().keySet()) {
      request.parameter(name).ifPresent(text -> values.put(name, TextNode.valueOf(text)));
    }
    return new Arguments(values);
  }

  static Arguments of(Request request) {
    Arguments arguments = inQueryOf(request);
    if (request.body().length > 0) {
      JsonNode body = request.body(JsonNode.class);
      if (!body.isObject() && !body.isNull()) {
        throw HttpFailure.invalid("The body is a JSON object.");
      }
      body.properties().stream()
          .filter(member -> !member.getValue().isNull())
          .forEach(member -> arguments.values.put(member.getKey(), member.getValue()));
    }
    return arguments;
  }

  /** Refuses any other argument that asks for something. SDKs send many that are turned off. */
  Arguments only(String... served) {
    List<String> known = List.of(served);
    for (String name : values.keySet()) {
      if (!known.contains(name) && isOn(name)) {
        throw HttpFailure.invalid(
            "Shardline does not serve %s here; leave it out. This route takes %s."
                .formatted(name, String.join(", ", known)));
      }
    }
    return this;
  }

  /** The answer's members, with a note for each of these arguments that is given and not stored. */
  Map<String, Object> notingUnkept(
      Map<String, Object> answer, List<String> notes, String... names) {
    List<String> all = new ArrayList<>(notes);
    Stream.of(names).filter(this::isOn).forEach(name -> all.add(name + " is not kept."));
    Map<String, Object> noted = new LinkedHashMap<>(answer);
    if (!all.isEmpty()) {
      noted.put("Notes", all);
    }
    return noted;
  }

  /** An empty text counts as left out. */
  Optional<String> text(String name) {
    JsonNode value = values.get(name);
    if (value != null && !value.isValueNode()) {
      throw HttpFailure.invalid("The value of " + name + " is of the wrong kind.");
    }
    return Optional.ofNullable(value).map(JsonNode::asText).filter(text -> !text.isEmpty());
  }

  String required(String name) {
    return text(name).orElseThrow(() -> HttpFailure.invalid("The request needs " + name + "."));
  }

  Optional<Boolean> flag(String name) {
    Optional<String> text = text(name);
    if (!text.orElse("true").matches("(?i)true|false")) {
      throw HttpFailure.invalid(name + " is true or false.");
    }
    return text.map(Boolean::parseBoolean);
  }

  Optional<Integer> count(String name) {
    return text(name).map(text -> Request.count(name, text));
  }

  int requiredCount(String name) {
    return Request.count(name, required(name));
  }

  /** A count from 1 up. Go's SDK sends 0 for one that is not set. */
  int size(String name, int usual, int most) {
    int size = count(name).filter(given -> given > 0).orElse(usual);
    if (size > most) {
      throw HttpFailure.invalid(name + " is at most " + most + ", not " + size + ".");
    }
    return size;
  }

  boolean isOn(String name) {
    return values.containsKey(name) && isOn(values.get(name));
  }

  String topic() {
    return required("TopicId");
  }

  int shard() {
    return requiredCount("ShardId");
  }

  /** The part of a list that PageNumber and PageSize ask for. */
  <T> Stream<T> page(List<T> all) {
    long size = size("PageSize", USUAL_PAGE, LARGEST_PAGE);
    return all.stream().skip((size("PageNumber", 1, Integer.MAX_VALUE) - 1) * size).limit(size);
  }

  private static boolean isOn(JsonNode value) {
    if (value.isObject()) {
      return value.properties().stream().anyMatch(member -> isOn(member.getValue()));
    }
    return value.isArray()
        ? !value.isEmpty()
        : !value.isNull() && !value.asText().matches("(?i)|0|false");
  }
}
