package io.shardline.volcengine;

import static java.net.HttpURLConnection.HTTP_CONFLICT;
import static java.net.HttpURLConnection.HTTP_FORBIDDEN;

import io.shardline.http.HttpFailure;
import io.shardline.http.Reply;
import java.util.Map;

/** Words a refusal as TLS does. A status that its SDKs retry stays one that they retry. */
final class Errors {
  private Errors() {}

  static Reply toReply(HttpFailure failure) {
    HttpFailure own = translate(failure);
    return Reply.json(Map.of("ErrorCode", own.code(), "ErrorMessage", own.getMessage()))
        .withStatus(own.status())
        .withHeaders(failure.headers());
  }

  private static HttpFailure translate(HttpFailure failure) {
    String message = failure.getMessage();
    return switch (failure.code()) {
      case "ParameterInvalid",
          "UnsupportedMediaType",
          "MissingBodyRawSize",
          "InvalidBodyRawSize",
          "InvalidKey",
          "InvalidTimestamp",
          "InvalidTimeRange" ->
          HttpFailure.invalid("InvalidArgument", message);
      case "PostBodyInvalid", "PostBodyUncompressError", "InvalidEncoding" ->
          HttpFailure.invalid("DeserializeFailed", message);
      case "PostBodyTooLarge" ->
          new HttpFailure(failure.status(), "LogGroupListSizeTooLarge", message);
      case "InvalidQueryString" -> HttpFailure.invalid("SearchSyntaxError", message);
      case "LogStoreNotExist" -> HttpFailure.notFound("TopicNotExist", message);
      case "LogStoreAlreadyExist" -> new HttpFailure(HTTP_CONFLICT, "TopicAlreadyExist", message);
      case "Unauthorized" -> new HttpFailure(failure.status(), "AuthFailed", message);
      case "Forbidden" -> new HttpFailure(HTTP_FORBIDDEN, "AccessDenied", message);
      case "TooManyGuesses" -> new HttpFailure(failure.status(), "ExceedQPSLimit", message);
      case "ReadQuotaExceed" -> new HttpFailure(failure.status(), "ExceedCountLimit", message);
      case "ServerBusy" -> new HttpFailure(failure.status(), "ExceedRateLimit", message);
      case "NotFound" ->
          HttpFailure.notFound(
              "MethodNotSupport",
              message
                  + " Of TLS, Shardline serves topics and shards, and puts, consumes and searches"
                  + " logs, for which it needs no index.");
      default -> failure;
    };
  }
}
