package io.shardline.cli;

import static io.shardline.cli.Run.shardline;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.shardline.inbox.InboxWriter;
import io.shardline.layout.HashKey;
import io.shardline.primitives.Slice;
import io.shardline.received.ReceivedRequest.Content;
import io.shardline.storage.Storage;
import io.shardline.store.InboxPaths;
import io.shardline.store.Store;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * Writes what {@link ReleasedInboxesTest} reads: a store of format 2 with a delete, an Iceberg
 * table and an inbox, and the savepoint of the job that reads that inbox.
 *
 * <p>The rows 1 to 4 are loaded, and 2 is deleted. 5 and 6 are a later load, with a hash key. The
 * inbox has 7 and 8, which are committed; 9 and 10, which are pending in the savepoint; and an
 * unread request of each kind.
 */
final class InboxFixture {
  static final String FOLDER = "inbox";

  private InboxFixture() {}

  static void write(Path release) throws Exception {
    Path folder = release.resolve(FOLDER);
    SavepointFixture savepoint = new SavepointFixture(folder);
    Path store = folder.resolve("store");
    Run.withInput(
            ReleaseFixture.rows(1, 4), "ingest", store, "-", "--key", "trace_id", "--shards", 1)
        .succeeded();
    shardline("delete", store, "n=2", "--yes").succeeded();
    shardline("publish", store).succeeded();
    shardline("alter", store, "--column", "n:STRING", "--no-auto-columns").succeeded();
    Run.withInput(
            ReleaseFixture.rows(5, 6, "8C"), "ingest", store, "-", "--hash-key-field", "place")
        .succeeded();
    ReleaseFixture.writeCursor(
        folder.resolve("search-cursor"), shardline("search", store, "--limit", 3));

    Storage storage = Store.at(store.toString()).storage();
    InboxWriter inbox = new InboxWriter(storage, InstantSource.system(), 1 << 20, Runnable::run);
    append(inbox, null, 7, 8);
    String committed = InboxPaths.of(InboxPaths.segments(storage).get(0));
    byte[] segment = storage.read(committed).orElseThrow();
    savepoint.freezeIngest(
        store,
        "inbox://",
        () -> {
          append(inbox, HashKey.parse("1F"), 9, 9);
          append(inbox, HashKey.parse("8C"), 10, 10);
        });
    // As if the job had been killed before it deleted the segment.
    storage.replace(committed, segment);
    for (Content kind : Content.values()) {
      inbox.append(kind, null, Slice.of(request(kind).getBytes(ISO_8859_1))).join();
    }
  }

  private static void append(InboxWriter inbox, @Nullable HashKey hashKey, int first, int last) {
    inbox.append(Content.JSON_RECORDS, hashKey, Slice.of(ReleaseFixture.rows(first, last))).join();
  }

  /** One record, whose field {@code name}, or else {@code body}, is the kind. A char is a byte. */
  private static String request(Content kind) {
    String name = kind.name();
    String timeInSeconds = new String(HexFormat.of().parseHex("0880e2cfaa06"), ISO_8859_1);
    String logGroup = field(1, timeInSeconds + field(2, field(1, "name") + field(2, name)));
    return switch (kind) {
      case JSON_RECORDS -> "{\"name\":\"" + name + "\"}";
      case OTLP_JSON -> Sender.otlp(Sender.span(1, name));
      case OTLP_PROTOBUF_TRACES -> field(1, field(2, field(2, field(5, name))));
      case OTLP_PROTOBUF_LOGS -> field(1, field(2, field(2, field(5, field(1, name)))));
      case SLS_LOG_GROUP -> logGroup;
      case TLS_LOG_GROUP_LIST -> field(1, logGroup);
    };
  }

  /** A field of protobuf with under 128 bytes. */
  private static String field(int number, String bytes) {
    return "" + (char) (number << 3 | 2) + (char) bytes.length() + bytes;
  }
}
