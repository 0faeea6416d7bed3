package io.shardline.http;

import io.shardline.alteration.StaleVersionException;
import io.shardline.deadline.QueryStoppedException;
import io.shardline.failure.RefusedException;
import io.shardline.memory.MemoryBusyException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletionException;
import org.eclipse.jetty.http.HttpStatus;

/** A request that is answered with an error, with one of SLS's error codes. */
public final class HttpFailure extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final int status;
  private final String code;
  private final transient Map<String, String> headers;

  public HttpFailure(int status, String code, String message) {
    this(status, code, message, Map.of());
  }

  private HttpFailure(int status, String code, String message, Map<String, String> headers) {
    super(message, null, false, false);
    this.headers = headers;
    this.status = status;
    this.code = code;
  }

  public static HttpFailure invalid(String message) {
    return invalid("ParameterInvalid", message);
  }

  public static HttpFailure invalid(String code, String message) {
    return new HttpFailure(HttpStatus.BAD_REQUEST_400, code, message);
  }

  public static HttpFailure forbidden(String message) {
    return new HttpFailure(HttpStatus.FORBIDDEN_403, "Forbidden", message);
  }

  public static HttpFailure notFound(String message) {
    return notFound("NotFound", message);
  }

  public static HttpFailure notFound(String code, String message) {
    return new HttpFailure(HttpStatus.NOT_FOUND_404, code, message);
  }

  /** Status 429, for a query that the server has no thread or memory for now. */
  public static HttpFailure busy(String message) {
    return new HttpFailure(HttpStatus.TOO_MANY_REQUESTS_429, "ReadQuotaExceed", message);
  }

  /** Status 503 with a {@code Retry-After}, which the clients that send rows retry. */
  public static HttpFailure unavailable(String message) {
    return new HttpFailure(HttpStatus.SERVICE_UNAVAILABLE_503, "ServerBusy", message)
        .withHeader("Retry-After", "1");
  }

  /** For a body of a type or an encoding that the route does not take. */
  public static HttpFailure unsupported(String message) {
    return new HttpFailure(HttpStatus.UNSUPPORTED_MEDIA_TYPE_415, "UnsupportedMediaType", message);
  }

  static HttpFailure tooLarge(int mostBytes) {
    return new HttpFailure(
        HttpStatus.PAYLOAD_TOO_LARGE_413,
        "PostBodyTooLarge",
        mostBytes < Upload.MOST_BYTES
            ? "A body is at most " + (mostBytes >> 10) + " KiB."
            : "A body is at most "
                + (mostBytes >> 20)
                + " MiB, also after decompression; send smaller batches.");
  }

  /** How a route's failure is answered. */
  public static HttpFailure of(Throwable failure) {
    if (failure instanceof CompletionException && failure.getCause() != null) {
      return of(failure.getCause());
    }
    String message = Objects.requireNonNullElse(failure.getMessage(), failure.toString());
    if (failure instanceof HttpFailure own) {
      return own;
    }
    if (failure instanceof QueryStoppedException stopped) {
      return stopped.wasCancelled()
          ? new HttpFailure(HttpStatus.CONFLICT_409, "QueryCancelled", message)
          : new HttpFailure(HttpStatus.GATEWAY_TIMEOUT_504, "QueryTimeout", message);
    }
    if (failure.getCause() instanceof MemoryBusyException) {
      return busy(message);
    }
    if (failure instanceof StaleVersionException) {
      return new HttpFailure(HttpStatus.CONFLICT_409, "VersionConflict", message);
    }
    return failure instanceof RefusedException
        ? invalid(message)
        : new HttpFailure(HttpStatus.INTERNAL_SERVER_ERROR_500, "InternalServerError", message);
  }

  @Override
  public String getMessage() {
    return String.valueOf(super.getMessage());
  }

  public int status() {
    return status;
  }

  public String code() {
    return code;
  }

  /** They are sent with the refusal, however it is worded. */
  public Map<String, String> headers() {
    return headers;
  }

  public HttpFailure withHeader(String name, String value) {
    Map<String, String> all = new HashMap<>(headers);
    all.put(name, value);
    return new HttpFailure(status, code, getMessage(), all);
  }

  public Reply toReply() {
    return Reply.json(Map.of("errorCode", code, "errorMessage", getMessage()))
        .withStatus(status)
        .withHeaders(headers);
  }
}
