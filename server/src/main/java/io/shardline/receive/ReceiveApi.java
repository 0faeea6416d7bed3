package io.shardline.receive;

import io.shardline.formats.FormatRules.Signal;
import io.shardline.http.HttpFailure;
import io.shardline.http.Reply;
import io.shardline.http.Request;
import io.shardline.http.Router;
import io.shardline.jsonapi.StoreApi;
import io.shardline.primitives.Slice;
import io.shardline.received.ReceivedRequest;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.compress.compressors.zstandard.ZstdUtils;

/** The routes that take OTLP and JSON records. */
public final class ReceiveApi {
  private static final String COLLECTOR = "/opentelemetry.proto.collector.";
  private static final Pattern BINARY_TYPE = Pattern.compile("(?i).*(msgpack|protobuf|gelf).*");

  private final Inboxes inboxes;

  public ReceiveApi(Inboxes inboxes) {
    this.inboxes = inboxes;
  }

  public void addTo(Router routes) {
    OtlpExport traces = new OtlpExport(inboxes, Signal.TRACES);
    OtlpExport logs = new OtlpExport(inboxes, Signal.LOGS);
    routes
        .onUpload("/v1/traces", traces)
        .onUpload("/v1/logs", logs)
        .onUpload("/v1/metrics", OtlpExport.OF_METRICS)
        .onGrpc(COLLECTOR + "trace.v1.TraceService/Export", traces::answerProtobuf)
        .onGrpc(COLLECTOR + "logs.v1.LogsService/Export", logs::answerProtobuf)
        .onUpload(StoreApi.STORE + "/records", this::takeRecords);
  }

  private CompletableFuture<Reply> takeRecords(Request request, List<String> names) {
    // Fluent Bit posts MessagePack unless it is told otherwise, and all of that would be rejects.
    if (BINARY_TYPE.matcher(request.header("Content-Type")).matches()) {
      throw HttpFailure.unsupported(
          "This route takes JSON lines, or a JSON array; OTLP goes to /v1/traces and /v1/logs.");
    } else if (isCompressed(request.body())) {
      throw HttpFailure.unsupported(
          "The body is compressed; say how in the header Content-Encoding.");
    }
    return inboxes
        .append(
            names.get(0),
            Inboxes.IfAbsent.REFUSE,
            ReceivedRequest.Content.JSON_RECORDS,
            null,
            Slice.of(request.body()))
        .thenApply(done -> Reply.DONE);
  }

  private static boolean isCompressed(byte[] body) {
    return GzipCompressorInputStream.matches(body, body.length)
        || ZstdUtils.matches(body, body.length);
  }
}
