package io.shardline.jaeger;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import io.shardline.http.HttpFailure;
import io.shardline.http.Reply;
import io.shardline.http.Router;
import io.shardline.scan.QueryRunner;
import io.shardline.served.OpenStores;
import io.shardline.served.RunningQueries;
import io.shardline.traces.OperationIndex;
import io.shardline.traces.Traces;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.apiguardian.api.API;

/** Serves each store as a Jaeger, and words failures as Jaeger does. */
public final class JaegerApi {
  private static final String API = "/jaeger/*/api/";

  private final OpenStores stores;
  private final RunningQueries running;

  /** An index lasts while its store is open. */
  private final LoadingCache<QueryRunner, OperationIndex> indexes =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .weakKeys()
          .build(unused -> new OperationIndex());

  public JaegerApi(OpenStores stores, RunningQueries running) {
    this.stores = stores;
    this.running = running;
  }

  public void addTo(Router routes) {
    // A service's name may have slashes, which Grafana does not escape.
    Map.<String, Function<JaegerCall, Reply>>of(
            "services", UiRoutes::services,
            "services/**/operations", UiRoutes::operationNames,
            "operations", UiRoutes::operations,
            "traces", UiRoutes::search,
            "traces/**", UiRoutes::trace,
            "dependencies", UiRoutes::dependencies)
        .forEach((path, route) -> routes.on("GET", API + path, handler(route, UiRoutes::error)));
    Map.<String, Function<JaegerCall, Reply>>of(
            "v3/services", V3Routes::services,
            "v3/operations", V3Routes::operations,
            "v3/traces", V3Routes::search,
            "v3/traces/**", V3Routes::trace)
        .forEach((path, route) -> routes.on("GET", API + path, handler(route, V3Routes::error)));
  }

  private Router.Handler handler(
      Function<JaegerCall, Reply> route, BiFunction<Integer, String, Object> error) {
    return (request, names) -> {
      try {
        return running.admit(
            request,
            RunningQueries.USUAL,
            deadline -> {
              QueryRunner store = stores.open(names.get(0));
              Traces traces = new Traces(store, indexes.get(store), deadline);
              return route.apply(
                  new JaegerCall(request, traces, names.size() > 1 ? names.get(1) : ""));
            });
      } catch (RuntimeException e) {
        HttpFailure failure = HttpFailure.of(e);
        return JaegerCall.small(error.apply(failure.status(), failure.getMessage()))
            .withStatus(failure.status())
            .withHeaders(failure.headers());
      }
    };
  }
}
