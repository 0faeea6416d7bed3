package io.shardline.formats;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonDocumentTest {
  private static final Dialect DOCUMENT = Dialect.of(Format.JSON, FormatRules.DETECTED);

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[{'n':1,'s':'}{'},{'n':2,'a':[{'b':1}]}]",
        "{'n':1,'s':'}{'}{'n':2,'a':[{'b':1}]}",
        "\uFEFF[~  {~    'n': 1,~    's': '}{'~  },~  {'n': 2, 'a': [~    {'b': 1}~  ]}~]~",
        "{\n'n':1,\n's':'}{'\n}\n{\n'n':2,\n'a':[\n{\n'b':1\n}\n]\n}",
        "[{'n':1,'s':'}{'}]\n[{'n':2,'a':[{'b':1}]}]"
      })
  void everyLayoutGivesTheSameRecords(String document) {
    assertThat(Read.of(DOCUMENT, document.replace('\'', '"').replace("~", "\r\n")))
        .isEqualTo(
            new Read(
                List.of(Map.of("n", "1", "s", "}{"), Map.of("n", "2", "a", "[{\"b\":1}]")),
                List.of()));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "  {\n    'n': 'open\n  },",
        "  {\n    'n': 2,",
        "  {\n    'n': [2,\n  },",
        "  {\n    'n': {'m': [",
        "  42,",
        "  'text',",
        "  nonsense"
      })
  void aBrokenRecordCostsOnlyItself(String broken) {
    Read read =
        Read.of(
            DOCUMENT,
            ("[\n  {\n    'n': 1\n  },\n" + broken + "\n  {\n    'n': 3\n  }\n]")
                .replace('\'', '"'));
    assertThat(read.records()).containsExactly(Map.of("n", "1"), Map.of("n", "3"));
    assertThat(read.rejects()).singleElement().asString().startsWith("5: ");
  }

  @ParameterizedTest
  @ValueSource(strings = {"{'n':{'m':'cut", "{'n':{'m':1,", "{'n':{'m':", "{'n':[1,", "{'n':["})
  void aBrokenLineAmongOneLineRecordsCostsOnlyItself(String broken) {
    Read read =
        Read.of(DOCUMENT, ("[\n{'n':1},\n" + broken + "\n{'n':3},\n{'n':4}\n]").replace('\'', '"'));
    assertThat(read.records())
        .containsExactly(Map.of("n", "1"), Map.of("n", "3"), Map.of("n", "4"));
    assertThat(read.rejects()).hasSize(1);
  }

  @Test
  void aHalfWrittenRecordStaysOneUnfinishedFrame() {
    assertThat(Framed.all(DOCUMENT, "[\n{\"id\":1,\"items\":[\n{\"x\":1},\n"))
        .map(Framed::kind)
        .containsExactly(Frame.Kind.END_OF_INPUT);
  }

  @Test
  void validJsonIsNeverCutWhateverItsIndents() {
    assertThat(Read.of(DOCUMENT, "[{\n\t\"k\": [\n\t{\"z\":1}]\n}, {\n\t\"k\": [\n{\"z\":2}]\n}]"))
        .isEqualTo(
            new Read(List.of(Map.of("k", "[{\"z\":1}]"), Map.of("k", "[{\"z\":2}]")), List.of()));
  }

  @Test
  void framesDoNotDependOnWhereBuffersEnd() {
    Random random = new Random(1);
    RandomJson json = new RandomJson(1);
    for (int round = 0; round < 50; round++) {
      String document =
          Stream.generate(json::line).limit(20).collect(Collectors.joining(",\r\n", "[", "]"));
      assertThat(Framed.inSteps(DOCUMENT, document, () -> 1 + random.nextInt(3000)))
          .isEqualTo(Framed.all(DOCUMENT, document));
    }
  }
}
