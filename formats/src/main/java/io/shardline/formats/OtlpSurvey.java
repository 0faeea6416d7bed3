package io.shardline.formats;

import com.fasterxml.jackson.core.JsonProcessingException;
import io.shardline.primitives.Slice;
import io.shardline.records.NoRecordException;
import java.io.IOException;

/**
 * What a server can see of an OTLP request without decoding its records.
 *
 * @param records how many spans or log records it has
 * @param tooLong how many of them are over the limit, and so will be rejects
 */
public record OtlpSurvey(long records, long tooLong) {
  /** A token may take two bytes in a request, and fifty times as many in memory. */
  private static final int MOST_TOKENS = 1_000_000;

  /** Throws a {@link NoRecordException} if the request as a whole cannot be read. */
  public static OtlpSurvey ofProtobuf(Slice request, FormatRules.Signal signal)
      throws NoRecordException {
    ProtobufSurvey survey = new ProtobufSurvey(request);
    // Refuses metrics, as the job would.
    survey.typeOfRecords(signal);
    return new OtlpSurvey(survey.records(), survey.longRecords());
  }

  /** Throws a {@link NoRecordException} if the request as a whole cannot be read. */
  public static OtlpSurvey ofJson(Slice request) throws NoRecordException {
    int afterMark =
        Framer.afterByteOrderMark(
            request.array(), request.offset(), request.offset() + request.length());
    int start = Framer.afterSpaces(request, afterMark - request.offset());
    // A NUL would make the parser guess UTF-16.
    if (!request.hasAt(start, '{') || request.hasAt(start + 1, '\0')) {
      throw new NoRecordException("the OTLP request is not a JSON object in UTF-8");
    }
    try {
      return of(new OtlpWalk(request, OtlpRequest.DESCENTS));
    } catch (JsonProcessingException e) {
      throw new NoRecordException("the OTLP request is not valid JSON: " + e.getOriginalMessage());
    } catch (IOException e) {
      throw new NoRecordException("the OTLP request is not valid JSON: " + e.getMessage());
    }
  }

  private static OtlpSurvey of(OtlpWalk walk) throws IOException, NoRecordException {
    long records = 0;
    long tooLong = 0;
    long contextTokens = 0;
    String unknown = null;
    for (OtlpWalk.Part part = walk.next(); part != OtlpWalk.Part.END; part = walk.next()) {
      switch (part) {
        case RECORD -> {
          long start = walk.bytesRead();
          checkTokens(walk.skipValue());
          records++;
          tooLong += walk.bytesRead() - start > Frame.MAX_BYTES ? 1 : 0;
        }
        case RESOURCE -> contextTokens = 0;
        case SCOPE -> contextTokens += 2;
        case RESOURCE_MEMBER, SCOPE_MEMBER -> {
          checkIsNoList(walk);
          contextTokens += walk.skipValue();
        }
        case REQUEST_MEMBER -> {
          checkIsNoList(walk);
          unknown = walk.name();
        }
        case OTHER ->
            throw new NoRecordException(
                "an element of " + walk.name() + " in the OTLP request is no object");
        default -> {}
      }
      checkTokens(contextTokens);
    }
    if (walk.hasTrailingText()) {
      throw new NoRecordException("the body has more than the one OTLP request");
    } else if (records == 0 && unknown != null) {
      // Success would tell a sender of metrics, or of plain JSON, that its data is stored.
      throw new NoRecordException(
          "the body has " + unknown + ", and neither resourceSpans nor resourceLogs with a record");
    }
    return new OtlpSurvey(records, tooLong);
  }

  /** The walk enters each list that is an array, so this one's records would be passed over. */
  private static void checkIsNoList(OtlpWalk walk) throws NoRecordException {
    if (walk.isAtNameOfAList()) {
      throw new NoRecordException(walk.name() + " in the OTLP request is no array");
    }
  }

  private static void checkTokens(long tokens) throws NoRecordException {
    if (tokens > MOST_TOKENS) {
      throw new NoRecordException(
          "a record or a resource of the OTLP request has more than a million names and values");
    }
  }
}
