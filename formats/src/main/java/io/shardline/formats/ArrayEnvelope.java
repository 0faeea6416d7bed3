package io.shardline.formats;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import io.shardline.primitives.Bytes;
import io.shardline.primitives.Slice;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An object with an array whose elements are the records. Each is given as JSON, as it was written,
 * with the object's other members after its own.
 */
final class ArrayEnvelope implements Envelope {
  /** The only member of an input's only object. */
  record SoleArray(String name, boolean spansLines) {}

  private final String path;

  /** Each after a comma. */
  private final Bytes otherMembers = new Bytes(256);

  private VerbatimParser in;
  private long arrayStart = -1;
  private boolean hasElements;
  private @Nullable String problem;

  private ArrayEnvelope(String path, VerbatimParser ahead) {
    this.path = path;
    this.in = ahead;
  }

  /** Empty unless the object has elements at the path, which is a name as flattening gives it. */
  static Optional<Envelope> open(String path, Envelopes.Source ahead, Envelopes.Source behind)
      throws IOException {
    ArrayEnvelope envelope = new ArrayEnvelope(path, new VerbatimParser(ahead.open()));
    try {
      if (envelope.in.next() == JsonToken.START_OBJECT) {
        envelope.lookAhead("");
      }
    } catch (JsonProcessingException e) {
      envelope.problem = "the envelope breaks off; the records before that are stored";
    }
    if (!envelope.hasElements) {
      return Optional.empty();
    }
    InputStream array = behind.open();
    array.skipNBytes(envelope.arrayStart);
    envelope.in = new VerbatimParser(array);
    envelope.in.next();
    return Optional.of(envelope);
  }

  /** Empty unless the input is one object whose only member is an array of objects. */
  static Optional<SoleArray> soleArrayOf(InputStream input) throws IOException {
    try (JsonParser parser = JsonParsers.of(input)) {
      boolean isObject = parser.nextToken() == JsonToken.START_OBJECT;
      int firstLine = parser.currentTokenLocation().getLineNr();
      String name = isObject ? parser.nextFieldName() : null;
      if (name == null
          || parser.nextToken() != JsonToken.START_ARRAY
          || parser.nextToken() != JsonToken.START_OBJECT) {
        return Optional.empty();
      }
      while (parser.isExpectedStartObjectToken()) {
        parser.skipChildren().nextToken();
      }
      boolean ends =
          parser.hasToken(JsonToken.END_ARRAY) && parser.nextToken() == JsonToken.END_OBJECT;
      boolean spansLines = parser.currentTokenLocation().getLineNr() > firstLine;
      return ends && parser.nextToken() == null
          ? Optional.of(new SoleArray(name, spansLines))
          : Optional.empty();
    } catch (JsonProcessingException e) {
      return Optional.empty();
    }
  }

  @Override
  public @Nullable Entry next() throws IOException {
    try {
      return in.next() == JsonToken.END_ARRAY ? null : entryOf(in.value());
    } catch (JsonProcessingException e) {
      // The parser that was ahead has stopped here too.
      return null;
    }
  }

  @Override
  public long bytesRead() {
    return arrayStart + in.bytesRead();
  }

  @Override
  public Optional<String> problem() {
    return Optional.ofNullable(problem);
  }

  private void lookAhead(String prefix) throws IOException {
    while (in.next() == JsonToken.FIELD_NAME) {
      String name = prefix + in.name();
      JsonToken value = in.next();
      if (value == JsonToken.START_ARRAY && name.equals(path) && arrayStart < 0) {
        arrayStart = in.tokenStart();
        while (in.next() != JsonToken.END_ARRAY) {
          hasElements = true;
          in.value();
        }
      } else if (value == JsonToken.START_OBJECT && path.startsWith(name + ".")) {
        lookAhead(name + ".");
      } else {
        Slice written = in.value();
        if (otherMembers.size() > Frame.MAX_BYTES) {
          throw new StreamConstraintsException("The envelope is too long");
        }
        otherMembers.addByte(',');
        addMember(name, written, otherMembers);
      }
    }
  }

  /** An element that is no object is a field with the array's name. */
  private Entry entryOf(Slice element) {
    Bytes json = new Bytes(element.length() + otherMembers.size() + 2);
    Slice others = otherMembers.view();
    if (element.hasAt(0, '{')) {
      int end = element.length() - 1;
      while (Framer.isSpace(element.byteAt(end - 1))) {
        end--;
      }
      json.add(element.slice(0, end));
      json.add(end == 1 && others.length() > 0 ? others.slice(1, others.length() - 1) : others);
    } else {
      json.addByte('{');
      addMember(path, element, json);
      json.add(others);
    }
    json.addByte('}');
    return json::toArray;
  }

  private static void addMember(String name, Slice value, Bytes out) {
    out.add(
        Slice.of('"' + new String(JsonStringEncoder.getInstance().quoteAsString(name)) + "\":"));
    out.add(value);
  }
}
