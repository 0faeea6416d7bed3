package io.shardline.http;

import io.shardline.primitives.Slice;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpMethod;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.IteratingNestedCallback;

/** Sends a reply at its client's pace. No thread waits for the client. */
final class ReplyWriter extends IteratingNestedCallback {
  private static final int BUFFER_BYTES = 1 << 15;

  /** The page loads nothing from elsewhere, runs no inline script, and cannot be framed. */
  private static final Map<String, String> SAFE_HEADERS =
      Map.of(
          "Content-Security-Policy",
          "default-src 'self'; frame-ancestors 'none'; base-uri 'none'; form-action 'self'",
          "X-Content-Type-Options",
          "nosniff",
          "Cross-Origin-Resource-Policy",
          "same-origin",
          "Cache-Control",
          "no-store");

  /** Where the clients of SLS and of Volcengine look for it. */
  private static final List<String> REQUEST_ID_HEADERS =
      List.of("x-log-requestid", "x-tls-requestid");

  private final Response response;
  private final Spool body;
  private final ByteBuffer buffer;
  private long sent;

  private ReplyWriter(Response response, Spool body, Callback done) {
    super(done);
    this.response = response;
    this.body = body;
    this.buffer = ByteBuffer.allocate((int) Math.min(body.size(), BUFFER_BYTES));
  }

  /** The heap that sending this reply takes, beside that of its spool. */
  static int memoryFor(Reply reply) {
    Spool spool = reply.spool();
    return spool == null ? reply.body().length() : (int) Math.min(spool.size(), BUFFER_BYTES);
  }

  static void send(Reply reply, Response response, Callback done) {
    Spool spool = reply.spool();
    long length = spool == null ? reply.body().length() : spool.size();
    response.setStatus(reply.status());
    HttpFields.Mutable headers = response.getHeaders();
    SAFE_HEADERS.forEach(headers::put);
    reply.headers().forEach(headers::put);
    String id = HexFormat.of().withUpperCase().toHexDigits(ThreadLocalRandom.current().nextLong());
    REQUEST_ID_HEADERS.forEach(name -> headers.put(name, id));
    headers.put(HttpHeader.CONTENT_LENGTH, length);
    if (length == 0 || HttpMethod.HEAD.is(response.getRequest().getMethod())) {
      response.write(true, null, done);
    } else if (spool == null) {
      Slice body = reply.body();
      response.write(true, body.toByteBuffer(), done);
    } else {
      new ReplyWriter(response, spool, done).iterate();
    }
  }

  /** Reading the spool may block. */
  @Override
  public InvocationType getInvocationType() {
    return InvocationType.BLOCKING;
  }

  @Override
  protected Action process() {
    long left = body.size() - sent;
    if (left == 0) {
      return Action.SUCCEEDED;
    }
    body.read(sent, buffer.clear().limit((int) Math.min(left, buffer.capacity())));
    sent += buffer.flip().remaining();
    response.write(sent == body.size(), buffer, this);
    return Action.SCHEDULED;
  }
}
