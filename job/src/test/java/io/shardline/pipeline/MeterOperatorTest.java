package io.shardline.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import io.shardline.flink.Destination;
import io.shardline.flink.StreamTypes;
import io.shardline.layout.Lane;
import io.shardline.metadata.Basis;
import io.shardline.metadata.PolicyRequest;
import io.shardline.metadata.SettingsRequest;
import io.shardline.metadata.StoreRequest;
import io.shardline.row.Bin;
import io.shardline.row.Packet;
import io.shardline.row.Rows;
import io.shardline.row.Text;
import io.shardline.store.Store;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.runtime.checkpoint.OperatorSubtaskState;
import org.apache.flink.state.rocksdb.EmbeddedRocksDBStateBackend;
import org.apache.flink.streaming.util.KeyedOneInputStreamOperatorTestHarness;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MeterOperatorTest {
  private static final long CAPACITY = 1000;

  private Store store;

  @BeforeEach
  void createStore(@TempDir Path folder) {
    store = Store.at(folder.toString());
    SettingsRequest settings =
        new SettingsRequest(null, null, null, null, CAPACITY, Duration.ofSeconds(10), null);
    store.create(
        new StoreRequest(2, PolicyRequest.NONE, List.of(), settings).creation("id", List.of()));
  }

  @Test
  void theTimeOverCapacitySurvivesARestoreAndTheDowntimeDoesNotCount() throws Exception {
    OperatorSubtaskState state;
    try (Meter meter = new Meter(true)) {
      meter.open();
      meter.overload(0, 6);
      state = meter.snapshot(1, 0);
    }

    try (Meter meter = new Meter(true)) {
      meter.initializeState(state);
      meter.open();
      meter.overload(100, 103);
      assertThat(writableShards()).isEqualTo(2);
      meter.overload(104, 104);
      assertThat(writableShards()).isEqualTo(3);
    }
  }

  @Test
  void aBoundedRunNeverSplits() throws Exception {
    try (Meter meter = new Meter(false)) {
      meter.open();
      meter.overload(0, 60);
    }

    assertThat(writableShards()).isEqualTo(2);
  }

  private int writableShards() {
    return store.snapshot().definition().writableShards();
  }

  private final class Meter
      extends KeyedOneInputStreamOperatorTestHarness<Integer, Packet, Packet> {
    Meter(boolean streaming) throws Exception {
      super(
          new MeterOperator(
              new Destination(
                  store.location(),
                  Basis.adding(store.snapshot().definition(), List.of()),
                  "run",
                  streaming)),
          packet -> 0,
          Types.INT);
      setStateBackend(new EmbeddedRocksDBStateBackend());
      setup(StreamTypes.PACKET.createSerializer(getExecutionConfig().getSerializerConfig()));
    }

    void overload(int firstSecond, int lastSecond) throws Exception {
      Bin bin = new Bin(new Lane(0, 0, Lane.NO_GROUP), Bin.Placement.USUAL, 1);
      for (long second = firstSecond; second <= lastSecond; second++) {
        setProcessingTime(1000 * second);
        processElement(new Packet(bin, 0, 2 * CAPACITY, new Rows(Text.EMPTY, 0)), 0);
      }
    }
  }
}
