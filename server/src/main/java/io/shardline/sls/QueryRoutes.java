package io.shardline.sls;

import io.shardline.find.Finder;
import io.shardline.formats.LogFields;
import io.shardline.formats.LogService;
import io.shardline.formats.StoredLog;
import io.shardline.http.Reply;
import io.shardline.http.Request;
import io.shardline.listing.Explanation;
import io.shardline.logs.LogObjects;
import io.shardline.logs.LogSearches;
import io.shardline.schema.FieldNames;
import java.time.temporal.ChronoField;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;

/** GetLogs in its two forms, and GetHistograms. An answer is always complete. */
record QueryRoutes(LogSearches searches) {
  private static final String COMPLETE = "Complete";

  /** The last two members are Shardline's own. */
  public record Meta(
      String progress,
      long count,
      boolean hasSQL,
      long processedRows,
      long scanBytes,
      long elapsedMillisecond,
      List<String> keys,
      List<String> terms,
      Explanation explanation,
      List<String> hints) {}

  /** One bucket. */
  public record Histogram(long from, long to, long count, String progress) {}

  /** The older form, whose answer is an array. */
  Reply logs(Request request, String store) {
    AtomicLong count = new AtomicLong();
    return search(
        request,
        store,
        GetLogs.inParameters(request),
        hits ->
            complete(
                Reply.streamedJsonArray(request, out -> hits.forEach(counting(count, out))),
                count.get()));
  }

  Reply logsWithMeta(Request request, String store) {
    long start = System.nanoTime();
    AtomicLong count = new AtomicLong();
    return search(
        request,
        store,
        request.knownPartOfBody(GetLogs.class),
        hits ->
            complete(
                Reply.streamedJson(
                    request,
                    "data",
                    out -> {
                      Finder.Found found = hits.forEach(counting(count, out));
                      return Map.of("meta", metaOf(found, count.get(), start));
                    }),
                count.get()));
  }

  Reply histograms(Request request, String store) {
    NotServed.refuseParameters(request, "interval");
    return searches.histogram(
        request,
        GetLogs.inParameters(request).queryOf(store),
        null,
        buckets ->
            complete(
                Reply.json(buckets.stream().map(QueryRoutes::histogramOf).toList()),
                buckets.stream().mapToLong(LogSearches.Bucket::count).sum()));
  }

  private Reply search(
      Request request, String store, GetLogs asked, Function<LogSearches.Hits, Reply> wording) {
    return searches.search(request, LogService.SLS, asked.queryOf(store), asked.page(), wording);
  }

  private static Consumer<StoredLog> counting(AtomicLong count, Consumer<Object> out) {
    return log -> {
      count.incrementAndGet();
      out.accept(objectOf(log));
    };
  }

  private static Map<String, String> objectOf(StoredLog log) {
    Map<String, String> object = new LinkedHashMap<>();
    object.put(FieldNames.TIME, Long.toString(log.time().getEpochSecond()));
    object.put(LogFields.NANOS, Integer.toString(log.time().get(ChronoField.NANO_OF_SECOND)));
    object.put(FieldNames.SOURCE, "");
    object.put(LogFields.TOPIC, "");
    LogObjects.addFields(log, object);
    object.remove(LogFields.NANOS, "0");
    return object;
  }

  private static Meta metaOf(Finder.Found found, long count, long start) {
    return new Meta(
        COMPLETE,
        count,
        false,
        found.outcome().rows(),
        found.outcome().bytesRead(),
        TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start),
        List.of(),
        List.of(),
        Explanation.of(found.outcome()),
        found.notes());
  }

  private static Histogram histogramOf(LogSearches.Bucket bucket) {
    return new Histogram(
        bucket.from().getEpochSecond(), bucket.to().getEpochSecond(), bucket.count(), COMPLETE);
  }

  private static Reply complete(Reply reply, long count) {
    return reply.withHeaders(
        Map.of("x-log-progress", COMPLETE, "x-log-count", Long.toString(count)));
  }
}
