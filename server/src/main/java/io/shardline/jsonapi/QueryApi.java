package io.shardline.jsonapi;

import static java.util.Objects.requireNonNullElse;

import io.shardline.find.Finder;
import io.shardline.http.HttpFailure;
import io.shardline.http.Permission;
import io.shardline.http.Reply;
import io.shardline.http.Request;
import io.shardline.http.Router;
import io.shardline.keys.KeysQuery;
import io.shardline.listing.Explanation;
import io.shardline.listing.Listings;
import io.shardline.lookup.ChosenFields;
import io.shardline.lookup.ReadOptions;
import io.shardline.option.Option;
import io.shardline.primitives.Lists;
import io.shardline.result.Description;
import io.shardline.scan.Outcome;
import io.shardline.search.Search;
import io.shardline.served.OpenStores;
import io.shardline.served.RunningQueries;
import io.shardline.stats.StatsQuery;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The routes that read rows. A query over the limit on concurrency or on size is refused at once.
 */
public final class QueryApi {
  private static final long USUAL_LOOKUP_ROWS = 1000;

  /** The members of a look-up's answer beside {@code records}. */
  public record Found(boolean more, Explanation explanation, List<String> hints) {}

  /** The members of a search's answer beside {@code records}. */
  public record Page(
      boolean more, @Nullable String next, Explanation explanation, List<String> hints) {
    static Page of(Finder.Found found) {
      return new Page(found.more(), found.next(), Explanation.of(found.outcome()), found.notes());
    }
  }

  /** Likewise for counts; {@code more} says that rarer values were left out. */
  public record Counts(boolean more, List<String> hints) {}

  /** Likewise for the largest keys; {@code total} counts all keys that match. */
  public record RankedKeys(boolean more, long total, Explanation explanation, List<String> hints) {}

  /** Likewise for a store's fields. */
  public record Fields(boolean more, List<String> key, Map<String, String> settings) {}

  /** Adds the records, and returns the answer's other members. */
  interface Query {
    Object answer(Finder finder, Request request, Records records);
  }

  private final OpenStores stores;
  private final RunningQueries running;

  public QueryApi(OpenStores stores, RunningQueries running) {
    this.stores = stores;
    this.running = running;
  }

  public void addTo(Router routes) {
    // Release 1.0.0 gave a look-up no timeout, so by default it gets the longest.
    add(routes, "lookup?where&", ReadOptions.OF_LOOKUP, RunningQueries.LONGEST, QueryApi::lookUp);
    add(routes, "search?q&", Search.OPTIONS, RunningQueries.USUAL, QueryApi::search);
    add(routes, "stats?q&", StatsQuery.OPTIONS, RunningQueries.USUAL, QueryApi::count);
    add(routes, "keys?q&", KeysQuery.OPTIONS, RunningQueries.USUAL, QueryApi::rankKeys);
    add(routes, "describe?", List.of(), RunningQueries.USUAL, QueryApi::describe);
    routes.on(
        Permission.READ,
        "DELETE",
        "/api/queries/*",
        (request, names) -> running.cancel(names.get(0)));
  }

  void add(Router routes, String target, List<Option<?>> options, Duration timeout, Query query) {
    routes.on(
        "GET",
        StoreApi.STORE
            + "/"
            + target
            + Router.parameters(Lists.concat(options, RunningQueries.OPTIONS)),
        (request, names) ->
            running.admit(
                request,
                timeout,
                deadline ->
                    Reply.streamedJson(
                        request,
                        "records",
                        out ->
                            query.answer(
                                new Finder(
                                    stores.open(names.get(0)), request.options(options), deadline),
                                request,
                                new Records(out)))));
  }

  private static Found lookUp(Finder finder, Request request, Records records) {
    long limit =
        Records.checkLimit(
            requireNonNullElse(finder.options().given(ReadOptions.LIMIT), USUAL_LOOKUP_ROWS));
    ChosenFields fields = finder.fields();
    Finder.Found found =
        finder.lookUp(
            request.query().getOrDefault("where", List.of()),
            limit,
            match -> records.add(fields.recordOf(match)));
    // As in release 1.0.0, the explanation also counts the row that shows that there are more.
    Outcome read = found.more() ? found.outcome().withRows(limit + 1) : found.outcome();
    return new Found(found.more(), Explanation.of(read), found.notes());
  }

  private static Page search(Finder finder, Request request, Records records) {
    Records.checkLimit(finder.options().get(Search.LIMIT));
    ChosenFields fields = finder.fields();
    return Page.of(finder.search(queryOf(request), match -> records.add(fields.recordOf(match))));
  }

  private static Counts count(Finder finder, Request request, Records records) {
    Finder.Table counts = finder.stats(queryOf(request));
    addAll(counts, records);
    return new Counts(counts.more(), counts.notes());
  }

  private static RankedKeys rankKeys(Finder finder, Request request, Records records) {
    Finder.RankedKeys keys = finder.keys(queryOf(request));
    addAll(keys.table(), records);
    return new RankedKeys(
        keys.table().more(), keys.total(), Explanation.of(keys.outcome()), keys.table().notes());
  }

  private static Fields describe(Finder finder, Request unused, Records records) {
    Description store = finder.describe();
    store.fields().forEach(field -> records.add(Listings.byName(field)));
    return new Fields(store.fieldsLeftOut() > 0, store.key(), store.settings());
  }

  static String queryOf(Request request) {
    List<String> texts = request.query().getOrDefault("q", List.of(""));
    if (texts.size() > 1) {
      throw HttpFailure.invalid("Give 'q' once, with its terms joined by and or by or.");
    }
    return texts.get(0);
  }

  private static void addAll(Finder.Table table, Records records) {
    table.lines().forEach(line -> records.add(Listings.byName(table.names(), line)));
  }
}
