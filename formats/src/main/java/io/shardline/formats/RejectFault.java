package io.shardline.formats;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import io.shardline.manifest.Reject;
import io.shardline.primitives.Slice;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Finds the place in a reject's text at which its parser gave up. A reject keeps only its reason,
 * so the text is read again.
 */
public final class RejectFault {
  private static final Pattern NAMED_BYTE = Pattern.compile(" at byte (\\d{1,9}), ");
  private static final Pattern JSON_SYNTAX =
      Pattern.compile("not valid JSON|(after|inside) its JSON object");

  private static final JsonFactory JSON =
      JsonFactory.builder().disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES).build();

  private RejectFault() {}

  /**
   * The index of that place in the decoded text, which is its length if it ends too early. Empty if
   * the reason is about the record as a whole.
   */
  public static OptionalInt in(Reject reject) {
    Slice text = reject.text();
    Matcher named = NAMED_BYTE.matcher(reject.reason());
    if (reject.reason().contains("not valid UTF-8")) {
      return firstInvalidByte(text);
    } else if (JSON_SYNTAX.matcher(reject.reason()).find()) {
      return inJson(text.toString());
    } else if (named.find()) {
      int before = Math.min(text.length(), Integer.parseInt(named.group(1)) - 1);
      return OptionalInt.of(text.slice(0, before).toString().length());
    }
    return OptionalInt.empty();
  }

  private static OptionalInt firstInvalidByte(Slice text) {
    CharBuffer valid = CharBuffer.allocate(text.length());
    ByteBuffer bytes = text.toByteBuffer();
    return UTF_8.newDecoder().decode(bytes, valid, true).isError()
        ? OptionalInt.of(valid.position())
        : OptionalInt.empty();
  }

  private static OptionalInt inJson(String text) {
    try (JsonParser parser = JSON.createParser(text.toCharArray())) {
      parser.nextToken();
      parser.skipChildren();
      return IntStream.range((int) parser.currentLocation().getCharOffset(), text.length())
          .filter(index -> !Character.isWhitespace(text.charAt(index)))
          .findFirst();
    } catch (JsonEOFException e) {
      return OptionalInt.of(text.length());
    } catch (JsonProcessingException e) {
      return e.getLocation() == null
          ? OptionalInt.empty()
          : OptionalInt.of((int) Math.min(text.length(), e.getLocation().getCharOffset()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
