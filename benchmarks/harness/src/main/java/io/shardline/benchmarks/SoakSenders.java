package io.shardline.benchmarks;

import io.shardline.demo.TraceLogs;
import java.net.http.HttpRequest;
import java.time.Instant;
import java.util.BitSet;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * One sender for each protocol. A request is sent once: a retry could double its rows, and the
 * canary could then not tell that from a fault.
 */
final class SoakSenders {
  private static final int REQUESTS_A_SECOND = 10;

  enum Protocol {
    OTLP_PROTOBUF,
    OTLP_JSON,
    SLS,
    SLS_WITH_HASH_KEY
  }

  private final AtomicInteger requests = new AtomicInteger();
  private final BitSet ended = new BitSet();
  private final BitSet acknowledged = new BitSet();
  private final SoakClient client;

  SoakSenders(SoakClient client) {
    this.client = client;
  }

  /** Sends at this protocol's share of the rate. What an outage held up is not made up for. */
  void send(Protocol protocol, Instant end) throws InterruptedException {
    long nanosARequest = TimeUnit.SECONDS.toNanos(Protocol.values().length) / REQUESTS_A_SECOND;
    while (Instant.now().isBefore(end)) {
      long next = System.nanoTime() + nanosARequest;
      int request = requests.getAndIncrement();
      record(request, client.once(encode(protocol, request)).isPresent());
      TimeUnit.NANOSECONDS.sleep(next - System.nanoTime());
    }
  }

  /** All requests before this one are acknowledged, or never will be. */
  synchronized int firstUnderWay() {
    return ended.nextClearBit(0);
  }

  synchronized boolean isAcknowledged(int request) {
    return acknowledged.get(request);
  }

  synchronized int acknowledged() {
    return acknowledged.cardinality();
  }

  private synchronized void record(int request, boolean answered) {
    ended.set(request);
    acknowledged.set(request, answered);
  }

  private HttpRequest.Builder encode(Protocol protocol, int request) {
    return switch (protocol) {
      case OTLP_PROTOBUF -> protobuf(traces(), SoakRows.spans(request));
      case OTLP_JSON ->
          traces()
              .header("Content-Type", "application/json")
              .POST(
                  HttpRequest.BodyPublishers.ofString("{" + SoakRows.spans(request).json() + "}"));
      case SLS -> putLogs("lb", request);
      case SLS_WITH_HASH_KEY -> putLogs("route?key=" + TraceLogs.traceId(3, request), request);
    };
  }

  private HttpRequest.Builder traces() {
    return client.to("v1/traces").header("X-Shardline-Store", SoakClient.STORE);
  }

  private HttpRequest.Builder putLogs(String placement, int request) {
    Encoded group = SoakRows.logs(request);
    return protobuf(client.to(SoakClient.SHARDS + "/" + placement), group)
        .header("x-log-bodyrawsize", Integer.toString(group.protobuf().size()));
  }

  private static HttpRequest.Builder protobuf(HttpRequest.Builder request, Encoded body) {
    return request
        .header("Content-Type", "application/x-protobuf")
        .POST(HttpRequest.BodyPublishers.ofByteArray(body.protobuf().toByteArray()));
  }
}
