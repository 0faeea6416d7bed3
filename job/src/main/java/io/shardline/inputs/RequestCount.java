package io.shardline.inputs;

import io.shardline.layout.HashKey;
import io.shardline.received.ReceivedRequest;
import java.util.List;
import java.util.stream.Stream;

/**
 * The requests of a segment, for the shards' meters.
 *
 * @param input the segment's stream
 * @param balanced how many have no hash key
 * @param hashKeys those of the others
 */
public record RequestCount(String input, int balanced, List<HashKey> hashKeys) implements Piece {
  static RequestCount of(String input, List<ReceivedRequest> requests) {
    List<HashKey> keys =
        requests.stream().flatMap(request -> Stream.ofNullable(request.hashKey())).toList();
    return new RequestCount(input, requests.size() - keys.size(), keys);
  }
}
