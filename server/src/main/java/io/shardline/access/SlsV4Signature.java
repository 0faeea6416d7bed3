package io.shardline.access;

import io.shardline.http.HttpFailure;
import io.shardline.http.Request;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Version 4 of the signature of SLS requests. Any region will do.
 *
 * <p>A page can send all of its headers, so it does not show that the sender is no browser.
 */
final class SlsV4Signature implements Signature {
  private static final String SCHEME = "SLS4-HMAC-SHA256";
  private static final String SECRET_PREFIX = "aliyun_v4";
  private static final String DATE = "x-log-date";
  private static final Pattern AUTHORIZATION =
      Pattern.compile(
          SCHEME
              + " Credential=(?<id>[^/]+)/(?<scope>\\d{8}/[^/,]*/sls/aliyun_v4_request),"
              + " ?Signature=(?<signature>\\w+)");
  private static final Pattern SIGNED_HEADER = Pattern.compile("host|content-type|x-(log|acs)-.*");

  private final Request request;

  SlsV4Signature(Request request) {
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
    return ScopedSigning.date(request.header(DATE), part("scope"));
  }

  @Override
  public boolean isBy(AccessKey key) {
    // HTTP/2 does not have the host among its headers.
    List<String> names =
        Stream.concat(request.headerNames().stream(), Stream.of("host"))
            .filter(SIGNED_HEADER.asMatchPredicate())
            .distinct()
            .sorted()
            .toList();
    String canonical =
        String.join(
            "\n",
            request.method(),
            request.path(),
            Signature.canonicalQuery(request, SlsV4Signature::parameter),
            names.stream()
                .map(name -> name + ":" + request.header(name).strip() + "\n")
                .collect(Collectors.joining()),
            String.join(";", names),
            Secrets.sha256(request.body()));
    return Secrets.same(
        part("signature"),
        ScopedSigning.sign(
            SCHEME, SECRET_PREFIX + key.secret(), request.header(DATE), part("scope"), canonical));
  }

  @Override
  public HttpFailure refusal(Fault fault, String message) {
    return Refusals.signatureMismatch(message);
  }

  private String part(String name) {
    Matcher parts = AUTHORIZATION.matcher(request.header("Authorization"));
    if (!parts.matches()) {
      throw Refusals.signatureMismatch(
          "A signature is written as "
              + SCHEME
              + " Credential=ID/DAY/REGION/sls/aliyun_v4_request,Signature=HEX.");
    }
    return parts.group(name);
  }

  private static String parameter(String name, String value) {
    return value.isEmpty() ? name : name + "=" + ScopedSigning.encode(value);
  }
}
