package io.shardline.formats;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import io.shardline.primitives.Slice;
import java.io.IOException;
import java.io.InputStream;

/** Parsers for JSON that may be longer than a record. They leave their streams open. */
final class JsonParsers {
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .disable(JsonFactory.Feature.CHARSET_DETECTION)
          .disable(StreamReadFeature.AUTO_CLOSE_SOURCE)
          .streamReadConstraints(
              StreamReadConstraints.builder().maxNumberLength(Frame.MAX_BYTES).build())
          .build();

  private JsonParsers() {}

  static JsonParser of(InputStream in) throws IOException {
    return FACTORY.createParser(in);
  }

  static JsonParser of(Slice text) throws IOException {
    return FACTORY.createParser(text.array(), text.offset(), text.length());
  }
}
