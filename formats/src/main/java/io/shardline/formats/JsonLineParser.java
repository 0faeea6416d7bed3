package io.shardline.formats;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import io.shardline.primitives.Bytes;
import io.shardline.primitives.Slice;
import io.shardline.records.NoRecordException;
import io.shardline.records.RawRecord;
import io.shardline.schema.Spelling;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads a frame that is one JSON object. Nested objects are flattened with dots, and arrays stay
 * JSON text, without the blanks that only lay it out.
 */
final class JsonLineParser extends RecordParser {
  static final int MAX_DEPTH = 100;
  static final int MOST_BYTES_A_CHAR = 6;

  private static final int MAX_REMEMBERED_NAME_CHARS = 1 << 20;
  private static final int MISSES_PER_TEMPLATE = 64;
  private static final Slice EMPTY_OBJECT = Slice.of("{}");

  private final JsonFactory json =
      JsonFactory.builder()
          .disable(JsonFactory.Feature.CHARSET_DETECTION)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(MAX_DEPTH)
                  .maxNumberLength(Frame.MAX_BYTES)
                  .build())
          .build();

  /** The flattened names of each object's members. Reused strings compare by identity. */
  private final Map<String, Map<String, String>> dottedNames = new HashMap<>();

  private final List<String> arrayNames = new ArrayList<>();
  private long rememberedNameChars;
  private long nameChars;

  /** Creating a parser costs as much as a short line, so it is reused until a line fails. */
  private @Nullable JsonParser intact;

  private LineFeed feed = new LineFeed();
  private final LineTemplates templates = new LineTemplates();
  private int[] valueStarts = new int[16];
  private int misses;

  /** Whether the name is certain to pass, however JSON escapes it. */
  static boolean surelyAccepts(String name) {
    return name.length() <= StreamReadConstraints.DEFAULT_MAX_NAME_LEN / MOST_BYTES_A_CHAR
        && !hasLoneSurrogate(name);
  }

  static boolean hasLoneSurrogate(String text) {
    for (int index = 0; index < text.length(); index++) {
      if (Character.isSurrogate(text.charAt(index))) {
        return text.codePoints().anyMatch(code -> Character.getType(code) == Character.SURROGATE);
      }
    }
    return false;
  }

  /** Whether the text is a JSON object with members. If not, the record may be partly filled. */
  boolean tryParse(Slice text, RawRecord record) {
    try {
      return text.hasAt(Framer.afterSpaces(text, 0), '{')
          && parse(text, record)
          && record.size() > 0;
    } catch (NoRecordException e) {
      return false;
    }
  }

  /** The fields of the last record that are arrays. */
  List<String> arrayNames() {
    return arrayNames;
  }

  @Override
  boolean parseValid(Slice line, Frame frame, RawRecord record) throws NoRecordException {
    arrayNames.clear();
    if (!templates.read(line, record)) {
      record.clear();
      parseFully(line, record);
      // Where lines differ all the time, a new template for each would only add to the work.
      if (misses++ % MISSES_PER_TEMPLATE == 0) {
        templates.add(line, record.names(), valueStarts);
      }
    }
    return true;
  }

  private void parseFully(Slice line, RawRecord record) throws NoRecordException {
    nameChars = 0;
    try {
      JsonParser parser = takeParser();
      feed.next(line);
      if (parser.nextToken() != JsonToken.START_OBJECT) {
        throw new NoRecordException("the text is not a JSON object");
      }
      addMembers(parser, null, line, record);
      // A message, unlike a line, may end in a line break.
      if (Framer.afterSpaces(line, tokenStart(parser) + 1) < line.length()) {
        throw new NoRecordException("the text goes on after its JSON object");
      }
      intact = parser;
    } catch (JsonEOFException e) {
      throw new NoRecordException("the text ends inside its JSON object");
    } catch (StreamConstraintsException e) {
      throw new NoRecordException(
          "the record is past a limit: " + e.getOriginalMessage().replaceFirst(", from `.*", ")"));
    } catch (JsonProcessingException e) {
      throw new NoRecordException(
          "the text is not valid JSON: "
              + e.getOriginalMessage()
                  .replaceFirst(
                      "(?s)(: was expecting \\(|: enable `| \\(start marker| \\(for \\w+"
                          + " starting).*",
                      ""));
    } catch (CharacterCodingException e) {
      throw new NoRecordException(
          "a string holds half of a surrogate pair, which UTF-8 cannot store");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private JsonParser takeParser() throws IOException {
    JsonParser parser = intact;
    intact = null;
    if (parser == null) {
      feed = new LineFeed();
      parser = json.createParser(feed);
    }
    return parser;
  }

  private void addMembers(
      JsonParser parser, @Nullable String objectName, Slice line, RawRecord record)
      throws IOException, NoRecordException {
    for (String member = parser.nextFieldName(); member != null; member = parser.nextFieldName()) {
      String name = objectName == null ? member : dotted(objectName, member);
      JsonToken token = parser.nextToken();
      int start = tokenStart(parser);
      if (record.size() == valueStarts.length) {
        valueStarts = Arrays.copyOf(valueStarts, 2 * valueStarts.length);
      }
      valueStarts[record.size()] = start;
      switch (token) {
        case START_OBJECT -> {
          int before = record.size();
          addMembers(parser, name, line, record);
          if (record.size() == before) {
            record.add(name, Spelling.TEXT, EMPTY_OBJECT);
          }
        }
        case START_ARRAY -> {
          arrayNames.add(name);
          record.add(name, Spelling.TEXT, skipArray(parser, line, start));
        }
        case VALUE_NULL -> record.addNull(name);
        case VALUE_STRING -> record.add(name, Spelling.TEXT, string(parser, line, start + 1));
        default -> record.add(name, Spelling.LITERAL, line.slice(start, parser.getTextLength()));
      }
    }
  }

  /** A string without escapes is its own UTF-8. */
  private static Slice string(JsonParser parser, Slice line, int start) throws IOException {
    int end =
        JsonStrings.plainEnd(line.array(), line.offset() + start, line.offset() + line.length())
            - line.offset();
    if (line.hasAt(end, '"')) {
      return line.slice(start, end - start);
    }
    return Slice.of(
        UTF_8
            .newEncoder()
            .encode(
                CharBuffer.wrap(
                    parser.getTextCharacters(), parser.getTextOffset(), parser.getTextLength())));
  }

  private Slice skipArray(JsonParser parser, Slice line, int start) throws IOException {
    parser.skipChildren();
    Slice written = line.slice(start, tokenStart(parser) + 1 - start);
    Bytes compact = new Bytes(written.length());
    boolean inString = false;
    boolean escaped = false;
    for (int index = 0; index < written.length(); index++) {
      byte next = written.byteAt(index);
      if (inString || !Framer.isSpace(next)) {
        compact.addByte(next);
      }
      inString ^= next == '"' && !escaped;
      escaped = next == '\\' && !escaped;
    }
    return compact.view();
  }

  private int tokenStart(JsonParser parser) {
    return feed.indexOf(parser.currentTokenLocation().getByteOffset());
  }

  private String dotted(String objectName, String member) throws NoRecordException {
    // Flattening repeats an object's name for each member, so a small record could otherwise become
    // a huge one.
    nameChars += objectName.length() + member.length();
    if (nameChars > Frame.MAX_BYTES) {
      throw new NoRecordException(
          "the record's dotted names are longer than " + (Frame.MAX_BYTES >> 20) + " MiB in all");
    }
    if (rememberedNameChars > MAX_REMEMBERED_NAME_CHARS) {
      dottedNames.clear();
      rememberedNameChars = 0;
    }
    Map<String, String> members =
        dottedNames.computeIfAbsent(objectName, unused -> new HashMap<>());
    String name = members.get(member);
    if (name == null) {
      name = objectName + "." + member;
      members.put(member, name);
      rememberedNameChars += name.length();
    }
    return name;
  }
}
