package io.shardline.http;

import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.eclipse.jetty.http.HttpVersion;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.server.ConnectionMetaData;
import org.eclipse.jetty.util.BufferUtil;
import org.eclipse.jetty.util.thread.Scheduler;
import org.jspecify.annotations.Nullable;

/**
 * Notices that a client has gone before its answer. HTTP/2 reports that. An HTTP/1 connection is
 * not read while its request is handled, so it is polled for its end.
 */
final class DisconnectWatcher {
  private static final Duration POLL = Duration.ofMillis(500);

  private final CompletableFuture<Boolean> gone = new CompletableFuture<>();
  private final Scheduler scheduler;
  private final @Nullable EndPoint polled;
  private Scheduler.@Nullable Task nextPoll;
  private boolean answered;
  private boolean tookBytes;

  DisconnectWatcher(org.eclipse.jetty.server.Request http) {
    ConnectionMetaData connection = http.getConnectionMetaData();
    this.scheduler = http.getComponents().getScheduler();
    this.polled =
        connection.getHttpVersion() == HttpVersion.HTTP_2
            ? null
            : connection.getConnection().getEndPoint();
    http.addFailureListener(failure -> gone.complete(true));
  }

  synchronized void then(Runnable action) {
    var unused = gone.thenRun(action);
    if (polled != null && nextPoll == null) {
      nextPoll = scheduler.schedule(() -> poll(polled), POLL);
    }
  }

  /**
   * Ends the polling. Returns whether it took a byte of a pipelined request; the connection must
   * then close after this answer, which tells the client to send that request again.
   */
  synchronized boolean stop() {
    answered = true;
    if (nextPoll != null) {
      nextPoll.cancel();
    }
    return tookBytes;
  }

  private synchronized void poll(EndPoint endPoint) {
    if (answered) {
      return;
    }
    try {
      int read = endPoint.fill(BufferUtil.allocate(1 << 10));
      tookBytes |= read > 0;
      if (read >= 0) {
        nextPoll = scheduler.schedule(() -> poll(endPoint), POLL);
      } else {
        gone.complete(true);
      }
    } catch (IOException e) {
      gone.complete(true);
    }
  }
}
