package io.shardline.api;

import static java.util.Objects.requireNonNull;

import io.shardline.failure.RefusedException;
import io.shardline.flink.Destination;
import io.shardline.flink.StandInJob;
import io.shardline.flink.StoreSink;
import io.shardline.launch.ClientWarnings;
import io.shardline.option.Caller;
import io.shardline.option.OptionValues;
import io.shardline.pipeline.Parsing;
import io.shardline.pipeline.Pipeline;
import io.shardline.primitives.Lists;
import io.shardline.records.RowOptions;
import io.shardline.request.StoreOptions;
import io.shardline.schema.Column;
import io.shardline.schema.ColumnType;
import io.shardline.store.Store;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.common.serialization.SerializationSchema;
import org.apache.flink.api.common.serialization.SimpleStringSchema;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.DataStreamSink;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/**
 * Writes a stream into a store, exactly once, and makes the store if there is none.
 *
 * <pre>{@code
 * ShardlineSink.to("/data/spans").key("trace_id").option("ttl", "30d").write(jsonObjects);
 * }</pre>
 *
 * <p>With checkpoints it commits at each, follows changes of layout, splits overloaded shards, and
 * compacts. Without them, and in batch mode, it commits once, when its input ends. Set both on the
 * environment before calling {@code write}.
 *
 * <p>It is immutable: each method returns a sink with one more choice made.
 */
public final class ShardlineSink {
  /** The types of columns. */
  public enum Type {
    STRING,
    BIGINT,
    DOUBLE,
    BOOLEAN
  }

  private final String store;
  private final Map<String, String> options;
  private final List<Column> columns;
  private final String uid;

  private ShardlineSink(
      String store, Map<String, String> options, List<Column> columns, String uid) {
    this.store = requireNonNull(store, "store");
    this.options = Map.copyOf(options);
    this.columns = columns;
    this.uid = requireNonNull(uid, "uid");
  }

  /** The store is a folder that all task managers see, or {@code s3://BUCKET/PREFIX}. */
  public static ShardlineSink to(String store) {
    return new ShardlineSink(store, Map.of(), List.of(), "shardline");
  }

  /** Names the business key of a new store: one field, or two in order. */
  public ShardlineSink key(String... fields) {
    if (List.of(fields).stream().anyMatch(field -> field.contains(","))) {
      throw new RefusedException(
          "A key field has no comma in its name; give each field as an argument of its own.");
    }
    return option(StoreOptions.KEY.name(), String.join(",", fields));
  }

  /**
   * Sets one of a store's settings, such as {@code shards} or {@code ttl}, or one of {@code
   * time-field}, {@code time-format}, {@code time-zone} and {@code hash-key-field}. The values are
   * those of the command line.
   */
  public ShardlineSink option(String name, String value) {
    Map<String, String> more = new HashMap<>(options);
    more.put(name, value);
    return new ShardlineSink(store, more, columns, uid);
  }

  /** Declares a column. A store that has no inferred ones infers others from the first records. */
  public ShardlineSink column(String name, Type type) {
    Column column = Column.declared(name, ColumnType.valueOf(type.name()));
    return new ShardlineSink(store, options, Lists.concat(columns, List.of(column)), uid);
  }

  /**
   * Sets the prefix of the sink's operator uids, by which a savepoint finds their state. Each sink
   * of a job needs its own; the default is {@code shardline}.
   */
  public ShardlineSink uid(String prefix) {
    return new ShardlineSink(store, options, columns, prefix);
  }

  /**
   * Adds the sink to a stream of JSON objects. Any other text becomes one of the store's rejects.
   *
   * @throws RefusedException if an option is unknown or contradicts the store, or if the
   *     checkpoints are not aligned and exactly once. In application mode with high availability
   *     the job fails with it instead, unless Flink is recovering that job.
   */
  public void write(DataStream<String> jsonObjects) {
    write(jsonObjects, new SimpleStringSchema());
  }

  /**
   * As {@link #write(DataStream)}, with a schema that gives each record as a JSON object in UTF-8.
   */
  public <T> void write(DataStream<T> records, SerializationSchema<T> toJson) {
    OptionValues named =
        OptionValues.parse(Lists.concat(StoreOptions.ALL, RowOptions.ALL), options, Caller.JAVA);
    ClientWarnings.print(named.warnings());
    StreamExecutionEnvironment flink = records.getExecutionEnvironment();
    SerializingOperator<T> encoder = new SerializingOperator<>(flink.clean(toJson));
    StandInJob.ifPlanningFails(
        flink.getConfiguration(), flink, uid + "-", () -> addPipeline(records, encoder, named));
  }

  private <T> DataStreamSink<?> addPipeline(
      DataStream<T> records, SerializingOperator<T> encoder, OptionValues named) {
    Store target = Store.at(store);
    ReadableConfig job = records.getExecutionEnvironment().getConfiguration();
    Destination destination =
        StoreSink.destinationIn(
            job, target, target.writeContextFor(StoreOptions.request(named, columns)));
    String uidPrefix = uid + "-";
    return new Pipeline(destination, new Parsing(RowOptions.rules(named), true), uidPrefix)
        .write(encoder.applyTo(records, uidPrefix), List.of(), StoreSink.isBatch(job));
  }
}
