package io.shardline.receive;

import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.prometheus.metrics.core.metrics.Counter;
import io.prometheus.metrics.core.metrics.GaugeWithCallback;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import io.shardline.failure.RefusedException;
import io.shardline.http.HttpFailure;
import io.shardline.inbox.InboxWriter;
import io.shardline.layout.HashKey;
import io.shardline.primitives.Slice;
import io.shardline.received.ReceivedRequest;
import io.shardline.request.StoreRequest;
import io.shardline.served.Jobs;
import io.shardline.served.OpenStores;
import io.shardline.store.Store;
import java.time.InstantSource;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;
import java.util.stream.Stream;
import org.apache.commons.lang3.concurrent.BasicThreadFactory;
import org.jspecify.annotations.Nullable;

/** Puts requests into the inboxes of a warehouse's stores. No call waits for the storage. */
public final class Inboxes implements AutoCloseable {
  private static final String KEY_OF_A_NEW_STORE = "trace_id";
  private static final int LOOK_UP_THREADS = 4;

  /** What a request does if its store is not there. */
  public enum IfAbsent {
    REFUSE,
    CREATE
  }

  private record Target(String store, IfAbsent ifAbsent) {}

  private final OpenStores stores;
  private final Jobs jobs;
  private final ReceiveLimits limits;
  private final Counter receivedBytes;
  private final ExecutorService lookUps =
      Executors.newFixedThreadPool(LOOK_UP_THREADS, daemons("shardline-inbox-open-%d"));
  private final ExecutorService writes =
      Executors.newCachedThreadPool(daemons("shardline-inbox-write-%d"));

  /** One for each store, since a writer's requests keep their order. */
  private final Map<String, InboxWriter> writers = new ConcurrentHashMap<>();

  /** Not an asynchronous cache, which would log each refusal with its stack. */
  private final Cache<Target, CompletableFuture<InboxWriter>> lookedUp =
      Caffeine.newBuilder().expireAfterWrite(OpenStores.TRUSTED).build();

  public Inboxes(OpenStores stores, Jobs jobs, ReceiveLimits limits, PrometheusRegistry metrics) {
    this.stores = stores;
    this.jobs = jobs;
    this.limits = limits;
    this.receivedBytes =
        Counter.builder()
            .name("shardline_received_bytes")
            .help("The decompressed bodies of the requests that were made durable")
            .labelNames("store")
            .register(metrics);
    GaugeWithCallback.builder()
        .name("shardline_inbox_bytes")
        .help("The size of an inbox that this server has written to")
        .labelNames("store")
        .callback(
            gauge ->
                writers.forEach(
                    (store, writer) -> gauge.call((double) writer.backlog().bytes(), store)))
        .register(metrics);
    stores.afterDrop(this::forget);
  }

  /**
   * Completes when the request is durable. Each failure that may pass is one that clients retry.
   */
  public CompletableFuture<Void> append(
      String store,
      IfAbsent ifAbsent,
      ReceivedRequest.Content content,
      @Nullable HashKey hashKey,
      Slice body) {
    return writerOf(new Target(store, ifAbsent))
        .thenCompose(
            writer ->
                writer
                    .append(content, hashKey, body)
                    .whenComplete((done, failure) -> jobs.wake(store)))
        .thenRun(() -> receivedBytes.labelValues(store).inc(body.length()))
        .exceptionally(
            failure -> {
              throw refusal(failure);
            });
  }

  @Override
  public void close() {
    lookUps.shutdown();
    writes.shutdown();
  }

  private static HttpFailure refusal(Throwable failure) {
    Throwable cause =
        failure instanceof CompletionException
            ? requireNonNullElse(failure.getCause(), failure)
            : failure;
    return cause instanceof HttpFailure own
        ? own
        : HttpFailure.unavailable(requireNonNullElse(cause.getMessage(), cause.toString()));
  }

  private CompletableFuture<InboxWriter> writerOf(Target target) {
    CompletableFuture<InboxWriter> writer =
        lookedUp.get(
            target, unused -> CompletableFuture.supplyAsync(() -> lookUp(target), lookUps));
    return writer.whenComplete(
        (found, failure) -> {
          if (failure != null) {
            lookedUp.asMap().remove(target, writer);
          }
        });
  }

  private InboxWriter lookUp(Target target) {
    Store store = existing(target);
    InboxWriter writer =
        writers.computeIfAbsent(
            target.store(),
            name ->
                new InboxWriter(
                    store.storage(), InstantSource.system(), limits.inboxBytes(), writes));
    writer.use(store.snapshot().definition());
    return writer;
  }

  private Store existing(Target target) {
    Store store = stores.at(target.store());
    if (store.find().isPresent()) {
      return store;
    } else if (target.ifAbsent() == IfAbsent.CREATE) {
      create(target.store(), store);
    }
    return stores.fresh(target.store());
  }

  private synchronized void create(String name, Store store) {
    if (store.find().isEmpty() && stores.names().size() >= limits.maxStores()) {
      throw HttpFailure.forbidden(
          "There is no store "
              + name
              + ", and a request makes none in a warehouse that has "
              + limits.maxStores()
              + "; create it, or raise --max-stores.");
    }
    try {
      stores.checkTakesNewStores();
      store.create(StoreRequest.keyedBy(KEY_OF_A_NEW_STORE));
    } catch (RefusedException e) {
      // Another request, or another server, may have made it first.
      if (store.find().isEmpty()) {
        throw HttpFailure.of(e);
      }
    }
  }

  private void forget(String store) {
    Stream.of(IfAbsent.values())
        .forEach(ifAbsent -> lookedUp.invalidate(new Target(store, ifAbsent)));
    writers.remove(store);
  }

  private static ThreadFactory daemons(String name) {
    return BasicThreadFactory.builder().namingPattern(name).daemon(true).build();
  }
}
