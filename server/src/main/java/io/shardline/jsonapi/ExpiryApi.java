package io.shardline.jsonapi;

import static io.shardline.request.StoreOptions.GRACE;

import io.shardline.alteration.ExpiringRows;
import io.shardline.http.OptionTexts;
import io.shardline.http.Reply;
import io.shardline.http.Router;
import io.shardline.listing.Listings;
import io.shardline.maintenance.Maintenance;
import io.shardline.removal.Purge;
import io.shardline.served.OpenStores;
import io.shardline.store.Store;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The routes that count and remove the rows whose time to live is over. */
public final class ExpiryApi {
  /**
   * The options of an expiry.
   *
   * @param grace null for the store's own
   */
  record Asked(@Nullable String grace) {
    @Nullable Duration graceOrNull() {
      return new OptionTexts().put(GRACE, grace).parse(List.of(GRACE)).given(GRACE);
    }
  }

  private final OpenStores stores;

  public ExpiryApi(OpenStores stores) {
    this.stores = stores;
  }

  public void addTo(Router routes) {
    routes
        .on("GET", StoreApi.STORE + "/expiry", (request, names) -> count(names.get(0)))
        .on(
            "POST",
            StoreApi.STORE + "/expire",
            (request, names) -> expire(names.get(0), request.body(Asked.class)));
  }

  private Reply count(String name) {
    return Reply.json(Map.of("doomedRows", ExpiringRows.count(stores.open(name).store())));
  }

  private Reply expire(String name, Asked asked) {
    Store store = stores.fresh(name);
    Duration grace = asked.graceOrNull();
    Map<String, @Nullable Object> reply = Listings.byName(Maintenance.expire(store, grace));
    reply.put("notes", Purge.notes(store, grace));
    return Reply.json(reply);
  }
}
