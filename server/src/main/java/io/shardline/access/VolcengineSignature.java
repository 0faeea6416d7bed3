package io.shardline.access;

import static io.shardline.access.ScopedSigning.encode;

import io.shardline.http.HttpFailure;
import io.shardline.http.Request;
import java.net.HttpURLConnection;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The signature of requests to TLS, the log service of Volcengine. Any region will do.
 *
 * <p>A page can send all of its headers, so it does not show that the sender is no browser.
 */
final class VolcengineSignature implements Signature {
  private static final String SCHEME = "HMAC-SHA256";
  private static final Pattern AUTHORIZATION =
      Pattern.compile(
          SCHEME
              + " Credential=(?<id>[^/]+)/(?<scope>\\d{8}/[^/,]*/[^/,]+/request),"
              + " ?SignedHeaders=(?<headers>[^,]*), ?Signature=(?<signature>\\w+)");

  private final Request request;

  VolcengineSignature(Request request) {
    this.request = request;
  }

  static boolean isOn(Request request) {
    return request.header("Authorization").startsWith(SCHEME + " ");
  }

  @Override
  public String keyId() {
    return part("id");
  }

  @Override
  public Optional<Instant> date() {
    return ScopedSigning.date(request.header("X-Date"), part("scope"));
  }

  @Override
  public boolean isBy(AccessKey key) {
    String canonical =
        String.join(
            "\n",
            request.method(),
            encode(request.path()).replace("%2F", "/"),
            Signature.canonicalQuery(request, (name, value) -> encode(name) + "=" + encode(value)),
            canonicalHeaders(),
            part("headers"),
            Secrets.sha256(request.body()));
    return Secrets.same(
        part("signature"),
        ScopedSigning.sign(
            SCHEME, key.secret(), request.header("X-Date"), part("scope"), canonical));
  }

  @Override
  public HttpFailure refusal(Fault fault, String message) {
    return forbidden(
        switch (fault) {
          case STALE -> "RequestTimeTooSkewed";
          case UNKNOWN_KEY -> "InvalidAccessKeyId";
          case MISMATCH -> "SignatureDoesNotMatch";
        },
        message);
  }

  private String part(String name) {
    Matcher parts = AUTHORIZATION.matcher(request.header("Authorization"));
    if (!parts.matches()) {
      throw forbidden(
          "AuthorizationQueryParametersError",
          "A signature is written as "
              + SCHEME
              + " Credential=ID/DAY/REGION/TLS/request, SignedHeaders=NAMES, Signature=HEX.");
    }
    return parts.group(name);
  }

  private String canonicalHeaders() {
    StringBuilder lines = new StringBuilder();
    for (String name : new LinkedHashSet<>(List.of(part("headers").split(";", -1)))) {
      String value = request.header(name).strip();
      lines
          .append(name)
          .append(':')
          .append(name.equals("host") ? value.replaceFirst(":(80|443)$", "") : value)
          .append('\n');
    }
    return lines.toString();
  }

  private static HttpFailure forbidden(String code, String message) {
    return new HttpFailure(HttpURLConnection.HTTP_FORBIDDEN, code, message);
  }
}
