package io.shardline.volcengine;

import static io.shardline.request.StoreOptions.AUTO_SPLIT;
import static io.shardline.request.StoreOptions.MAX_SHARDS;
import static io.shardline.request.StoreOptions.SHARDS;
import static io.shardline.request.StoreOptions.TTL;

import io.shardline.http.Permission;
import io.shardline.http.Router;
import io.shardline.logs.LogPulls;
import io.shardline.logs.LogSearches;
import io.shardline.logs.LogWrites;
import io.shardline.logs.Reads;
import io.shardline.option.Caller;
import io.shardline.served.OpenStores;
import java.util.Map;
import java.util.regex.Pattern;

/** The routes of TLS, Volcengine's log service. */
public final class VolcengineApi {
  /** Each of TLS's paths is the name of an action, and no other route begins with a capital. */
  private static final Pattern PATHS = Pattern.compile("/[A-Z]\\w*");

  /** What the protocol calls our options. */
  private static final Map<String, String> NAMES =
      Map.of(
          SHARDS.name(), "ShardCount",
          TTL.name(), "Ttl",
          AUTO_SPLIT.name(), "AutoSplit",
          MAX_SHARDS.name(), "MaxSplitShard");

  static final Caller CALLER = new Caller(name -> NAMES.getOrDefault(name, name), Map.of());

  private final OpenStores stores;
  private final LogWrites writes;
  private final Reads reads;

  public VolcengineApi(OpenStores stores, LogWrites writes, Reads reads) {
    this.stores = stores;
    this.writes = writes;
    this.reads = reads;
  }

  public void addTo(Router routes) {
    routes.wordRefusals(PATHS, Errors::toReply);
    new ProjectRoutes(stores).addTo(routes);
    new TopicRoutes(stores).addTo(routes);
    new ShardRoutes(stores).addTo(routes);
    new ConsumeRoutes(new LogPulls(reads)).addTo(routes);
    routes
        .onUpload("/PutLogs", new PutLogs(writes))
        .on(Permission.READ, "POST", "/SearchLogs", new SearchLogs(new LogSearches(reads)));
  }
}
