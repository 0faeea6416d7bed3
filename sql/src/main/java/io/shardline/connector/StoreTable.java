package io.shardline.connector;

import io.shardline.commit.WriteContext;
import io.shardline.flink.StandInJob;
import io.shardline.flink.StoreSink;
import io.shardline.launch.ClientWarnings;
import io.shardline.log.Snapshot;
import io.shardline.option.Caller;
import io.shardline.predicate.Condition;
import io.shardline.request.StoreRequest;
import io.shardline.store.Store;
import java.util.Map;
import java.util.TreeMap;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.table.connector.sink.DynamicTableSink;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.factories.DynamicTableFactory;
import org.apache.flink.table.types.DataType;

/** A store as one statement sees it: with the columns and the options that its table declares. */
public final class StoreTable {
  private final Store store;
  private final DynamicTableFactory.Context context;
  private final TableOptions options;

  public StoreTable(Store store, DynamicTableFactory.Context context) {
    this.store = store;
    this.context = context;
    this.options = new TableOptions(context.getCatalogTable().getOptions());
    ClientWarnings.print(options.warnings());
  }

  public DynamicTableSource source(ScanListener listener) {
    return source(store.snapshot(Caller.SQL), Condition.always(), listener);
  }

  /** A source of only those rows of a snapshot that meet a condition. */
  public DynamicTableSource source(Snapshot snapshot, Condition condition, ScanListener listener) {
    SqlTypes.checkDeclared(context.getPhysicalRowDataType(), snapshot.definition().schema());
    return StoreTableSource.of(this, snapshot, condition, listener);
  }

  /** The sink makes the store if there is none, and gives it the columns that it lacks. */
  public DynamicTableSink sink() {
    StoreRequest request = options.request(SqlTypes.columnsOf(context.getPhysicalRowDataType()));
    if (StandInJob.mayBeRecovering(session())) {
      // Checked when the sink is added to the job, where a stand-in can take its place.
      return new StoreTableSink(this, () -> store.writeContextFor(request));
    }
    WriteContext writeContext = store.writeContextFor(request);
    return new StoreTableSink(this, () -> writeContext);
  }

  Store store() {
    return store;
  }

  TableOptions options() {
    return options;
  }

  String name() {
    return context.getObjectIdentifier().asSummaryString();
  }

  DataType rowType() {
    return context.getPhysicalRowDataType();
  }

  ReadableConfig session() {
    return context.getConfiguration();
  }

  boolean inBatchMode() {
    return StoreSink.isBatch(session());
  }

  /** The table's options with any hints applied, in a stable order for operator uids. */
  Map<String, String> sortedOptions() {
    return new TreeMap<>(context.getCatalogTable().getOptions());
  }

  /** Computed columns count too, as they do in a statement's target columns. */
  String columnName(int index) {
    return context.getCatalogTable().getResolvedSchema().getColumnNames().get(index);
  }
}
