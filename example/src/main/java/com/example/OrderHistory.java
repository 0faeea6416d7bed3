package com.example;

import io.shardline.api.Query;
import io.shardline.api.ShardlineReader;
import io.shardline.api.StoredRecord;
import java.util.List;
import org.jspecify.annotations.NullMarked;

/** A part of a service, which tells what has happened to an order. It runs without Flink. */
@NullMarked
public final class OrderHistory {
  private final ShardlineReader orders;

  public OrderHistory(String store) {
    orders = ShardlineReader.open(store);
  }

  public List<String> of(String orderId) {
    List<StoredRecord> steps = orders.find(Query.where("orderId", orderId).limit(100));
    return steps.stream().map(step -> step.time() + " " + step.fields().get("status")).toList();
  }
}
