package io.shardline.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Checks each acknowledged row twice: it must be pulled once, and a search by key must find it when
 * compaction has had time to move it. A request without an answer must be whole or absent. Some
 * traces are deleted between the two checks.
 */
final class SoakCanary {
  private static final Duration PULLED_WITHIN = Duration.ofMinutes(5);
  private static final Duration SEARCHED_AFTER = Duration.ofMinutes(3);
  private static final int BLOCKS_A_DELETE = 150;
  private static final int BLOCKS_A_SCAN = 50;

  private record Due(int block, Instant at) {}

  private final Deque<Due> searches = new ArrayDeque<>();
  private final BitSet deletedTraces = new BitSet();
  private final SoakClient client;
  private final SoakSenders senders;
  private final SoakPuller puller;
  private int unpulledBlock;
  private Instant progressAt = Instant.now();
  private long queries;

  SoakCanary(SoakClient client, SoakSenders senders) {
    this.client = client;
    this.senders = senders;
    this.puller = new SoakPuller(client);
  }

  /** Checks what has been committed since the last call, and what has become due. */
  void check() throws IOException, InterruptedException {
    puller.catchUp();
    int endedBlocks = senders.firstUnderWay() / SoakRows.REQUESTS_A_BLOCK;
    for (; unpulledBlock < endedBlocks && isPulled(unpulledBlock); unpulledBlock++) {
      progressAt = Instant.now();
      searches.add(new Due(unpulledBlock, progressAt.plus(SEARCHED_AFTER)));
      if (unpulledBlock % BLOCKS_A_DELETE == 0) {
        deleteATraceOf(unpulledBlock);
      }
    }
    if (progressAt.plus(PULLED_WITHIN).isBefore(Instant.now())) {
      throw new IllegalStateException("Block " + unpulledBlock + " lacks acknowledged rows");
    }
    // Only those due now, so that the pulls go on however slow the searches are.
    Instant now = Instant.now();
    while (!searches.isEmpty() && searches.element().at().isBefore(now)) {
      query(searches.remove().block());
    }
  }

  /** For when the senders have stopped. Returns what was checked. */
  String finish() throws IOException, InterruptedException {
    int requests = senders.firstUnderWay();
    while (unpulledBlock < requests / SoakRows.REQUESTS_A_BLOCK || !isPulled(unpulledBlock)) {
      check();
    }
    for (Due due : searches) {
      query(due.block());
    }
    query(unpulledBlock);
    for (int request = 0; request < requests; request++) {
      long rows = SoakRows.rowsOf(request).filter(puller::hasPulled).count();
      if (rows != 0 && rows != SoakRows.ROWS_A_REQUEST) {
        throw new IllegalStateException("Request " + request + " is stored in part");
      }
    }
    return String.format(
        Locale.ROOT,
        "%,d acknowledged rows, none lost or doubled; %,d requests without an answer, of which %,d"
            + " are stored, all whole; %,d pulls; %,d queries; %d deletes",
        senders.acknowledged() * SoakRows.ROWS_A_REQUEST,
        requests - senders.acknowledged(),
        puller.rows() / SoakRows.ROWS_A_REQUEST - senders.acknowledged(),
        puller.pulls(),
        queries,
        deletedTraces.cardinality());
  }

  private boolean isPulled(int block) {
    return SoakRows.requestsOf(block)
        .filter(senders::isAcknowledged)
        .flatMap(SoakRows::rowsOf)
        .allMatch(puller::hasPulled);
  }

  /** Not if a request had no answer, since its rows could arrive after the delete. */
  private void deleteATraceOf(int block) throws InterruptedException {
    if (SoakRows.requestsOf(block).allMatch(senders::isAcknowledged)) {
      int trace = SoakRows.tracesOf(block).min().orElseThrow();
      String query = byKey(block, IntStream.of(trace));
      client.untilAnswered(client.withJson("POST", SoakClient.API + "/delete", Map.of("q", query)));
      deletedTraces.set(trace);
    }
  }

  private void query(int block) throws IOException, InterruptedException {
    List<Integer> rows =
        SoakRows.requestsOf(block)
            .flatMap(SoakRows::rowsOf)
            .filter(row -> puller.hasPulled(row) && !deletedTraces.get(SoakRows.traceOf(row)))
            .boxed()
            .toList();
    expect(
        block, rows, spansIn(ask("search?limit=10000&", byKey(block, SoakRows.tracesOf(block)))));
    if (block % BLOCKS_A_SCAN == 0) {
      String byName = SoakRows.NAME + "=" + SoakRows.nameOf(block);
      expect(block, rows, spansIn(ask("search?limit=10000&", byName)));
      expect(block, rows.size(), sumOf("count", ask("stats?", byName)));
      expect(block, rows.size(), sumOf("rows", ask("keys?limit=100&", byName)));
    }
  }

  private JsonNode ask(String route, String query) throws IOException, InterruptedException {
    queries++;
    return client
        .get(SoakClient.API + "/" + route + "q=" + SoakClient.escaped(query))
        .path("records");
  }

  /** With the name, so that it is pruned under both keys that the store has in turn. */
  private static String byKey(int block, IntStream traces) {
    return traces
        .mapToObj(trace -> SoakRows.TRACE + "=" + SoakRows.idOf(trace))
        .collect(
            Collectors.joining(
                " or ", SoakRows.NAME + "=" + SoakRows.nameOf(block) + " and (", ")"));
  }

  private static List<Integer> spansIn(JsonNode records) {
    return records.findValuesAsText(SoakRows.SPAN).stream().map(SoakRows::rowOf).sorted().toList();
  }

  private static int sumOf(String member, JsonNode records) {
    return records.findValues(member).stream().mapToInt(JsonNode::asInt).sum();
  }

  private static void expect(int block, Object expected, Object found) {
    if (!expected.equals(found)) {
      throw new IllegalStateException("Block " + block + " gave " + found + " for " + expected);
    }
  }
}
