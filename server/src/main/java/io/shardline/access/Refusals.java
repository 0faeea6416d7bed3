package io.shardline.access;

import io.shardline.http.HttpFailure;
import java.net.HttpURLConnection;
import java.time.Duration;

/** The ways in which a caller is turned away. */
final class Refusals {
  private static final int TOO_MANY_REQUESTS = 429;

  private Refusals() {}

  static HttpFailure unauthorized(String message) {
    return challenge("Unauthorized", message);
  }

  /** With the code that SLS's clients know. */
  static HttpFailure signatureMismatch(String message) {
    return challenge("SignatureNotMatch", message);
  }

  static HttpFailure tooManyGuesses(Duration wait) {
    long seconds = wait.plusSeconds(1).minusNanos(1).toSeconds();
    return new HttpFailure(
            TOO_MANY_REQUESTS,
            "TooManyGuesses",
            "Too many wrong keys have come from this address. Check the key, and try again in "
                + seconds
                + " s.")
        .withHeader("Retry-After", Long.toString(seconds));
  }

  /** Never asks for Basic, which a browser would keep, and add to the requests of other sites. */
  private static HttpFailure challenge(String code, String message) {
    return new HttpFailure(HttpURLConnection.HTTP_UNAUTHORIZED, code, message)
        .withHeader("WWW-Authenticate", "Bearer realm=\"Shardline\"");
  }
}
