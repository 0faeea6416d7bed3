package io.shardline.access;

import io.shardline.http.HttpFailure;
import io.shardline.http.Request;
import java.time.Instant;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.BinaryOperator;

/** The signature that a request carries, in the form of one service. */
interface Signature {
  /** Why a signature is refused. */
  enum Fault {
    STALE,
    UNKNOWN_KEY,
    MISMATCH
  }

  static Optional<Signature> on(Request request) {
    if (SlsSignature.isOn(request)) {
      return Optional.of(new SlsSignature(request));
    } else if (SlsV4Signature.isOn(request)) {
      return Optional.of(new SlsV4Signature(request));
    }
    return VolcengineSignature.isOn(request)
        ? Optional.of(new VolcengineSignature(request))
        : Optional.empty();
  }

  /** The query parameters, sorted by name, each spelled by the service's rule. */
  static String canonicalQuery(Request request, BinaryOperator<String> spelling) {
    StringJoiner query = new StringJoiner("&");
    request
        .query()
        .forEach((name, values) -> values.forEach(value -> query.add(spelling.apply(name, value))));
    return query.toString();
  }

  String keyId();

  /** Empty if it cannot be read. */
  Optional<Instant> date();

  /** Needs the request's body. */
  boolean isBy(AccessKey key);

  /** With the status and the code that the service's clients know. */
  HttpFailure refusal(Fault fault, String message);
}
