package io.shardline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.shardline.primitives.Lists;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Holds an answer against that of an earlier release. It may have more members, and must have all
 * the earlier ones with their values.
 *
 * @param varying the members that need only keep their type
 * @param start of the test: the times after it are those of the clock, and so differ
 */
record ReleasedOutput(Set<String> varying, Instant start) {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Pattern TIME = Pattern.compile("\\d{4}-\\d\\d-\\d\\dT[\\d:.]+Z");

  /** The same, where these members may vary too. */
  ReleasedOutput allowing(List<String> members) {
    return new ReleasedOutput(Set.copyOf(Lists.concat(List.copyOf(varying), members)), start);
  }

  /** Each text is any number of JSON values. */
  void assertKept(String earlier, String current) throws IOException {
    assertThat(differences("the answer", parse(earlier), parse(current)))
        .as("what differs between%n%s%nand%n%s", earlier, current)
        .isEmpty();
  }

  private static JsonNode parse(String values) throws IOException {
    return JSON.createArrayNode()
        .addAll(
            JSON.readerFor(JsonNode.class)
                .<JsonNode>readValues(JSON.createParser(values))
                .readAll());
  }

  private Stream<String> differences(String name, JsonNode earlier, JsonNode current) {
    if (earlier.getNodeType() == current.getNodeType()) {
      if (varying.contains(name) || (isOfTheClock(earlier) && isOfTheClock(current))) {
        return Stream.empty();
      } else if (earlier.isObject()) {
        return earlier.properties().stream()
            .flatMap(
                member ->
                    differences(member.getKey(), member.getValue(), current.path(member.getKey())));
      } else if (earlier.isArray() && earlier.size() == current.size()) {
        return IntStream.range(0, earlier.size())
            .boxed()
            .flatMap(index -> differences(name, earlier.get(index), current.get(index)));
      }
    }
    return earlier.equals(current)
        ? Stream.empty()
        : Stream.of(name + " was " + earlier + ", and is " + current);
  }

  /** Some times are cut to whole seconds, and a disk's clock is coarse. */
  private boolean isOfTheClock(JsonNode value) {
    return TIME.matcher(value.asText()).matches()
        && Instant.parse(value.asText()).isAfter(start.minusSeconds(2));
  }
}
