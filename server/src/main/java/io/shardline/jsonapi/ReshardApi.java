package io.shardline.jsonapi;

import io.shardline.alteration.SeenVersion;
import io.shardline.definition.Definition;
import io.shardline.http.HttpFailure;
import io.shardline.http.Reply;
import io.shardline.http.Router;
import io.shardline.layout.Resharding;
import io.shardline.listing.ShardChange;
import io.shardline.option.Caller;
import io.shardline.request.Reshardings;
import io.shardline.served.OpenStores;
import io.shardline.store.Store;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** The routes that split, merge and rerange. */
public final class ReshardApi {
  /**
   * The members that any of the routes takes.
   *
   * @param previewed the ids of the shards that a preview listed
   * @param explain whether to answer with notes beside the shards
   */
  record Asked(
      @Nullable List<Integer> ids,
      @Nullable Integer into,
      @Nullable String at,
      @Nullable Integer shards,
      @Nullable Long version,
      @Nullable String storeId,
      @Nullable List<Integer> previewed,
      boolean preview,
      boolean explain) {
    List<Integer> named() {
      if (ids == null || ids.isEmpty() || ids.contains(null)) {
        throw HttpFailure.invalid("Name the shards in ids.");
      }
      return ids;
    }
  }

  private final OpenStores stores;

  public ReshardApi(OpenStores stores) {
    this.stores = stores;
  }

  public void addTo(Router routes) {
    add(
        routes,
        "/split",
        (now, asked) ->
            Reshardings.split(now, asked.named(), asked.into(), asked.at(), Caller.HTTP));
    add(routes, "/merge", (now, asked) -> Reshardings.merge(now, asked.named()));
    add(routes, "/rerange", (now, asked) -> Reshardings.rerange(now, asked.shards()));
  }

  private void add(Router routes, String path, BiFunction<Definition, Asked, Resharding> decide) {
    routes.on(
        "POST",
        StoreApi.STORE + path,
        (request, names) -> reshard(names.get(0), request.body(Asked.class), decide));
  }

  private Reply reshard(
      String name, Asked asked, BiFunction<Definition, Asked, Resharding> decide) {
    Store store = stores.fresh(name);
    ShardChange.Request request =
        new ShardChange.Request(
            now -> decide.apply(now, asked),
            asked.shards(),
            SeenVersion.ifGiven(asked.version(), asked.storeId()),
            asked.previewed());
    ShardChange change = asked.preview() ? request.preview(store) : request.commit(store);
    return Reply.json(asked.explain() ? change : change.shards());
  }
}
