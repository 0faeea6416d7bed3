package io.shardline.sls;

import static io.shardline.request.StoreOptions.AUTO_SPLIT;
import static io.shardline.request.StoreOptions.GROUPS;
import static io.shardline.request.StoreOptions.KEY;
import static io.shardline.request.StoreOptions.MAX_SHARDS;
import static io.shardline.request.StoreOptions.SHARDS;
import static io.shardline.request.StoreOptions.TTL;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.shardline.alteration.OptionChange;
import io.shardline.definition.Definition;
import io.shardline.definition.Event;
import io.shardline.http.OptionTexts;
import io.shardline.layout.Policy;
import io.shardline.layout.Settings;
import io.shardline.option.Caller;
import io.shardline.primitives.Micros;
import io.shardline.request.Reshardings;
import io.shardline.served.RetentionDays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A logstore in a request. An update keeps whatever is left out. */
record Logstore(
    @Nullable String logstoreName,
    @Nullable Integer ttl,
    @Nullable Integer shardCount,
    @Nullable Boolean autoSplit,
    @Nullable Integer maxSplitShard,
    @Nullable ShardingPolicy shardingPolicy,
    @Nullable String telemetryType,
    @JsonProperty("encrypt_conf") @Nullable Encryption encryption) {

  /** Spells our options as the protocol does, where it has another name. */
  static final Caller CALLER = new Caller(name -> "'" + nameOf(name) + "'", Map.of());

  record Encryption(boolean enable) {}

  /** Python's SDK fails without the members for what is not served. */
  static Map<String, @Nullable Object> describe(String name, Definition definition) {
    Settings settings = definition.settings();
    Map<String, @Nullable Object> logstore = new LinkedHashMap<>();
    logstore.put("logstoreName", name);
    logstore.put("ttl", RetentionDays.of(settings));
    logstore.put("shardCount", definition.writableShards());
    logstore.put("autoSplit", settings.autoSplit());
    logstore.put("maxSplitShard", settings.maxShards());
    logstore.put("shardingPolicy", ShardingPolicy.describe(definition.policy()));
    logstore.put(
        "createTime", Micros.toInstant(definition.table().shard(0).createdAt()).getEpochSecond());
    logstore.put("enable_tracking", false);
    logstore.put("appendMeta", false);
    return logstore;
  }

  /** Whether it is the telemetry type of logs, and not of metrics. */
  static boolean isOfLogs(@Nullable String telemetryType) {
    return telemetryType == null || telemetryType.isEmpty() || telemetryType.equals("None");
  }

  Map<String, String> optionsOfANewStore() {
    return options(Policy.OFF)
        .put(TTL, RetentionDays.toOption(ttl))
        .put(SHARDS, shardCount)
        .byName();
  }

  /** As in SLS, only splits and merges change the count of shards. */
  List<Event> changesTo(Definition current) {
    Map<String, String> options =
        options(current.policy())
            .put(TTL, RetentionDays.toOption(ttl, current.settings()))
            .byName();
    boolean off = shardingPolicy != null && shardingPolicy.turnsOff();
    return new OptionChange(options, off ? Set.of(KEY.name()) : Set.of(), List.of(), CALLER)
        .events(current);
  }

  private OptionTexts options(Policy current) {

    refuseIf(encryption != null && encryption.enable(), "encrypt_conf");
    refuseIf(!isOfLogs(telemetryType), "telemetryType");
    OptionTexts options =
        shardingPolicy == null ? new OptionTexts() : shardingPolicy.options(current);
    // For "not set", Java's SDK sends -1 and Go's 0.
    if (maxSplitShard != null && maxSplitShard != -1 && maxSplitShard != 0) {
      options.put(MAX_SHARDS, maxSplitShard);
    }
    return options.put(AUTO_SPLIT, autoSplit);
  }

  private static void refuseIf(boolean asked, String name) {
    if (asked) {
      throw NotServed.option(name);
    }
  }

  private static String nameOf(String option) {
    return Map.of(
            KEY.name(), "keys",
            GROUPS.name(), "groupCount",
            SHARDS.name(), "shardCount",
            AUTO_SPLIT.name(), "autoSplit",
            MAX_SHARDS.name(), "maxSplitShard",
            Reshardings.AT.name(), "key",
            Reshardings.INTO.name(), "shardCount")
        .getOrDefault(option, option);
  }
}
