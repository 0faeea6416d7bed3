package io.shardline.sls;

import io.shardline.http.HttpFailure;
import io.shardline.http.Request;

/** Refuses what SLS has and Shardline has not, since success would mislead its caller. */
final class NotServed {
  private NotServed() {}

  static HttpFailure route(String what) {
    return HttpFailure.notFound("Shardline has no " + what + ".");
  }

  static HttpFailure option(String name) {
    return HttpFailure.invalid("Shardline does not serve '" + name + "'; leave it out.");
  }

  static void refuseParameters(Request request, String... names) {
    for (String name : names) {
      if (request.parameter(name).isPresent()) {
        throw option(name);
      }
    }
  }
}
