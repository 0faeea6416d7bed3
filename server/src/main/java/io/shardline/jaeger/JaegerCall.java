package io.shardline.jaeger;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.shardline.http.HttpFailure;
import io.shardline.http.Reply;
import io.shardline.http.Request;
import io.shardline.primitives.Slice;
import io.shardline.traces.Traces;
import java.io.IOException;
import java.io.UncheckedIOException;

/**
 * One request to a route of a store.
 *
 * @param name what the path has after the store's name, if anything: a service or a trace's id
 */
record JaegerCall(Request request, Traces traces, String name) {
  private static final String TYPE = "application/json; charset=utf-8";
  private static final ObjectMapper JSON =
      JsonMapper.builder()
          .disable(SerializationFeature.FLUSH_AFTER_WRITE_VALUE)
          .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
          .build();

  /** Writes an answer. */
  interface Body {
    void writeTo(JsonGenerator json) throws IOException;
  }

  Parameters parameters() {
    return new Parameters(request);
  }

  Reply reply(Object value) {
    return stream(json -> json.writeObject(value));
  }

  /** A failure while the body is written is still answered as one. */
  Reply stream(Body body) {
    return Reply.streamed(
        request,
        TYPE,
        out -> {
          try (JsonGenerator json = JSON.createGenerator(out)) {
            body.writeTo(json);
          }
        });
  }

  /** For an error, which must be sent also when there is no room for streamed replies. */
  static Reply small(Object value) {
    return Reply.binary(TYPE, Slice.of(JSON.valueToTree(value).toString()));
  }

  static void write(JsonGenerator json, Object value) {
    try {
      json.writeObject(value);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static HttpFailure notFound(String message) {
    return HttpFailure.notFound("TraceNotExist", message);
  }
}
