package io.shardline.connector;

import io.shardline.flink.Destination;
import io.shardline.flink.StoreSink;
import io.shardline.metadata.Basis;
import io.shardline.pipeline.Parsing;
import io.shardline.pipeline.Pipeline;
import io.shardline.store.Store;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.DataStreamSink;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.connector.sink.DataStreamSinkProvider;
import org.apache.flink.table.connector.sink.DynamicTableSink;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.DataTypeQueryable;
import org.apache.flink.table.types.logical.LogicalType;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Writes a store with the pipeline that ingests files and topics. */
final class StoreTableSink implements DynamicTableSink {
  private static final Logger LOG = LoggerFactory.getLogger(StoreTableSink.class);

  private final StoreTable table;
  private final Basis basis;

  StoreTableSink(StoreTable table, Basis basis) {
    this.table = table;
    this.basis = basis;
  }

  @Override
  public ChangelogMode getChangelogMode(ChangelogMode requested) {
    return ChangelogMode.insertOnly();
  }

  @Override
  public SinkRuntimeProvider getSinkRuntimeProvider(Context context) {
    return (DataStreamSinkProvider)
        (provider, rows) ->
            write(
                rows,
                provider.generateUid("shardline").orElseGet(() -> uidOf(context, rows)) + "-");
  }

  @Override
  public DynamicTableSink copy() {
    return new StoreTableSink(table, basis);
  }

  @Override
  public String asSummaryString() {
    return "Shardline";
  }

  private DataStreamSink<?> write(DataStream<RowData> rows, String uidPrefix) {
    boolean batch = table.inBatchMode();
    boolean checkpoints =
        !batch
            && table.session().getOptional(CheckpointingOptions.CHECKPOINTING_INTERVAL).isPresent();
    StoreSink.check(table.session(), checkpoints);
    if (!batch && !checkpoints) {
      LOG.warn(
          "Without checkpoints, the INSERT into {} commits only when its input ends; set {}.",
          table.name(),
          CheckpointingOptions.CHECKPOINTING_INTERVAL.key());
    }
    Store store = table.store();
    Destination destination =
        new Destination(store.location(), basis, store.newWriterId(), checkpoints);
    return new Pipeline(destination, new Parsing(table.options().rules(), false), uidPrefix)
        .write(JsonLinesOperator.encode(rows, table.rowType(), uidPrefix), List.of(), batch);
  }

  /**
   * The same each time that a statement is planned, so that a savepoint fits. Of two inserts into
   * one table, Flink makes one sink unless they differ in just these points.
   */
  private String uidOf(Context context, DataStream<RowData> rows) {
    List<LogicalType> inputTypes =
        rows.getType() instanceof DataTypeQueryable typed
            ? typed.getDataType().getLogicalType().getChildren()
            : List.of();
    Map<String, String> hints = table.sortedOptions();
    hints.keySet().removeIf(TableOptions::isOfStore);
    String traits =
        context.getTargetColumns().map(Arrays::deepToString).orElse("") + inputTypes + hints;
    return "shardline-" + table.name() + "-" + Integer.toHexString(traits.hashCode());
  }
}
