package com.example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OrdersTest {
  @Test
  void theServiceFindsWhatTheJobHasWritten(@TempDir Path store) throws Exception {
    Configuration onLoopback =
        Configuration.fromMap(
            Map.of("jobmanager.bind-host", "127.0.0.1", "rest.bind-address", "127.0.0.1"));
    OrdersJob.run(StreamExecutionEnvironment.createLocalEnvironment(onLoopback), store.toString());

    assertEquals(
        List.of("2026-01-05T08:00:00Z placed", "2026-01-05T08:02:30Z paid"),
        new OrderHistory(store.toString()).of("order-7"));
  }
}
