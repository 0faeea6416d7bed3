package io.shardline.iceberg;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.shardline.log.Snapshot;
import io.shardline.manifest.ShardTotals;
import io.shardline.schema.Schema;
import java.io.IOException;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.TimeUnit;

/** The JSON of a table version. */
final class TableMetadata {
  static final int FORMAT_VERSION = 2;

  /** What the specification has an unpartitioned table state. */
  private static final int LAST_PARTITION_ID = 999;

  private static final String STORE_ID = "shardline.store-id";
  private static final String COMMIT = "shardline.commit";

  /** Tells our versions from another engine's, which copies this into a file of a higher number. */
  private static final String VERSION = "shardline.version";

  private static final ObjectMapper JSON = new ObjectMapper();

  private TableMetadata() {}

  static byte[] encode(TableVersion version, long snapshotId, Snapshot source) {
    Schema schema = source.definition().schema();
    long millis = TimeUnit.MICROSECONDS.toMillis(version.time());
    ObjectNode table =
        JSON.createObjectNode()
            .put("format-version", FORMAT_VERSION)
            .put("table-uuid", UUID.nameUUIDFromBytes(version.storeId().getBytes(UTF_8)).toString())
            .put("location", version.location())
            .put("last-sequence-number", version.number())
            .put("last-updated-ms", millis)
            .put("last-column-id", TableSchema.lastColumnId(schema))
            .put("current-schema-id", TableSchema.id(schema))
            .put("default-spec-id", 0)
            .put("last-partition-id", LAST_PARTITION_ID)
            .put("default-sort-order-id", 0)
            .put("current-snapshot-id", snapshotId);
    table.putArray("schemas").add(TableSchema.of(schema));
    table.putArray("partition-specs").addObject().put("spec-id", 0).putArray("fields");
    table.putArray("sort-orders").addObject().put("order-id", 0).putArray("fields");
    table
        .putObject("properties")
        .put(STORE_ID, version.storeId())
        .put(COMMIT, Long.toString(version.commit()))
        .put(VERSION, Long.toString(version.number()))
        // The data files are the store's: no engine may delete them as expired or purged.
        .put("gc.enabled", "false")
        // Older vectorized readers fail on the delta encoding of __time__.
        .put("read.parquet.vectorization.enabled", "false");
    table.putObject("refs").putObject("main").put("snapshot-id", snapshotId).put("type", "branch");
    table
        .putArray("snapshots")
        .addObject()
        .put("snapshot-id", snapshotId)
        .put("sequence-number", version.number())
        .put("timestamp-ms", millis)
        .put("schema-id", TableSchema.id(schema))
        .put("manifest-list", MetadataFolder.locate(version.location(), version.manifestList()))
        .putObject("summary")
        .put("operation", "overwrite")
        .put("total-records", Long.toString(version.rows()))
        .put("total-data-files", Long.toString(version.files()))
        .put("total-files-size", Long.toString(source.total(ShardTotals::bytes)))
        .put("total-delete-files", "0")
        .put("total-position-deletes", "0")
        .put("total-equality-deletes", "0");
    table
        .putArray("snapshot-log")
        .addObject()
        .put("timestamp-ms", millis)
        .put("snapshot-id", snapshotId);
    return table.toPrettyString().getBytes(UTF_8);
  }

  /** Empty if the bytes are damaged, or were not written by {@link #encode} for this number. */
  static Optional<TableVersion> decode(long number, byte[] bytes) {
    JsonNode table;
    try {
      table = JSON.readTree(bytes);
    } catch (IOException e) {
      return Optional.empty();
    }
    JsonNode properties = table.path("properties");
    if (properties.path(VERSION).asLong() != number) {
      return Optional.empty();
    }
    JsonNode snapshot = table.path("snapshots").path(0);
    return Optional.of(
        new TableVersion(
            number,
            table.path("location").asText(),
            properties.path(STORE_ID).asText(),
            properties.path(COMMIT).asLong(),
            TimeUnit.MILLISECONDS.toMicros(table.path("last-updated-ms").asLong()),
            MetadataFolder.nameIn(snapshot.path("manifest-list").asText()),
            snapshot.path("summary").path("total-data-files").asLong(),
            snapshot.path("summary").path("total-records").asLong()));
  }
}
