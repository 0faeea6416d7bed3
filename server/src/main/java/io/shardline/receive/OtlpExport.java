package io.shardline.receive;

import io.shardline.formats.FormatRules.Signal;
import io.shardline.formats.Frame;
import io.shardline.formats.OtlpResponses;
import io.shardline.formats.OtlpSurvey;
import io.shardline.http.HttpFailure;
import io.shardline.http.Reply;
import io.shardline.http.Request;
import io.shardline.http.Upload;
import io.shardline.output.Json;
import io.shardline.primitives.Slice;
import io.shardline.received.ReceivedRequest.Content;
import io.shardline.records.NoRecordException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.commons.lang3.StringUtils;

/** OTLP's export of one signal. An answer has the encoding of its request. */
record OtlpExport(Inboxes inboxes, Signal signal) implements Upload {
  /** An SDK sends metrics unless it is told not to, and logs this answer. */
  static final Upload OF_METRICS =
      new Upload() {
        @Override
        public CompletableFuture<Reply> answer(Request request, List<String> names) {
          throw HttpFailure.notFound(
              "Shardline stores spans and logs, and no metrics; set OTEL_METRICS_EXPORTER=none.");
        }

        @Override
        public Reply refuse(Request request, HttpFailure failure) {
          return status(request, failure);
        }
      };

  private static final String STORE_HEADER = "X-Shardline-Store";
  private static final String USUAL_STORE = "otel";
  private static final String PROTOBUF = "application/x-protobuf";
  private static final String JSON = "application/json";
  private static final String TOO_LONG =
      "A record is at most "
          + (Frame.MAX_BYTES >> 20)
          + " MiB; the first part of each longer one is among the store's rejects.";

  private interface Surveyor {
    OtlpSurvey survey(Slice body) throws NoRecordException;
  }

  @Override
  public CompletableFuture<Reply> answer(Request request, List<String> names) {
    return switch (mediaType(request)) {
      case PROTOBUF -> answerProtobuf(request, names);
      case JSON -> answerJson(request);
      default ->
          throw HttpFailure.unsupported(
              "The Content-Type of OTLP is " + PROTOBUF + " or " + JSON + ".");
    };
  }

  @Override
  public Reply refuse(Request request, HttpFailure failure) {
    return status(request, failure);
  }

  CompletableFuture<Reply> answerProtobuf(Request request, List<String> names) {
    Content content =
        signal == Signal.TRACES ? Content.OTLP_PROTOBUF_TRACES : Content.OTLP_PROTOBUF_LOGS;
    return take(request, content, body -> OtlpSurvey.ofProtobuf(body, signal))
        .thenApply(
            rejected ->
                Reply.binary(
                    PROTOBUF,
                    rejected == 0
                        ? Slice.EMPTY
                        : OtlpResponses.partialSuccess(rejected, TOO_LONG)));
  }

  private CompletableFuture<Reply> answerJson(Request request) {
    String count = signal == Signal.TRACES ? "rejectedSpans" : "rejectedLogRecords";
    return take(request, Content.OTLP_JSON, OtlpSurvey::ofJson)
        .thenApply(
            rejected ->
                json(
                    rejected == 0
                        ? Map.of()
                        : Map.of(
                            "partialSuccess",
                            Map.of(count, rejected.toString(), "errorMessage", TOO_LONG))));
  }

  /** Completes with the number of records that will be rejects, as far as a server can see. */
  private CompletableFuture<Long> take(Request request, Content content, Surveyor surveyor) {
    Slice body = Slice.of(request.body());
    OtlpSurvey survey;
    try {
      survey = surveyor.survey(body);
    } catch (NoRecordException e) {
      throw HttpFailure.invalid("Nothing was stored: " + e.reason() + ".");
    }
    if (survey.records() == 0) {
      return CompletableFuture.completedFuture(0L);
    }
    String store = StringUtils.defaultIfEmpty(request.header(STORE_HEADER), USUAL_STORE);
    return inboxes
        .append(store, Inboxes.IfAbsent.CREATE, content, null, body)
        .thenApply(done -> survey.tooLong());
  }

  private static Reply status(Request request, HttpFailure failure) {
    String message = failure.getMessage();
    Reply status =
        mediaType(request).equals(PROTOBUF)
            ? Reply.binary(PROTOBUF, OtlpResponses.status(message))
            : json(Map.of("message", message));
    return status.withStatus(failure.status());
  }

  /** The Collector compares the whole Content-Type, so it has no charset. */
  private static Reply json(Object value) {
    return Reply.binary(JSON, Slice.of(Json.toText(value)));
  }

  private static String mediaType(Request request) {
    return StringUtils.substringBefore(request.header("Content-Type"), ';')
        .strip()
        .toLowerCase(Locale.ROOT);
  }
}
