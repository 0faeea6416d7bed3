package io.shardline.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.shardline.http.HttpFailure;
import io.shardline.http.Request;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.Base64;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;

/** Version 1 of the signature of SLS requests. */
final class SlsSignature implements Signature {
  private static final String SCHEME = "LOG ";
  private static final String ALGORITHM = "HmacSHA1";

  private final Request request;

  SlsSignature(Request request) {
    this.request = request;
  }

  /** A page can send any {@code Authorization}, but a browser never lets it send a {@code Date}. */
  static boolean isOn(Request request) {
    return request.header("Authorization").startsWith(SCHEME) && !request.header("Date").isEmpty();
  }

  @Override
  public String keyId() {
    String value = request.header("Authorization").substring(SCHEME.length());
    return value.substring(0, Math.max(0, value.lastIndexOf(':')));
  }

  @Override
  public Optional<Instant> date() {
    try {
      return Optional.of(Instant.from(DateTimeFormatter.RFC_1123_DATE_TIME.parse(dateOf(request))));
    } catch (DateTimeException e) {
      return Optional.empty();
    }
  }

  @Override
  public HttpFailure refusal(Fault fault, String message) {
    return Refusals.signatureMismatch(message);
  }

  @Override
  public boolean isBy(AccessKey key) {
    String digest =
        request.body().length == 0 ? "" : Secrets.md5(request.body()).toUpperCase(Locale.ROOT);
    String signed =
        String.join(
            "\n",
            request.method(),
            digest,
            request.header("Content-Type"),
            dateOf(request),
            headersOf(request),
            resourceOf(request));
    return Secrets.same(
        request.header("Authorization"), SCHEME + key.id() + ":" + sign(signed, key.secret()));
  }

  private static String dateOf(Request request) {
    return request.header(request.header("x-log-date").isEmpty() ? "Date" : "x-log-date");
  }

  private static String headersOf(Request request) {
    return request.headerNames().stream()
        .filter(name -> name.matches("x-(log|acs)-.*") && !name.equals("x-log-date"))
        .sorted()
        .map(name -> name + ":" + request.header(name))
        .collect(Collectors.joining("\n"));
  }

  private static String resourceOf(Request request) {
    String query = Signature.canonicalQuery(request, (name, value) -> name + "=" + value);
    return request.path() + (query.isEmpty() ? "" : "?" + query);
  }

  private static String sign(String text, String secret) {
    return Base64.getEncoder()
        .encodeToString(Secrets.hmac(ALGORITHM, secret.getBytes(UTF_8), text));
  }
}
