package io.shardline.layout;

import static io.shardline.failure.Failures.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HashKeyTest {
  @ParameterizedTest
  @ValueSource(strings = {"5F", "5f", "5f0", "5F000000000000000000000000000000"})
  void shortKeyIsAPrefixInEitherCaseAndPrintsAs32LowerCaseDigits(String written) {
    assertThat(HashKey.parse(written)).hasToString("5f000000000000000000000000000000");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "xyz", "0x5f", "-1", " 5f", "５", "000000000000000000000000000000000"})
  void anythingButOneTo32HexDigitsIsRefused(String written) {
    assertRefused(() -> HashKey.parse(written), "'" + written + "'", "1 to 32 hex digits");
  }

  @Test
  void keysSortAsUnsignedNumbers() {
    assertThat(
            Stream.of("0", "00000000000000007f", "000000000000000080", "7f", "80", "ff")
                .map(HashKey::parse)
                .toList())
        .isSorted();
  }
}
