package io.shardline.connector;

import io.shardline.commit.WriteContext;
import io.shardline.flink.Destination;
import io.shardline.flink.StandInJob;
import io.shardline.flink.StoreSink;
import io.shardline.launch.ClientWarnings;
import io.shardline.option.Caller;
import io.shardline.pipeline.Parsing;
import io.shardline.pipeline.Pipeline;
import io.shardline.removal.Deletion;
import io.shardline.store.Store;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.DataStreamSink;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.apache.flink.table.catalog.Column;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.connector.RowLevelModificationScanContext;
import org.apache.flink.table.connector.sink.DataStreamSinkProvider;
import org.apache.flink.table.connector.sink.DynamicTableSink;
import org.apache.flink.table.connector.sink.abilities.SupportsRowLevelDelete;
import org.apache.flink.table.connector.sink.abilities.SupportsTruncate;
import org.apache.flink.table.data.RowData;
import org.jspecify.annotations.Nullable;

/** Writes a store with the pipeline that ingests files and topics, or deletes from it. */
final class StoreTableSink implements DynamicTableSink, SupportsRowLevelDelete, SupportsTruncate {
  private final StoreTable table;
  private final Supplier<WriteContext> writeContext;
  private boolean deletes;

  StoreTableSink(StoreTable table, Supplier<WriteContext> writeContext) {
    this.table = table;
    this.writeContext = writeContext;
  }

  @Override
  public ChangelogMode getChangelogMode(ChangelogMode requested) {
    return deletes ? requested : ChangelogMode.insertOnly();
  }

  @Override
  public RowLevelDeleteInfo applyRowLevelDelete(@Nullable RowLevelModificationScanContext scan) {
    deletes = true;
    return new RowLevelDeleteInfo() {
      @Override
      public Optional<List<Column>> requiredColumns() {
        return Optional.of(RowPlace.columns());
      }
    };
  }

  @Override
  public void executeTruncation() {
    ClientWarnings.print(Deletion.ofAllRows(table.store(), Caller.SQL).commit().notes());
  }

  @Override
  public SinkRuntimeProvider getSinkRuntimeProvider(Context context) {
    if (deletes) {
      return (DataStreamSinkProvider) (provider, places) -> delete(places);
    }
    return (DataStreamSinkProvider)
        (provider, rows) ->
            provider
                .generateUid("shardline")
                .<DataStreamSink<?>>map(uid -> write(rows, uid + "-"))
                .orElseGet(() -> writeWithOwnUids(context, rows));
  }

  @Override
  public DynamicTableSink copy() {
    StoreTableSink copy = new StoreTableSink(table, writeContext);
    copy.deletes = deletes;
    return copy;
  }

  @Override
  public String asSummaryString() {
    return "Shardline";
  }

  private DataStreamSink<?> delete(DataStream<RowData> places) {
    Store store = table.store();
    return places
        .transform(
            "delete",
            Types.VOID,
            new DeleteOperator(store.location(), store.snapshot().definition().storeId()))
        .forceNonParallel()
        .sinkTo(new DiscardingSink<>())
        .name("end")
        .setParallelism(1);
  }

  private DataStreamSink<?> write(DataStream<RowData> rows, String uidPrefix) {
    return StandInJob.ifPlanningFails(
        table.session(),
        rows.getExecutionEnvironment(),
        uidPrefix,
        () -> addPipeline(rows, uidPrefix));
  }

  private DataStreamSink<?> addPipeline(DataStream<RowData> rows, String uidPrefix) {
    Destination destination =
        StoreSink.destinationIn(table.session(), table.store(), writeContext.get());
    return new Pipeline(destination, new Parsing(table.options().rules(), false), uidPrefix)
        .write(
            new RowDataOperator(table.rowType(), false).applyTo(rows, uidPrefix),
            List.of(),
            table.inBatchMode());
  }

  private DataStreamSink<?> writeWithOwnUids(Context context, DataStream<RowData> rows) {
    InsertUids uids = InsertUids.of(table, context, rows);
    DataStreamSink<?> sink = write(rows, uids.prefix());
    uids.acceptFirstRelease(sink);
    return sink;
  }
}
