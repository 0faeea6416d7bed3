package io.shardline.http;

import io.shardline.storage.IoFailures;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.NetworkConnectionLimit;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.handler.ErrorHandler;
import org.eclipse.jetty.server.handler.GracefulHandler;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.HostPort;
import org.eclipse.jetty.util.component.LifeCycle;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/** Answers HTTP and gRPC requests on one port with Jetty, which only this package knows. */
public final class HttpListener implements AutoCloseable {
  private static final int IO_THREADS = 32;
  private static final int MOST_CONNECTIONS = 4096;
  private static final Duration IDLE = Duration.ofSeconds(30);
  private static final Duration IDLE_WHEN_FULL = Duration.ofSeconds(2);
  private static final Duration LONGEST_STOP = Duration.ofSeconds(5);

  private final Server jetty;
  private final ServerConnector connector;
  private final GracefulHandler inFlight;
  private final Workers workers = Workers.start();
  private final URI url;

  HttpListener(
      InetSocketAddress address,
      Optional<TlsIdentity> tls,
      Gate gate,
      Router routes,
      Capacity capacity) {
    QueuedThreadPool threads = new QueuedThreadPool(IO_THREADS, 2);
    threads.setName("http-io");
    jetty = new Server(threads);
    connector =
        new ServerConnector(
            jetty,
            1,
            Math.min(4, (Runtime.getRuntime().availableProcessors() + 1) / 2),
            Protocols.of(tls, capacity.heads()));
    connector.setHost(address.getAddress().getHostAddress());
    connector.setPort(address.getPort());
    connector.setAcceptQueueSize(MOST_CONNECTIONS);
    connector.setIdleTimeout(IDLE.toMillis());
    connector.setShutdownIdleTimeout(LONGEST_STOP.toMillis());
    jetty.addConnector(connector);
    NetworkConnectionLimit limit = new NetworkConnectionLimit(MOST_CONNECTIONS, connector);
    limit.setEndPointIdleTimeout(IDLE_WHEN_FULL.toMillis());
    jetty.addBean(limit);
    inFlight =
        new GracefulHandler(
            new Handler.Abstract() {
              @Override
              public boolean handle(
                  org.eclipse.jetty.server.Request http, Response response, Callback done) {
                Exchange exchange = new Exchange(http, response, done, routes, capacity);
                if (tls.isPresent() && !exchange.isSecure()) {
                  exchange.refuse(HttpFailure.invalid("This port speaks TLS; use https."));
                } else {
                  exchange.serve(gate, workers);
                }
                return true;
              }
            }) {
          @Override
          protected void handleShutdownRejection(
              org.eclipse.jetty.server.Request http, Response response, Callback done) {
            new Exchange(http, response, done, routes, capacity)
                .refuse(HttpFailure.unavailable("The server is stopping; try again."));
          }
        };
    inFlight.setShutdownIdleTimeout(LONGEST_STOP.toMillis());
    jetty.setHandler(inFlight);
    jetty.setErrorHandler(HttpListener::refuseBadHttp);
    try {
      connector.open();
    } catch (IOException e) {
      throw IoFailures.of(
          "listen on",
          address.getHostString() + ":" + address.getPort(),
          e.getCause() instanceof IOException cause ? cause : e);
    }
    LifeCycle.start(jetty);
    String host = HostPort.normalizeHost(address.getAddress().getHostAddress());
    url =
        URI.create(
            (tls.isPresent() ? "https://" : "http://")
                + host
                + ":"
                + connector.getLocalPort()
                + "/");
  }

  /** What a route or the gate throws is answered as an {@link HttpFailure}. */
  public static HttpListener start(InetSocketAddress address, Gate gate, Router routes) {
    return start(address, Optional.empty(), gate, routes);
  }

  /** With an identity, requests in clear text are refused. */
  public static HttpListener start(
      InetSocketAddress address, Optional<TlsIdentity> tls, Gate gate, Router routes) {
    return new HttpListener(
        address, tls, gate, routes, Capacity.ofHeap(Runtime.getRuntime().maxMemory()));
  }

  public URI url() {
    return url;
  }

  /** Stops accepting, gives the requests in flight five seconds, and closes all connections. */
  @Override
  public void close() {
    var unused = connector.shutdown();
    inFlight
        .shutdown()
        .copy()
        .completeOnTimeout(null, LONGEST_STOP.toMillis(), TimeUnit.MILLISECONDS)
        .join();
    try (workers) {
      LifeCycle.stop(jetty);
    }
  }

  private static boolean refuseBadHttp(
      org.eclipse.jetty.server.Request http, Response response, Callback done) {
    int status = response.getStatus();
    Object reason =
        Objects.requireNonNullElse(
            http.getAttribute(ErrorHandler.ERROR_MESSAGE), HttpStatus.getMessage(status));
    String code = HttpStatus.isServerError(status) ? "InternalServerError" : "ParameterInvalid";
    ReplyWriter.send(
        new HttpFailure(status, code, "The request failed: " + reason + ".").toReply(),
        response,
        done);
    return true;
  }
}
