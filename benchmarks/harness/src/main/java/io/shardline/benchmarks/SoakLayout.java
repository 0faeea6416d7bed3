package io.shardline.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import io.shardline.request.StoreRequest;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/** Splits, merges and reranges the store's shards at random, and changes its key. */
final class SoakLayout {
  private static final Duration BETWEEN_CHANGES = Duration.ofSeconds(30);
  private static final int FEWEST_SHARDS = 4;
  private static final int MOST_SHARDS = 12;

  private final SplittableRandom random = new SplittableRandom(1);
  private final SoakClient client;

  SoakLayout(SoakClient client) {
    this.client = client;
  }

  /** Returns how many changes were acknowledged. */
  int changeUntil(Instant end) throws IOException, InterruptedException {
    int changes = 0;
    for (; Instant.now().isBefore(end); Thread.sleep(BETWEEN_CHANGES.toMillis())) {
      changes += client.once(nextChange()).isPresent() ? 1 : 0;
    }
    return changes;
  }

  private HttpRequest.Builder nextChange() throws IOException, InterruptedException {
    List<Integer> shards =
        client
            .get(SoakClient.SHARDS)
            .valueStream()
            .filter(shard -> shard.path("status").asText().equals("readwrite"))
            .sorted(Comparator.comparing(shard -> shard.path("inclusiveBeginKey").asText()))
            .map(shard -> shard.path("shardID").asInt())
            .toList();
    List<Integer> ids = List.of(shards.get(random.nextInt(shards.size() - 1)));
    int kind = random.nextInt(8);
    if (kind == 0 && shards.size() != StoreRequest.DEFAULT_SHARDS) {
      return post("rerange", Map.of("shards", StoreRequest.DEFAULT_SHARDS));
    }
    if (kind == 1) {
      JsonNode key = client.get(SoakClient.API + "/outline").path("key");
      String other = key.size() == 1 ? SoakRows.NAME + "," + SoakRows.TRACE : SoakRows.TRACE;
      return client.withJson("PATCH", SoakClient.API, Map.of("set", Map.of("key", other)));
    }
    if (shards.size() == FEWEST_SHARDS || (kind % 2 == 0 && shards.size() < MOST_SHARDS)) {
      return post("split", Map.of("ids", ids, "into", 2));
    }
    return post("merge", Map.of("ids", ids));
  }

  private HttpRequest.Builder post(String change, Map<String, ?> body) {
    return client.withJson("POST", SoakClient.API + "/" + change, body);
  }
}
