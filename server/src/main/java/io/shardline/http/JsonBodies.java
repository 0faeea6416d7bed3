package io.shardline.http;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.shardline.schema.FieldNames;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Binds a request's JSON body to a type, and words the ways in which that fails. */
final class JsonBodies {
  static final ObjectReader STRICT =
      JsonMapper.builder()
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
          .build()
          .reader();

  static final ObjectReader IGNORING_UNKNOWN =
      STRICT.without(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);

  private JsonBodies() {}

  static <T> T read(byte[] body, Class<T> type, ObjectReader reader) {
    try {
      return Optional.ofNullable(reader.readValue(body, type))
          .orElseThrow(() -> HttpFailure.invalid("The body is a JSON object."));
    } catch (UnrecognizedPropertyException e) {
      List<String> known = e.getKnownPropertyIds().stream().map(String::valueOf).toList();
      String name = e.getPropertyName();
      throw HttpFailure.invalid(
          "The body has no member '" + name + "'" + FieldNames.didYouMean(name, known));
    } catch (JsonMappingException e) {
      throw HttpFailure.invalid(
          e.getPath().isEmpty()
              ? "The body is a JSON object."
              : "The value of " + e.getPath().get(0).getFieldName() + " is of the wrong kind.");
    } catch (IOException e) {
      throw HttpFailure.invalid("The body is not valid JSON.");
    }
  }
}
