package io.shardline.spans;

import io.shardline.primitives.Lists;
import io.shardline.primitives.Slice;
import io.shardline.schema.FieldNames;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a record says at a glance. Each part is null if the record has no such field.
 *
 * @param message of a span, its name
 */
public record Headline(
    @Nullable String level, @Nullable String service, @Nullable String message, boolean error) {
  private static final List<String> MESSAGES =
      Lists.concat(List.of("message", "msg", "body", "log"), Role.NAME.looseNames());

  public static Headline of(Map<String, Object> fields) {
    Map<String, String> texts = new HashMap<>();
    fields.forEach((name, value) -> texts.putIfAbsent(FieldNames.loose(name), value.toString()));
    return new Headline(
        first(Role.LEVEL.looseNames(), texts),
        first(Role.SERVICE.looseNames(), texts),
        first(MESSAGES, texts),
        isError(texts));
  }

  /** An event without a message has its name as one. */
  public static Headline of(Span.Event event) {
    Map<String, Object> fields = new HashMap<>();
    event.attributes().forEach(attribute -> fields.put(attribute.key(), attribute.value()));
    fields.putIfAbsent("name", event.name());
    return of(fields);
  }

  private static boolean isError(Map<String, String> texts) {
    return SpanMapping.ERROR_TESTS.entrySet().stream()
        .anyMatch(
            test ->
                present(test.getKey().looseNames(), texts)
                    .anyMatch(text -> test.getValue().acceptsText(Slice.of(text))));
  }

  private static @Nullable String first(List<String> names, Map<String, String> texts) {
    return present(names, texts).filter(text -> !text.isEmpty()).findFirst().orElse(null);
  }

  private static Stream<String> present(List<String> names, Map<String, String> texts) {
    return names.stream().flatMap(name -> Stream.ofNullable(texts.get(name)));
  }
}
