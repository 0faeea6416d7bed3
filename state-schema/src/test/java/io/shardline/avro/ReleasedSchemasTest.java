package io.shardline.avro;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.util.stream.IntStream;
import org.apache.avro.Protocol;
import org.apache.avro.Schema;
import org.apache.avro.SchemaCompatibility;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Today's schemas must read all that each released format wrote. The frozen files never change. */
class ReleasedSchemasTest {
  static IntStream formats() {
    return IntStream.rangeClosed(1, Codec.FORMAT_VERSION);
  }

  @ParameterizedTest
  @MethodSource("formats")
  void everyReleasedTypeIsReadWithAllOfItsFields(int format) throws IOException {
    Protocol released = Protocol.parse(new File("src/test/releases/format-" + format + ".avpr"));

    assertThat(released.getTypes())
        .isNotEmpty()
        .allSatisfy(
            written -> {
              Schema reader = Formats.PROTOCOL.getType(written.getFullName());
              assertThat(reader).as(written.getName()).isNotNull();
              assertThat(
                      SchemaCompatibility.checkReaderWriterCompatibility(reader, written)
                          .getResult()
                          .getIncompatibilities())
                  .isEmpty();
              if (written.getType() == Schema.Type.RECORD) {
                // Avro calls it compatible to drop a field, or to rename one that has a default.
                assertThat(reader.getFields())
                    .map(Schema.Field::name)
                    .containsAll(written.getFields().stream().map(Schema.Field::name).toList());
              }
            });
  }
}
