package com.example;

import io.shardline.api.ShardlineSink;
import org.apache.flink.formats.json.JsonSerializationSchema;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.jspecify.annotations.NullMarked;

/** Writes the steps of some orders into the store that its argument names. */
@NullMarked
public final class OrdersJob {
  /** Any type will do that a schema can write as JSON. */
  public record Step(String time, String orderId, String status, long cents) {}

  private OrdersJob() {}

  public static void main(String[] arguments) throws Exception {
    run(StreamExecutionEnvironment.getExecutionEnvironment(), arguments[0]);
  }

  static void run(StreamExecutionEnvironment flink, String store) throws Exception {
    flink.enableCheckpointing(10_000);
    DataStream<Step> steps =
        flink.fromData(
            new Step("2026-01-05T08:00:00Z", "order-7", "placed", 1250),
            new Step("2026-01-05T08:00:01Z", "order-8", "placed", 990),
            new Step("2026-01-05T08:02:30Z", "order-7", "paid", 1250));

    ShardlineSink.to(store)
        .key("orderId")
        .option("ttl", "30d")
        .column("cents", ShardlineSink.Type.BIGINT)
        .write(steps, new JsonSerializationSchema<>());

    flink.execute("Orders");
  }
}
