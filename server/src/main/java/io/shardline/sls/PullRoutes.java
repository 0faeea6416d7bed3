package io.shardline.sls;

import io.shardline.formats.LogService;
import io.shardline.http.Reply;
import io.shardline.http.Request;
import io.shardline.logs.LogPulls;
import java.time.Instant;
import java.util.Map;

/** GetCursor, GetCursorTime and PullLogs. */
record PullRoutes(LogPulls pulls) {
  Reply cursor(Request request, String store, int shard) {
    return Reply.json(
        Map.of("cursor", pulls.cursor(store, shard, request.parameter("from").orElse(""))));
  }

  /** At a shard's end it is the present time, since no later row can have arrived earlier. */
  Reply cursorTime(Request request, String store, int shard) {
    Instant arrival = pulls.arrivalAt(store, shard, cursorOf(request)).orElseGet(Instant::now);
    return Reply.json(Map.of("cursor_time", arrival.getEpochSecond()));
  }

  Reply pull(Request request, String store, int shard) {
    NotServed.refuseParameters(request, "query", "processor");
    LogPulls.Range range =
        new LogPulls.Range(
            store,
            shard,
            cursorOf(request),
            request.parameter("end_cursor").orElse(null),
            request.number("count").orElse(LogPulls.MOST_GROUPS));
    return pulls.pull(
        request,
        LogService.SLS,
        range,
        pulled ->
            Compression.reply(request, "application/x-protobuf", pulled.list())
                .withHeaders(
                    Map.of(
                        "x-log-cursor", pulled.next(),
                        "x-log-count", Integer.toString(pulled.groups()),
                        "x-log-end-of-cursor", pulled.finished() ? "1" : "0",
                        "x-shardline-missed", Long.toString(pulled.missed()))));
  }

  private static String cursorOf(Request request) {
    return request.parameter("cursor").orElse("");
  }
}
