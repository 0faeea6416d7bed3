package io.shardline.http;

import java.net.HttpURLConnection;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finds what answers a request. */
final class Router {
  /** Is given the parts of the path that stood for a {@code *}. */
  interface Handler {
    Reply answer(Request request, List<String> names);
  }

  private record Route(String method, Pattern path, Handler handler) {}

  private final List<Route> routes = new ArrayList<>();

  Router on(String method, String path, Handler handler) {
    routes.add(new Route(method, Pattern.compile(path.replace("*", "([^/]+)")), handler));
    return this;
  }

  Reply answer(Request request) {
    for (Route route : routes) {
      Matcher path = route.path().matcher(request.path());
      if (route.method().equals(request.method()) && path.matches()) {
        return route
            .handler()
            .answer(
                request,
                IntStream.rangeClosed(1, path.groupCount()).mapToObj(path::group).toList());
      }
    }
    throw new HttpFailure(
        HttpURLConnection.HTTP_NOT_FOUND,
        "NotFound",
        "There is no " + request.method() + " " + request.path() + ".");
  }
}
