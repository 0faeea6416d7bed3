package io.shardline.volcengine;

import static java.util.Objects.requireNonNullElse;

import io.shardline.find.Finder;
import io.shardline.formats.LogFields;
import io.shardline.formats.LogService;
import io.shardline.formats.StoredLog;
import io.shardline.http.HttpFailure;
import io.shardline.http.Reply;
import io.shardline.http.Request;
import io.shardline.http.Router;
import io.shardline.listing.Explanation;
import io.shardline.logs.LogObjects;
import io.shardline.logs.LogQuery;
import io.shardline.logs.LogSearches;
import io.shardline.schema.FieldNames;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.apache.commons.lang3.math.NumberUtils;

/** Answers a query with one page of logs, and the context from which the next one goes on. */
final class SearchLogs implements Router.Handler {
  private static final int USUAL_PAGE = 100;
  private static final int LARGEST_PAGE = 1000;

  private final LogSearches searches;

  SearchLogs(LogSearches searches) {
    this.searches = searches;
  }

  @Override
  public Reply answer(Request request, List<String> names) {
    // Every answer is complete and in exact order, as the last two of these ask.
    Arguments asked =
        Arguments.of(request)
            .only(
                "TopicId",
                "Query",
                "StartTime",
                "EndTime",
                "Limit",
                "Offset",
                "Context",
                "Sort",
                "AccurateQuery",
                "MustComplete");
    LogQuery query =
        new LogQuery(
            asked.topic(),
            asked.text("Query").orElse(""),
            timeOf(asked, "StartTime"),
            timeOf(asked, "EndTime"));
    LogSearches.Page page =
        new LogSearches.Page(
            asked.count("Offset").orElse(0),
            asked.size("Limit", USUAL_PAGE, LARGEST_PAGE),
            isOldestFirst(asked.text("Sort").orElse("desc")),
            asked.text("Context").orElse(null));
    return searches.search(
        request,
        LogService.TLS,
        query,
        page,
        hits -> Reply.streamedJson(request, "Logs", out -> run(hits, page, out)));
  }

  /** Hands over the logs, and returns the answer's other members. */
  private static Map<String, Object> run(
      LogSearches.Hits hits, LogSearches.Page page, Consumer<Object> out) {
    long start = System.nanoTime();
    AtomicInteger count = new AtomicInteger();
    Finder.Found found =
        hits.forEach(
            log -> {
              count.incrementAndGet();
              out.accept(fieldsOf(log));
            });
    return Map.of(
        "ResultStatus", "complete",
        "Analysis", false,
        "HitCount", count.get(),
        "Count", count.get(),
        "Limit", page.limit(),
        "ListOver", found.next() == null,
        "Context", requireNonNullElse(found.next(), ""),
        "ElapsedMillisecond", Duration.ofNanos(System.nanoTime() - start).toMillis(),
        "Explanation", Explanation.of(found.outcome()),
        "Notes", found.notes());
  }

  private static Map<String, Object> fieldsOf(StoredLog log) {
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put(FieldNames.TIME, log.time().toEpochMilli());
    fields.put(FieldNames.SOURCE, log.attribute(FieldNames.SOURCE));
    fields.put(LogFields.PATH, log.attribute(LogFields.PATH));
    LogObjects.addFields(log, fields);
    return fields;
  }

  private static Instant timeOf(Arguments asked, String name) {
    String text = asked.required(name);
    long time = NumberUtils.toLong(text, -1);
    if (time < 0) {
      throw HttpFailure.invalid(
          name + " is seconds or milliseconds since 1970, not '" + text + "'.");
    }
    return LogService.tlsTime(time);
  }

  private static boolean isOldestFirst(String sort) {
    return switch (sort.toLowerCase(Locale.ROOT)) {
      case "asc" -> true;
      case "desc" -> false;
      default -> throw HttpFailure.invalid("Sort is asc or desc, not '" + sort + "'.");
    };
  }
}
