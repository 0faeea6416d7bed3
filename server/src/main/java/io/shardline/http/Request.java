package io.shardline.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.shardline.option.Option;
import io.shardline.option.OptionValues;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.eclipse.jetty.http.HttpField;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpURI;
import org.eclipse.jetty.http.HttpVersion;
import org.eclipse.jetty.io.ssl.SslConnection;
import org.eclipse.jetty.server.ConnectionMetaData;
import org.eclipse.jetty.util.UrlEncoded;
import org.jspecify.annotations.Nullable;

/**
 * A request with its whole body, or with an empty one until that has been read. If its target is an
 * absolute URL, as a client sends to a proxy, only the path and the query are used.
 */
public final class Request {
  public static final int MOST_BODY_BYTES = 64 * 1024;

  private static final int BYTES_OF_HEADER = 160;

  /** A copy, since Jetty recycles its own. */
  private record Head(
      String method,
      HttpURI target,
      HttpFields headers,
      InetAddress client,
      boolean isSecure,
      boolean isHttp2) {}

  private final Head head;
  private final DisconnectWatcher disconnects;
  private final Supplier<Spool> spools;
  private final byte[] body;
  private @Nullable Map<String, List<String>> query;

  Request(
      org.eclipse.jetty.server.Request http,
      DisconnectWatcher disconnects,
      Supplier<Spool> spools) {
    this(headOf(http), disconnects, spools, new byte[0]);
  }

  private Request(Head head, DisconnectWatcher disconnects, Supplier<Spool> spools, byte[] body) {
    this.head = head;
    this.disconnects = disconnects;
    this.spools = spools;
    this.body = body;
  }

  private static Head headOf(org.eclipse.jetty.server.Request http) {
    ConnectionMetaData connection = http.getConnectionMetaData();
    return new Head(
        http.getMethod(),
        http.getHttpURI().asImmutable(),
        http.getHeaders().asImmutable(),
        ((InetSocketAddress) connection.getRemoteSocketAddress()).getAddress(),
        connection.getConnection().getEndPoint() instanceof SslConnection.SslEndPoint,
        connection.getHttpVersion() == HttpVersion.HTTP_2);
  }

  Request withBody(byte[] other) {
    return new Request(head, disconnects, spools, other);
  }

  public String method() {
    return head.method();
  }

  /** The other end of the connection. */
  public InetAddress client() {
    return head.client();
  }

  /** Whether it came over TLS. */
  public boolean isSecure() {
    return head.isSecure();
  }

  public String path() {
    String path = Objects.requireNonNullElse(head.target().getPath(), "");
    try {
      return URLDecoder.decode(path.replace("+", "%2B"), UTF_8);
    } catch (IllegalArgumentException e) {
      return path;
    }
  }

  /** In lower case. */
  public Set<String> headerNames() {
    return head.headers().stream().map(HttpField::getLowerCaseName).collect(Collectors.toSet());
  }

  /** Empty if it is not there. HTTP/2 has {@code Host} and {@code Cookie} as HTTP/1 does. */
  public String header(String name) {
    if (isHttp2() && HttpHeader.HOST.is(name) && head.target().hasAuthority()) {
      return head.target().getAuthority();
    }
    return HttpHeader.COOKIE.is(name)
        ? String.join("; ", headers(name))
        : Objects.requireNonNullElse(head.headers().get(name), "");
  }

  /** The query parameters, sorted by name. */
  public synchronized Map<String, List<String>> query() {
    if (query == null) {
      query = parse(Objects.requireNonNullElse(head.target().getQuery(), ""));
    }
    return query;
  }

  private static Map<String, List<String>> parse(String text) {
    Map<String, List<String>> parameters = new TreeMap<>();
    try {
      // A bad escape is refused, and bytes that are not UTF-8 become U+FFFD.
      UrlEncoded.decodeUtf8To(
          text,
          0,
          text.length(),
          (name, value) -> parameters.computeIfAbsent(name, unused -> new ArrayList<>()).add(value),
          false,
          true,
          true);
    } catch (IllegalArgumentException e) {
      throw HttpFailure.invalid(
          "A % in a parameter needs two hex digits; write the sign itself as %25.");
    }
    return parameters;
  }

  /** Runs the action if the client goes before it has its answer. The action must not block. */
  public void whenClientGoes(Runnable action) {
    disconnects.then(action);
  }

  List<String> headers(String name) {
    return head.headers().getValuesList(name);
  }

  boolean isHttp2() {
    return head.isHttp2();
  }

  /** Whether a body may follow the head. */
  boolean hasBody() {
    return isHttp2()
        || head.headers().contains(HttpHeader.TRANSFER_ENCODING)
        || !header("Content-Length").matches("0*");
  }

  /** It lasts until the reply has been sent. */
  Spool newSpool() {
    return spools.get();
  }

  /** An estimate of the heap that the head takes. */
  long memory() {
    long chars = head.target().asString().length();
    for (HttpField field : head.headers()) {
      chars += field.getName().length() + Objects.requireNonNullElse(field.getValue(), "").length();
    }
    return memoryOfHead(chars, head.headers().size());
  }

  static long memoryOfHead(long chars, long headers) {
    return 3 * chars + BYTES_OF_HEADER * headers;
  }

  /** The first value that is not empty. */
  public Optional<String> parameter(String name) {
    return query().getOrDefault(name, List.of()).stream()
        .filter(value -> !value.isEmpty())
        .findFirst();
  }

  /** The query parameters that are among these options. */
  public OptionValues options(List<Option<?>> known) {
    OptionTexts texts = new OptionTexts();
    known.forEach(option -> texts.put(option, parameter(option.name()).orElse(null)));
    return texts.parse(known);
  }

  public Optional<Integer> number(String name) {
    return parameter(name).map(text -> count(name, text));
  }

  public byte[] body() {
    return body;
  }

  /** Reads the JSON body. An unknown member is refused: a misspelt "preview" must not commit. */
  public <T> T body(Class<T> type) {
    return JsonBodies.read(body, type, JsonBodies.STRICT);
  }

  /** Reads the JSON body, and ignores unknown members. */
  public <T> T knownPartOfBody(Class<T> type) {
    return JsonBodies.read(body, type, JsonBodies.IGNORING_UNKNOWN);
  }

  public static int count(String name, String text) {
    if (!text.matches("\\d{1,9}")) {
      throw HttpFailure.invalid(name + " is a whole number, not '" + text + "'.");
    }
    return Integer.parseInt(text);
  }
}
