package io.shardline.jsonapi;

import io.shardline.find.Finder;
import io.shardline.find.Outline;
import io.shardline.find.Tail;
import io.shardline.http.HttpFailure;
import io.shardline.http.Request;
import io.shardline.http.Router;
import io.shardline.search.Search;
import io.shardline.served.RunningQueries;
import io.shardline.stats.Histogram;
import io.shardline.traces.TraceId;
import java.time.Duration;
import java.util.List;

/** The routes of the console's pages that read rows. They give rows as they are shown. */
public final class ExploreApi {
  /** The members of a histogram's answer beside {@code records}. */
  public record Intervals(long everyMs, long count, long errors) {}

  private final QueryApi queries;

  public ExploreApi(QueryApi queries) {
    this.queries = queries;
  }

  public void addTo(Router routes) {
    Duration usual = RunningQueries.USUAL;
    queries.add(
        routes, "outline?", Outline.OPTIONS, usual, (finder, request, out) -> finder.outline());
    queries.add(routes, "histogram?q&", Outline.OPTIONS, usual, ExploreApi::histogram);
    queries.add(routes, "lines?q&", Line.OPTIONS, usual, ExploreApi::lines);
    queries.add(routes, "tail?q&", Tail.OPTIONS, usual, ExploreApi::tail);
    queries.add(routes, "waterfall?trace&", List.of(), usual, ExploreApi::waterfall);
  }

  private static Intervals histogram(Finder finder, Request request, Records records) {
    Histogram histogram = finder.histogram(QueryApi.queryOf(request));
    List<Histogram.Interval> intervals = histogram.intervals();
    intervals.forEach(records::addBounded);
    return new Intervals(
        histogram.every().toMillis(),
        intervals.stream().mapToLong(Histogram.Interval::count).sum(),
        intervals.stream().mapToLong(Histogram.Interval::errors).sum());
  }

  private static QueryApi.Page lines(Finder finder, Request request, Records records) {
    Records.checkLimit(finder.options().get(Search.LIMIT));
    return QueryApi.Page.of(
        finder.search(QueryApi.queryOf(request), match -> Line.add(match, records)));
  }

  private static Tail tail(Finder finder, Request request, Records records) {
    Records.checkLimit(finder.options().get(Search.LIMIT));
    return finder.tail(QueryApi.queryOf(request), match -> Line.add(match, records));
  }

  private static WaterfallModel.Whole waterfall(Finder finder, Request request, Records records) {
    String id =
        request
            .parameter("trace")
            .filter(text -> !text.isBlank())
            .orElseThrow(() -> HttpFailure.invalid("Give the trace's id as 'trace'."));
    return finder
        .waterfall(
            new TraceId(id), waterfall -> WaterfallModel.write(waterfall, records::addBounded))
        .orElseThrow(
            () ->
                HttpFailure.notFound(
                    "TraceNotExist", "No row of the store has the trace id '" + id + "'."));
  }
}
