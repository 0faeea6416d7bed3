package io.shardline.logs;

import io.shardline.deadline.Deadline;
import io.shardline.http.Reply;
import io.shardline.http.Request;
import io.shardline.scan.QueryRunner;
import io.shardline.served.OpenStores;
import io.shardline.served.ReadMeters;
import io.shardline.served.RunningQueries;
import java.util.Set;
import java.util.function.BiFunction;

/** Runs a pull or a search under the limits on queries, and counts it as its shards' read load. */
public final class Reads {
  /**
   * A reply, and the read load that it stands for.
   *
   * @param shards the one that was pulled, or those whose files a search opened
   * @param bytes of the answer, before any compression
   */
  record Answer(Reply reply, Set<Integer> shards, long bytes) {}

  private final OpenStores stores;
  private final RunningQueries running;
  private final ReadMeters meters;

  public Reads(OpenStores stores, RunningQueries running, ReadMeters meters) {
    this.stores = stores;
    this.running = running;
    this.meters = meters;
  }

  QueryRunner open(String store) {
    return stores.open(store);
  }

  Reply serve(Request request, String store, BiFunction<QueryRunner, Deadline, Answer> read) {
    return running.admit(
        request,
        RunningQueries.USUAL,
        deadline -> {
          QueryRunner queries = open(store);
          Answer answer = read.apply(queries, deadline);
          answer
              .shards()
              .forEach(
                  shard ->
                      meters.add(queries.store(), shard, answer.bytes() / answer.shards().size()));
          return answer.reply();
        });
  }
}
