package io.shardline.formats;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import io.shardline.primitives.Slice;
import io.shardline.records.RawRecord;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Tells which objects of an input are envelopes, and opens them. */
public final class Envelopes {
  /** Gives the bytes of an object, and perhaps others after it. */
  public interface Source {
    InputStream open() throws IOException;
  }

  private final FormatRules rules;
  private final @Nullable String path;
  private final boolean takesOtlp;
  private final boolean takesJaeger;

  public Envelopes(Dialect dialect) {
    this.rules = dialect.rules();
    this.path = isJson(dialect) ? rules.recordsPath() : null;
    this.takesOtlp = dialect.unwrapsOtlp();
    this.takesJaeger =
        isJson(dialect) && (rules.format() == null || rules.format() == Format.JAEGER);
  }

  /**
   * Adds to a detected dialect what the whole of a file of JSON shows: that it is one envelope, or
   * that it is OTLP, where an empty object is an empty request.
   *
   * @param rest what follows the head. It is read only as far as the first object goes.
   */
  public static Dialect ofFile(Dialect detected, byte[] head, InputStream rest) throws IOException {
    FormatRules rules = detected.rules();
    if (!isJson(detected) || rules.format() == Format.JSONL) {
      return detected;
    }
    Slice first =
        detected.newFramer().firstFrames(head).stream()
            .map(frame -> new Slice(head, frame.start(), head.length - frame.start()))
            .filter(text -> !isEmptyObject(text))
            .findFirst()
            .orElse(Slice.EMPTY);
    boolean undecided = rules.format() == null && rules.recordsPath() == null;
    if (new Envelopes(detected).mayBegin(first)) {
      return Dialect.of(
          fillsItsLines(first) ? Format.JSON : detected.layout(),
          undecided && OtlpRequest.begins(first) ? with(rules, Format.OTLP, null) : rules);
    } else if (!undecided) {
      return detected;
    }
    int start = Framer.afterByteOrderMark(head, 0, head.length);
    return ArrayEnvelope.soleArrayOf(
            new SequenceInputStream(
                new ByteArrayInputStream(head, start, head.length - start), rest))
        .map(
            array ->
                Dialect.of(
                    array.spansLines() ? Format.JSON : detected.layout(),
                    with(rules, null, array.name())))
        .orElse(detected);
  }

  /** The dialect in which the records of an envelope are read. */
  public Dialect ofEntries() {
    return Dialect.of(Format.JSONL, with(rules, Format.JSONL, null));
  }

  /** Whether an object that is too long to be a record may be an envelope. */
  public boolean mayBegin(Slice beginning) {
    return (path != null && JsonOutline.of(beginning).isObject())
        || (takesOtlp && OtlpRequest.begins(beginning))
        || (takesJaeger && JaegerDownload.begins(JsonOutline.of(beginning)));
  }

  /**
   * Opens the object if it is an envelope.
   *
   * @param beginning all of the object, or its first part
   */
  public Optional<Envelope> open(Slice beginning, Source ahead, Source behind) throws IOException {
    if (path != null) {
      Optional<Envelope> named = ArrayEnvelope.open(path, ahead, behind);
      if (named.isPresent()) {
        return named;
      }
    }
    if (takesOtlp && OtlpRequest.begins(beginning)) {
      return Optional.of(new OtlpRequest(beginning, ahead.open(), behind.open()));
    }
    JsonNode outline = JsonOutline.of(takesJaeger ? beginning : Slice.EMPTY);
    return JaegerDownload.begins(outline)
            || (rules.format() == Format.JAEGER && JaegerDownload.isEmpty(outline))
        ? Optional.of(new JaegerDownload(ahead.open(), behind.open()))
        : Optional.empty();
  }

  /** A quick test of a parsed object, which nearly all that are no envelope fail. */
  boolean mayBeOne(Slice text, List<String> arrayNames) {
    for (String name : arrayNames) {
      if (name.equals(path)
          || (takesOtlp && OtlpRequest.mayBeItsList(name))
          || (takesJaeger && name.equals(JaegerDownload.TRACES))) {
        return true;
      }
    }
    return takesOtlp && OtlpRequest.beginsWithItsList(text);
  }

  boolean isEmptyRequest(RawRecord record) {
    return record.size() == 0 && rules.format() == Format.OTLP;
  }

  /** Whether one value has several lines, and is valid up to the last of them. */
  private static boolean fillsItsLines(Slice text) throws IOException {
    long lines = text.toString().lines().count();
    try (JsonParser parser = JsonParsers.of(text)) {
      parser.nextToken();
      parser.skipChildren();
      return false;
    } catch (JsonProcessingException e) {
      return lines > 2 && e.getLocation() != null && e.getLocation().getLineNr() >= lines;
    }
  }

  private static boolean isEmptyObject(Slice text) {
    return text.hasAt(0, '{') && text.hasAt(1, '}');
  }

  private static boolean isJson(Dialect dialect) {
    return dialect.layout() == Format.JSONL || dialect.layout() == Format.JSON;
  }

  private static FormatRules with(
      FormatRules rules, @Nullable Format format, @Nullable String recordsPath) {
    return new FormatRules(format, null, null, rules.parsedFields(), recordsPath, null);
  }
}
