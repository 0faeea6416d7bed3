package io.shardline.replay;

import io.shardline.ingest.FlinkOptions;
import io.shardline.launch.SettingsOptions;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of a replay. */
public final class ReplayOptions {
  public static final String DESCRIPTION =
      "Copy rows into another store, JSON lines or Kafka, as a Flink batch job. Into a store it is"
          + " one commit, and the same replay again takes only later commits.";
  public static final String TARGET_DESCRIPTION = "A store, jsonl:DIR, or kafka://HOST:PORT/TOPIC.";

  @Option(
      names = "--where",
      paramLabel = "SQL",
      description = "Only the rows that meet this condition.")
  @Nullable String where;

  @Option(
      names = "--since",
      paramLabel = "T",
      description = "From this time on: RFC 3339, or an age such as 2h.")
  @Nullable String since;

  @Option(names = "--until", paramLabel = "T", description = "Before this time.")
  @Nullable String until;

  @Option(names = "--shard", paramLabel = "ID", description = "Only the rows of this shard.")
  @Nullable Integer shard;

  @Option(
      names = "--again",
      description = "Also take the commits that the same replay took before.")
  boolean again;

  @Option(
      names = "--kafka-property",
      paramLabel = "K=V",
      description = "Set a property of Kafka's client.")
  Map<String, String> kafkaProperties = new LinkedHashMap<>();

  @Mixin SettingsOptions settings;

  public ReplayRequest request(String source, String target, FlinkOptions flink) {
    return new ReplayRequest(
        source,
        target,
        new Choice(where, since, until, shard),
        settings.request(),
        kafkaProperties,
        again,
        flink);
  }
}
