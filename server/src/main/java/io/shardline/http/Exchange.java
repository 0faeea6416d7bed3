package io.shardline.http;

import io.shardline.primitives.Durations;
import java.net.HttpURLConnection;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpHeaderValue;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.thread.Scheduler;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One request, from its head to the last byte of its reply. It owns all that the request holds. */
final class Exchange {
  static final Duration LONGEST_REPLY = Duration.ofMinutes(5);

  private static final Duration LONGEST_BODY = Duration.ofMinutes(1);
  private static final Duration LONGEST_DRAIN = Duration.ofSeconds(5);
  private static final int OWN_BYTES = 4 << 10;
  private static final Logger LOG = LoggerFactory.getLogger(Exchange.class);

  private final org.eclipse.jetty.server.Request http;
  private final Response response;
  private final Callback done;
  private final Executor executor;
  private final Capacity capacity;
  private final ByteBudget.Claim memory;
  private final List<Spool> spools = new CopyOnWriteArrayList<>();
  private final DisconnectWatcher disconnects;
  private final Request head;
  private final Router routes;
  private final Call call;
  private final IntConsumer answered;
  private volatile boolean bodyIsRead;
  private volatile Scheduler.@Nullable Task deadline;

  Exchange(
      org.eclipse.jetty.server.Request http,
      Response response,
      Callback done,
      Router routes,
      Capacity capacity) {
    this.http = http;
    this.response = response;
    this.done = done;
    this.executor = http.getComponents().getExecutor();
    this.capacity = capacity;
    this.memory = capacity.transit().claim();
    this.disconnects = new DisconnectWatcher(http);
    this.head = new Request(http, disconnects, this::newSpool);
    Router.Match match = routes.match(head);
    this.routes = routes;
    this.call = match.call();
    long start = System.nanoTime();
    this.answered =
        status -> routes.answered(match, status, Duration.ofNanos(System.nanoTime() - start));
    // Jetty's idle timeout must not end a running handler, which has its own deadline.
    http.addIdleTimeoutListener(timeout -> false);
  }

  boolean isSecure() {
    return head.isSecure();
  }

  void serve(Gate gate, Workers workers) {
    try {
      memory.take(OWN_BYTES + head.memory());
      gate.checkHead(head, call.needs());
      call.checkHead();
    } catch (RuntimeException | Error e) {
      refuse(e);
      return;
    }
    Spool body = newSpool();
    startWaiting(LONGEST_BODY);
    var unused =
        BodyReader.read(http, call.mostBodyBytes(), body::write)
            .whenComplete(
                (none, failure) -> {
                  bodyIsRead = failure == null;
                  stopWaiting();
                })
            .thenComposeAsync(none -> call.answer(body, gate, capacity), call.executor(workers))
            .thenApply(reply -> reply.spooledIfLarge(head))
            .whenComplete(
                (reply, failure) -> {
                  if (failure == null) {
                    answered.accept(reply.status());
                    send(() -> reply);
                  } else {
                    refuse(failure);
                  }
                });
  }

  void refuse(Throwable failure) {
    LOG.info("A request failed", failure);
    spools.forEach(Spool::discard);
    HttpFailure refusal = HttpFailure.of(failure);
    answered.accept(refusal.status());
    send(() -> routes.refuse(head, call, refusal).spooledIfLarge(head));
  }

  private void send(Supplier<Reply> source) {
    try {
      Reply reply = source.get();
      boolean bodyIsLeft = !bodyIsRead && head.hasBody();
      if ((disconnects.stop() || bodyIsLeft) && !head.isHttp2()) {
        response.getHeaders().put(HttpHeader.CONNECTION, HttpHeaderValue.CLOSE);
      }
      HttpFields trailers = call.trailersOf(reply);
      if (trailers != null) {
        response.setTrailersSupplier(() -> trailers);
      }
      // A full budget must not lose the reply to work that is done; it only shortens the wait.
      boolean mayWait = memory.tryTake(ReplyWriter.memoryFor(reply));
      startWaiting(mayWait ? LONGEST_REPLY : Duration.ofSeconds(1));
      ReplyWriter.send(
          reply,
          response,
          Callback.from(bodyIsLeft && mayWait ? this::drain : this::succeed, this::fail));
    } catch (RuntimeException | Error e) {
      LOG.warn("A reply could not be sent", e);
      fail(e);
    }
  }

  /** Many clients read only after they have sent all, and would see a reset and not the refusal. */
  private void drain() {
    if (http.getHeaders().contains(HttpHeader.EXPECT)) {
      succeed();
      return;
    }
    startWaiting(LONGEST_DRAIN);
    var unused =
        BodyReader.read(http, Integer.MAX_VALUE, ignored -> {})
            .whenComplete((none, failure) -> succeed());
  }

  private Spool newSpool() {
    Spool spool = new Spool(capacity);
    spools.add(spool);
    return spool;
  }

  private void startWaiting(Duration longest) {
    stopWaiting();
    deadline =
        http.getComponents()
            .getScheduler()
            .schedule(
                () ->
                    abort(
                        new HttpFailure(
                            HttpURLConnection.HTTP_CLIENT_TIMEOUT,
                            "RequestTimeout",
                            "The body did not arrive within " + Durations.format(longest) + ".")),
                longest);
    Runnable evict =
        () ->
            abort(
                HttpFailure.unavailable(
                    "The server needed the room of this slow request; try again."));
    memory.startWaiting(evict);
    spools.forEach(spool -> spool.startWaiting(evict));
  }

  private void stopWaiting() {
    Scheduler.Task task = deadline;
    deadline = null;
    if (task != null) {
      task.cancel();
    }
    memory.stopWaiting();
    spools.forEach(Spool::stopWaiting);
  }

  /** Fails the read or the write that waits for the client. */
  private void abort(HttpFailure failure) {
    executor.execute(
        () -> {
          if (deadline != null) {
            http.fail(failure);
          }
        });
  }

  private void succeed() {
    release();
    done.succeeded();
  }

  private void fail(Throwable failure) {
    release();
    done.failed(failure);
  }

  private void release() {
    stopWaiting();
    memory.close();
    spools.forEach(Spool::discard);
  }
}
