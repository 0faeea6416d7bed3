package io.shardline.benchmarks;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.protobuf.ByteString;
import com.google.protobuf.UnknownFieldSet;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Pulls every shard as a consumer of SLS does, and ticks each row off. */
final class SoakPuller {
  /** So that a shard that keeps growing does not hold up the others. */
  private static final int MOST_PULLS_IN_A_ROW = 10;

  private final BitSet pulled = new BitSet();
  private final BitSet drainedShards = new BitSet();
  private final Map<Integer, String> cursors = new HashMap<>();
  private final SoakClient client;
  private long pulls;

  SoakPuller(SoakClient client) {
    this.client = client;
  }

  /** Pulls what has been committed since the last call. */
  void catchUp() throws IOException, InterruptedException {
    for (JsonNode listed : client.get(SoakClient.SHARDS)) {
      int shard = listed.path("shardID").asInt();
      if (!drainedShards.get(shard)) {
        catchUp(shard);
      }
    }
  }

  boolean hasPulled(int row) {
    return pulled.get(row);
  }

  int rows() {
    return pulled.cardinality();
  }

  long pulls() {
    return pulls;
  }

  private void catchUp(int shard) throws IOException, InterruptedException {
    String path = SoakClient.SHARDS + "/" + shard;
    String cursor = cursors.remove(shard);
    if (cursor == null) {
      cursor = client.get(path + "?type=cursor&from=begin").path("cursor").asText();
    }
    for (int pull = 0; pull < MOST_PULLS_IN_A_ROW; pull++) {
      HttpResponse<byte[]> reply =
          client.untilAnswered(
              client.to(path + "?type=log&count=1000&cursor=" + SoakClient.escaped(cursor)));
      pulls++;
      int logs = tickOff(ByteString.copyFrom(reply.body()));
      if (reply.headers().firstValueAsLong("x-log-end-of-cursor").orElse(0) == 1) {
        drainedShards.set(shard);
        return;
      }
      cursor = reply.headers().firstValue("x-log-cursor").orElseThrow();
      if (logs == 0) {
        break;
      }
    }
    cursors.put(shard, cursor);
  }

  /** Returns how many logs a {@code LogGroupList} has. */
  private int tickOff(ByteString list) throws IOException {
    int logs = 0;
    for (ByteString group : field(list, 1)) {
      for (ByteString log : field(group, 1)) {
        Map<String, String> contents = new HashMap<>();
        for (ByteString content : field(log, 2)) {
          contents.put(
              field(content, 1).get(0).toStringUtf8(), field(content, 2).get(0).toStringUtf8());
        }
        tickOff(contents);
        logs++;
      }
    }
    return logs;
  }

  private void tickOff(Map<String, String> contents) {
    int row = SoakRows.rowOf(requireNonNull(contents.get(SoakRows.SPAN)));
    if (pulled.get(row)) {
      throw new IllegalStateException("Row " + row + " is doubled");
    }
    if (!SoakRows.idOf(SoakRows.traceOf(row)).equals(contents.get(SoakRows.TRACE))) {
      throw new IllegalStateException("Row " + row + " came back as " + contents);
    }
    pulled.set(row);
  }

  private static List<ByteString> field(ByteString message, int number) throws IOException {
    return UnknownFieldSet.parseFrom(message).getField(number).getLengthDelimitedList();
  }
}
