package io.shardline.schema;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FieldNamesTest {
  private static final List<String> OF_A_SPAN =
      List.of(
          "span_id",
          "scope.name",
          "name",
          "resource.service.name",
          "attributes.user.id",
          "attributes.url.query");

  @ParameterizedTest
  @CsvSource({
    "user.id, attributes.user.id",
    "user, attributes.user.id",
    "service.name, resource.service.name",
    "url.qeury, attributes.url.query",
    "nme, name",
    "SpanId, span_id"
  })
  void theNearestNameMayHaveMoreDottedParts(String typed, String meant) {
    assertThat(FieldNames.didYouMean(typed, OF_A_SPAN)).isEqualTo("; did you mean " + meant + "?");
  }
}
