package io.shardline.http;

import io.shardline.option.Option;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Dispatches a request by its method and path. */
public final class Router {
  /** Routes under this path refuse unknown parameters. SLS's clients send some that are ignored. */
  private static final String OWN_API = "/api/";

  /** Gets the path segment that matched each {@code *}, and the segments of each {@code **}. */
  public interface Handler {
    Reply answer(Request request, List<String> names);
  }

  private record Route(
      String method,
      String name,
      Pattern path,
      Predicate<Request> takes,
      BiFunction<Request, List<String>, Call> call) {}

  private record Wording(Pattern paths, Function<HttpFailure, Reply> toReply) {}

  /** A call, with the method and the name of its route. */
  record Match(String method, String route, Call call) {}

  private final List<Route> routes = new ArrayList<>();
  private final Map<String, Upload> grpcMethods = new HashMap<>();
  private final List<Wording> wordings = new ArrayList<>();
  private final List<RequestObserver> observers = new ArrayList<>();

  /** Adds a route that a reader may call if it is a GET, and otherwise only an admin. */
  public Router on(String method, String target, Handler handler) {
    return on(method.equals("GET") ? Permission.READ : Permission.ADMIN, method, target, handler);
  }

  /** The target is a path, and perhaps the names of its parameters, as in {@code /a/*?b&c}. */
  public Router on(Permission needs, String method, String target, Handler handler) {
    return on(needs, method, target, head -> true, handler);
  }

  /** Adds a GET that a reader may call. A request that it does not take goes on to later routes. */
  public Router onGetIf(String target, Predicate<Request> takes, Handler handler) {
    return on(Permission.READ, "GET", target, takes, handler);
  }

  private Router on(
      Permission needs, String method, String target, Predicate<Request> takes, Handler handler) {
    return add(
        method,
        target,
        takes,
        (head, names) ->
            new PlainCall(
                head,
                needs,
                request -> {
                  checkParameters(request, target);
                  return handler.answer(request, names);
                }));
  }

  /** Adds a POST that a writer may call. */
  public Router onUpload(String target, Upload upload) {
    return add(
        "POST",
        target,
        head -> true,
        (head, names) -> new UploadCall(head, upload, names, () -> checkParameters(head, target)));
  }

  /** Adds a unary gRPC method, such as {@code /package.Service/Method}, that a writer may call. */
  public Router onGrpc(String path, Upload upload) {
    grpcMethods.put(path, upload);
    return on(
        Permission.WRITE,
        "POST",
        path,
        (request, names) -> {
          throw HttpFailure.unsupported(
              "This is a gRPC method; call it over HTTP/2 as application/grpc.");
        });
  }

  /**
   * Gives all refusals on these paths another form, also the gate's and those of unknown routes.
   */
  public Router wordRefusals(Pattern paths, Function<HttpFailure, Reply> toReply) {
    wordings.add(new Wording(paths, toReply));
    return this;
  }

  public Router observe(RequestObserver observer) {
    observers.add(observer);
    return this;
  }

  /** The names of these options, for a target. */
  public static String parameters(List<Option<?>> options) {
    return options.stream().map(Option::name).collect(Collectors.joining("&"));
  }

  /** A stranger is not told which routes exist, so an unknown one needs a reader. */
  Match match(Request head) {
    String path = head.path();
    if (GrpcCall.isOne(head)) {
      Call call = new GrpcCall(head, grpcMethods.get(path));
      return grpcMethods.containsKey(path) ? new Match("POST", path, call) : unknown(call);
    }
    String method = head.method().equals("HEAD") ? "GET" : head.method();
    for (Route route : routes) {
      Matcher match = route.path().matcher(path);
      if (route.method().equals(method) && match.matches() && route.takes().test(head)) {
        List<String> names =
            IntStream.rangeClosed(1, match.groupCount()).mapToObj(match::group).toList();
        return new Match(method, route.name(), route.call().apply(head, names));
      }
    }
    return unknown(
        new PlainCall(
            head,
            Permission.READ,
            request -> {
              throw HttpFailure.notFound("There is no " + request.method() + " " + path + ".");
            }));
  }

  Reply refuse(Request head, Call call, HttpFailure failure) {
    return wordings.stream()
        .filter(wording -> wording.paths().matcher(head.path()).matches())
        .findFirst()
        .map(wording -> wording.toReply().apply(failure))
        .orElseGet(() -> call.refuse(failure));
  }

  void answered(Match match, int status, Duration took) {
    observers.forEach(observer -> observer.answered(match.method(), match.route(), status, took));
  }

  private static Match unknown(Call call) {
    return new Match(RequestObserver.UNKNOWN, RequestObserver.UNKNOWN, call);
  }

  private Router add(
      String method,
      String target,
      Predicate<Request> takes,
      BiFunction<Request, List<String>, Call> call) {
    String name = partsOf(target).get(0);
    String path = name.replace("**", "(.+)").replace("*", "([^/]+)");
    routes.add(new Route(method, name, Pattern.compile(path, Pattern.DOTALL), takes, call));
    return this;
  }

  private static List<String> partsOf(String target) {
    return List.of(target.split("[?&]", -1));
  }

  private static void checkParameters(Request request, String target) {
    List<String> known = partsOf(target).stream().skip(1).toList();
    for (String name : request.query().keySet()) {
      if (request.path().startsWith(OWN_API) && !known.contains(name)) {
        throw HttpFailure.invalid(
            "This route has no parameter '"
                + name
                + "'"
                + (known.isEmpty() ? "." : "; it takes " + String.join(", ", known) + "."));
      }
    }
  }
}
