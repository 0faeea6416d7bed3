package io.shardline.http;

import java.nio.ByteBuffer;
import java.time.Duration;
import org.eclipse.jetty.http.HttpCompliance;
import org.eclipse.jetty.http.HttpParser;
import org.eclipse.jetty.io.EndPoint;

/**
 * The parser of one HTTP/1 connection, which pays for long heads. A head may be long because it
 * holds the query, and Jetty limits each head but not their sum. The parser's buffers never shrink,
 * so it pays for its longest head until the connection ends.
 */
final class HeadParser extends HttpParser {
  private static final Duration LONGEST_HEAD = Duration.ofSeconds(20);

  /** Not charged to the budget, since the limit on connections bounds their sum. */
  private static final long FREE_BYTES = 16 << 10;

  private final EndPoint endPoint;
  private final ByteBudget.Claim memory;
  private long paid = FREE_BYTES;
  private long used;

  HeadParser(
      RequestHandler handler,
      int mostBytes,
      HttpCompliance compliance,
      EndPoint endPoint,
      ByteBudget.Claim memory) {
    super(handler, mostBytes, compliance);
    this.endPoint = endPoint;
    this.memory = memory;
  }

  @Override
  public boolean parseNext(ByteBuffer buffer) {
    if (!inFields()) {
      return super.parseNext(buffer);
    }
    int start = buffer.position();
    boolean handle = super.parseNext(buffer);
    if (!inFields()) {
      memory.stopWaiting();
    } else if (!isStart() && (isLate() || !payFor(buffer, start))) {
      buffer.position(buffer.limit());
      endPoint.close();
    }
    return handle;
  }

  /** Jetty calls this, or {@link #close}, once a request has been answered. */
  @Override
  public void reset() {
    super.reset();
    used = 0;
    startWaiting();
  }

  @Override
  public void close() {
    super.close();
    startWaiting();
  }

  /** A chunked body may end with fields too. */
  private boolean inFields() {
    return inHeaderState() || isState(State.TRAILER);
  }

  private boolean isLate() {
    return inHeaderState() && System.nanoTime() - getBeginNanoTime() > LONGEST_HEAD.toNanos();
  }

  private boolean payFor(ByteBuffer buffer, int start) {
    int lines = 0;
    for (int at = start; at < buffer.position(); at++) {
      lines += buffer.get(at) == '\n' ? 1 : 0;
    }
    used += Request.memoryOfHead(buffer.position() - start, lines);
    long more = used - paid;
    if (more <= 0) {
      return true;
    }
    paid = used;
    startWaiting();
    return memory.tryTake(more);
  }

  private void startWaiting() {
    if (paid > FREE_BYTES) {
      memory.startWaiting(endPoint::close);
    }
  }
}
