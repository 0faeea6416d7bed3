package io.shardline.cli;

import java.nio.file.Path;

/** Five records of three traces, which go to the shards 1, 2 and 5 of 8. */
final class SampleLogs {
  static final String TRACE = "4bf92f3577b34da6a3ce929d0e0e4736";

  static final String LINES =
      """
      {"time":"2026-01-05T08:00:03Z","trace_id":"TRACE","level":"ERROR","took":30,"message":"third"}
      {"time":"2026-01-05T08:00:01Z","trace_id":"TRACE","level":"INFO","took":10,"message":"first"}
      {"time":"2026-01-05T08:00:02.000001Z","trace_id":"TRACE","level":null,"took":"slow","message":"second"}
      {"time":"2026-01-05T08:00:04Z","trace_id":"42","level":"WARN","took":40,"message":"a=b"}
      {"time":"2026-01-05T08:00:05Z","trace_id":"042","level":"INFO","took":50,"message":"订单"}
      """
          .replace("TRACE", TRACE);

  private SampleLogs() {}

  /** Makes a store of them in the folder, and returns its path. */
  static Path storeIn(Path folder) {
    Path store = folder.resolve("store");
    Run.withInput(LINES, "ingest", store, "-", "--key", "trace_id", "--column", "took:BIGINT")
        .succeeded();
    return store;
  }
}
