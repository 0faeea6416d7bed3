package io.shardline.volcengine;

import static io.shardline.request.StoreOptions.AUTO_SPLIT;
import static io.shardline.request.StoreOptions.MAX_SHARDS;
import static io.shardline.request.StoreOptions.SHARDS;
import static io.shardline.request.StoreOptions.TTL;

import io.shardline.alteration.Alteration;
import io.shardline.alteration.OptionChange;
import io.shardline.definition.Definition;
import io.shardline.definition.Event;
import io.shardline.http.HttpFailure;
import io.shardline.http.OptionTexts;
import io.shardline.http.Reply;
import io.shardline.http.Router;
import io.shardline.layout.RangeTable;
import io.shardline.listing.HistoryRow;
import io.shardline.primitives.Micros;
import io.shardline.served.OpenStores;
import io.shardline.served.RetentionDays;
import io.shardline.store.Store;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** A topic is a store, whose name is both the topic's name and its id. */
final class TopicRoutes {
  private static final int USUAL_DAYS = 30;
  private static final int USUAL_SHARDS = 1;

  private final OpenStores stores;

  TopicRoutes(OpenStores stores) {
    this.stores = stores;
  }

  void addTo(Router routes) {
    routes
        .on("POST", "/CreateTopic", (request, names) -> create(Arguments.of(request)))
        .on("GET", "/DescribeTopic", (request, names) -> describe(Arguments.of(request)))
        .on("GET", "/DescribeTopics", (request, names) -> list(Arguments.of(request)))
        .on("PUT", "/ModifyTopic", (request, names) -> modify(Arguments.of(request)))
        .on("DELETE", "/DeleteTopic", (request, names) -> delete(Arguments.of(request)));
  }

  private Reply create(Arguments asked) {
    asked.only(
        "TopicName",
        "ProjectId",
        "ShardCount",
        "Ttl",
        "AutoSplit",
        "MaxSplitShard",
        "Description",
        "Tags",
        "LogPublicIP");
    String name = asked.required("TopicName");
    Map<String, String> options =
        settingsOf(asked)
            .put(SHARDS, asked.count("ShardCount").orElse(USUAL_SHARDS))
            .put(TTL, RetentionDays.toOption(daysOf(asked).orElse(USUAL_DAYS)))
            .byName();
    options.putIfAbsent(MAX_SHARDS.name(), Integer.toString(RangeTable.MAX_WRITABLE));
    List<String> warnings = stores.create(name, options, VolcengineApi.CALLER);
    return Reply.json(
        asked.notingUnkept(
            Map.of("TopicId", name), warnings, "Description", "Tags", "LogPublicIP"));
  }

  private Reply modify(Arguments asked) {
    asked.only(
        "TopicId", "TopicName", "Ttl", "AutoSplit", "MaxSplitShard", "Description", "LogPublicIP");
    if (!asked.text("TopicName").orElse(asked.topic()).equals(asked.topic())) {
      throw HttpFailure.invalid("A topic's name is its id, so it cannot be renamed.");
    }
    Alteration.Outcome outcome =
        new Alteration(stores.fresh(asked.topic()), current -> eventsFor(asked, current), null)
            .commit();
    return Reply.json(asked.notingUnkept(Map.of(), outcome.notes(), "Description", "LogPublicIP"));
  }

  private static List<Event> eventsFor(Arguments asked, Definition current) {
    Map<String, String> options =
        settingsOf(asked)
            .put(TTL, RetentionDays.toOption(daysOf(asked).orElse(null), current.settings()))
            .byName();
    return new OptionChange(options, Set.of(), List.of(), VolcengineApi.CALLER).events(current);
  }

  private static Optional<Integer> daysOf(Arguments asked) {
    Optional<Integer> days = asked.count("Ttl");
    if (days.equals(Optional.of(0))) {
      throw HttpFailure.invalid("Ttl is at least 1 day, and 3650 keeps logs for ever.");
    }
    return days;
  }

  private static OptionTexts settingsOf(Arguments asked) {
    return new OptionTexts()
        .put(AUTO_SPLIT, asked.flag("AutoSplit").orElse(null))
        .put(MAX_SHARDS, asked.count("MaxSplitShard").filter(most -> most > 0).orElse(null));
  }

  private Reply delete(Arguments asked) {
    stores.drop(asked.only("TopicId").topic());
    return Reply.DONE;
  }

  private Reply describe(Arguments asked) {
    String name = asked.only("TopicId").topic();
    Map<String, Object> topic = namesOf(name, asked);
    topic.putAll(stateOf(stores.fresh(name)));
    return Reply.json(topic);
  }

  private Reply list(Arguments asked) {
    asked.only(
        "ProjectId",
        "ProjectName",
        "Region",
        "TopicId",
        "TopicName",
        "IsFullName",
        "FuzzySearchKey",
        "PageNumber",
        "PageSize");
    List<String> all = stores.names().stream().filter(name -> isSought(name, asked)).toList();
    return Reply.json(
        Map.of(
            "Total",
            all.size(),
            "Topics",
            asked.page(all).map(name -> listed(name, asked)).toList()));
  }

  private static boolean isSought(String name, Arguments asked) {
    return asked.text("TopicId").map(name::equals).orElse(true)
        && asked.text("FuzzySearchKey").map(name::contains).orElse(true)
        && asked
            .text("TopicName")
            .map(sought -> asked.isOn("IsFullName") ? name.equals(sought) : name.contains(sought))
            .orElse(true);
  }

  private Map<String, Object> listed(String name, Arguments asked) {
    Map<String, Object> topic = namesOf(name, asked);
    topic.putAll(
        stores.describe(
            name,
            TopicRoutes::stateOf,
            problem -> Map.of("Description", String.valueOf(problem.getMessage()))));
    return topic;
  }

  private static Map<String, Object> namesOf(String name, Arguments asked) {
    String project = ProjectRoutes.projectOf(asked);
    return new TreeMap<>(
        Map.of("TopicId", name, "TopicName", name, "ProjectId", project, "ProjectName", project));
  }

  private static Map<String, Object> stateOf(Store store) {
    Definition definition = store.snapshot().definition();
    Instant created = Micros.toInstant(definition.table().shard(0).createdAt());
    Instant modified =
        HistoryRow.allOf(store).stream().map(HistoryRow::time).reduce(created, (a, b) -> b);
    return Map.of(
        "Ttl", RetentionDays.of(definition.settings()),
        "ShardCount", definition.writableShards(),
        "AutoSplit", definition.settings().autoSplit(),
        "MaxSplitShard", definition.settings().maxShards(),
        "CreateTime", Times.format(created),
        "ModifyTime", Times.format(modified),
        "Description", "",
        "EnableTracking", false,
        "LogPublicIP", false,
        "Tags", List.of());
  }
}
