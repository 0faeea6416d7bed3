package io.shardline.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.shardline.flink.Destination;
import io.shardline.flink.StreamTypes;
import io.shardline.formats.Dialect;
import io.shardline.formats.Frame;
import io.shardline.inputs.Chunk;
import io.shardline.inputs.Piece;
import io.shardline.layout.Lane;
import io.shardline.metadata.Basis;
import io.shardline.metadata.Definition;
import io.shardline.metadata.Event;
import io.shardline.metadata.Mark;
import io.shardline.metadata.PolicyRequest;
import io.shardline.metadata.StoreRequest;
import io.shardline.row.Bin;
import io.shardline.row.Packet;
import io.shardline.row.RowRules;
import io.shardline.row.Text;
import java.util.Collections;
import java.util.List;
import org.apache.flink.api.common.serialization.SerializerConfigImpl;
import org.apache.flink.runtime.checkpoint.OperatorSubtaskState;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.util.TwoInputStreamOperatorTestHarness;
import org.junit.jupiter.api.Test;

class RouteOperatorTest {
  /** Its MD5 begins with a1, which lies in the first half of shard 5 of 8, and in group 2 of 4. */
  private static final String KEY = "42";

  private static final Definition ORIGINAL =
      StoreRequest.keyedBy("id").creation("store", List.of()).define(0);
  private static final Definition SPLIT =
      ORIGINAL.apply(List.of(new Event.Resharded(ORIGINAL.table().split(List.of(5), 2))), 1);
  private static final Lane ORIGINAL_LANE = new Lane(5, 0, 2);
  private static final Lane SPLIT_LANE = new Lane(8, 0, 2);

  @Test
  void rowsAreHeldUntilBarrierAndSentOnceBeforeIt() throws Exception {
    try (Router router = new Router(ORIGINAL, null)) {
      router.route(3);
      assertThat(router.lanesOfSentRows()).isEmpty();

      router.checkpoint();
      router.checkpoint();

      assertThat(router.lanesOfSentRows())
          .containsExactly(ORIGINAL_LANE, ORIGINAL_LANE, ORIGINAL_LANE);
    }
  }

  @Test
  void fullPacketsLeaveWithoutWaitingAndTheRestAtTheEnd() throws Exception {
    try (Router router = new Router(ORIGINAL, null)) {
      router.route(50_000);
      assertThat(router.lanesOfSentRows()).isNotEmpty();

      router.getOperator().finish();

      assertThat(router.lanesOfSentRows().size()).isEqualTo(50_000);
    }
  }

  @Test
  void newerBroadcastRoutesLaterRowsAndLosesNoEarlierOne() throws Exception {
    Definition regrouped = SPLIT.apply(new PolicyRequest(List.of(), 2).events(SPLIT), 2);
    try (Router router = new Router(ORIGINAL, null)) {
      router.route(1);
      router.processElement2(new StreamRecord<>(SPLIT));
      router.route(1);
      router.processElement2(new StreamRecord<>(regrouped));
      router.route(1);
      router.checkpoint();

      assertThat(router.lanesOfSentRows())
          .containsExactly(ORIGINAL_LANE, SPLIT_LANE, new Lane(8, 1, 1));
    }
  }

  @Test
  void newColumnAndAKeyInItTakeEffectAtTheSameRow() throws Exception {
    Definition byNumber = ORIGINAL.apply(new PolicyRequest(List.of("n"), null).events(ORIGINAL), 1);
    try (Router router = new Router(ORIGINAL, null)) {
      router.route(1);
      router.processElement2(new StreamRecord<>(byNumber));
      router.route(1);
      router.checkpoint();
      // The MD5 of "1" begins with c4.
      assertThat(router.extractOutputValues())
          .extracting(Packet::bin)
          .containsExactly(
              new Bin(ORIGINAL_LANE, Bin.Placement.USUAL, 2),
              new Bin(new Lane(6, 1, 3), Bin.Placement.USUAL, 3));
    }
  }

  @Test
  void olderBroadcastIsIgnored() throws Exception {
    try (Router router = new Router(SPLIT, null)) {
      router.processElement2(new StreamRecord<>(ORIGINAL));
      router.route(1);
      router.checkpoint();

      assertThat(router.lanesOfSentRows()).containsExactly(SPLIT_LANE);
    }
  }

  @Test
  void afterRestoreNewerStateBeatsTheSubmittedDefinition() throws Exception {
    assertThat(laneAfterRestore(SPLIT, ORIGINAL)).containsExactly(SPLIT_LANE);
  }

  @Test
  void afterRestoreNewerSubmittedDefinitionBeatsTheState() throws Exception {
    assertThat(laneAfterRestore(ORIGINAL, SPLIT)).containsExactly(SPLIT_LANE);
  }

  private static List<Lane> laneAfterRestore(Definition broadcast, Definition submitted)
      throws Exception {
    OperatorSubtaskState state;
    try (Router router = new Router(ORIGINAL, null)) {
      router.processElement2(new StreamRecord<>(broadcast));
      state = router.checkpoint();
    }
    try (Router router = new Router(submitted, state)) {
      router.route(1);
      router.checkpoint();
      return router.lanesOfSentRows();
    }
  }

  /** An open operator, new or restored, that is given rows of one key. */
  private static final class Router
      extends TwoInputStreamOperatorTestHarness<Piece, Definition, Packet> {
    private long checkpoints;

    Router(Definition submitted, OperatorSubtaskState restored) throws Exception {
      super(
          new RouteOperator(
              new Destination("unused", new Basis(submitted, List.of()), "run", false),
              new Parsing(RowRules.DEFAULTS, false)));
      setup(StreamTypes.PACKET.createSerializer(new SerializerConfigImpl()));
      if (restored != null) {
        initializeState(restored);
      }
      open();
    }

    void route(int count) throws Exception {
      byte[] record = ("{\"id\":\"" + KEY + "\",\"n\":1}").getBytes(UTF_8);
      Mark unrecorded = new Mark("", 0, 0);
      List<Frame> frames = Collections.nCopies(count, Frame.ofMessage(record, 0));
      processElement1(
          new StreamRecord<>(
              new Chunk(
                  "source",
                  null,
                  Dialect.JSON_LINES,
                  Text.of(record),
                  frames,
                  0,
                  0,
                  unrecorded,
                  unrecorded)));
    }

    OperatorSubtaskState checkpoint() throws Exception {
      prepareSnapshotPreBarrier(++checkpoints);
      return snapshot(checkpoints, 0);
    }

    List<Lane> lanesOfSentRows() {
      return extractOutputValues().stream()
          .flatMap(packet -> Collections.nCopies(packet.rows().count(), packet.lane()).stream())
          .toList();
    }
  }
}
