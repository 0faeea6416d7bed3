package io.shardline.jsonapi;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.shardline.deadline.Deadline;
import io.shardline.http.HttpFailure;
import io.shardline.http.OptionTexts;
import io.shardline.http.Reply;
import io.shardline.http.Request;
import io.shardline.http.Router;
import io.shardline.listing.LoadRow;
import io.shardline.lookup.ReadOptions;
import io.shardline.option.Caller;
import io.shardline.option.OptionValues;
import io.shardline.removal.Deletion;
import io.shardline.removal.Removed;
import io.shardline.removal.Undo;
import io.shardline.scan.QueryRunner;
import io.shardline.served.OpenStores;
import io.shardline.served.RunningQueries;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The routes that delete rows, and list and undo loads. */
public final class RemovalApi {
  private static final int MOST_LOADS = 1000;

  /** The newest loads, and whether there are older ones. */
  public record NewestLoads(List<LoadRow> records, boolean more) {}

  record Delete(
      @Nullable String q,
      @Nullable String since,
      @Nullable String until,
      @JsonProperty("rejects-containing") @Nullable String rejectsContaining,
      boolean preview) {

    OptionValues options() {
      return new OptionTexts()
          .put(ReadOptions.SINCE, since)
          .put(ReadOptions.UNTIL, until)
          .put(Deletion.REJECTS_CONTAINING, rejectsContaining)
          .parse(Deletion.OPTIONS);
    }
  }

  record TakeBack(@Nullable Long commit, boolean preview) {}

  private final OpenStores stores;
  private final RunningQueries running;

  public RemovalApi(OpenStores stores, RunningQueries running) {
    this.stores = stores;
    this.running = running;
  }

  public void addTo(Router routes) {
    routes
        .on("GET", StoreApi.STORE + "/loads", (request, names) -> loads(names.get(0)))
        .on("POST", StoreApi.STORE + "/delete", (request, names) -> delete(names.get(0), request))
        .on("POST", StoreApi.STORE + "/undo", (request, names) -> undo(names.get(0), request));
  }

  private Reply loads(String name) {
    List<LoadRow> loads = new ArrayList<>(LoadRow.allOf(stores.open(name).store()));
    Collections.reverse(loads);
    return Reply.json(
        new NewestLoads(loads.stream().limit(MOST_LOADS).toList(), loads.size() > MOST_LOADS));
  }

  private Reply delete(String name, Request request) {
    Delete asked = request.body(Delete.class);
    Deletion deletion =
        new Deletion(
            new QueryRunner(stores.fresh(name)),
            requireNonNullElse(asked.q(), ""),
            asked.options());
    return admit(request, asked.preview() ? deletion::preview : unused -> deletion.commit());
  }

  private Reply undo(String name, Request request) {
    TakeBack asked = request.body(TakeBack.class);
    if (asked.commit() == null) {
      throw HttpFailure.invalid("Name the load in commit.");
    }
    Undo undo = new Undo(new QueryRunner(stores.fresh(name)), asked.commit(), Caller.HTTP);
    return admit(request, asked.preview() ? undo::preview : unused -> undo.commit());
  }

  /** A removal counts as a running query, but only a preview has a deadline. */
  private Reply admit(Request request, Function<Deadline, Removed> work) {
    return running.admit(
        request, RunningQueries.LONGEST, deadline -> Reply.json(work.apply(deadline)));
  }
}
