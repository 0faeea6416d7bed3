package io.shardline.connector;

import io.shardline.metadata.Snapshot;
import io.shardline.plan.Condition;
import io.shardline.plan.Planner;
import io.shardline.plan.ScanPlan;
import io.shardline.read.Lookup;
import io.shardline.store.Store;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.DataStreamSource;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.config.TableConfigOptions;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.connector.ProviderContext;
import org.apache.flink.table.connector.source.DataStreamScanProvider;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.connector.source.ScanTableSource;
import org.apache.flink.table.connector.source.abilities.SupportsFilterPushDown;
import org.apache.flink.table.connector.source.abilities.SupportsLimitPushDown;
import org.apache.flink.table.connector.source.abilities.SupportsProjectionPushDown;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.expressions.ResolvedExpression;
import org.apache.flink.table.types.DataType;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One snapshot of a store as a bounded table. */
final class StoreTableSource
    implements ScanTableSource,
        SupportsFilterPushDown,
        SupportsProjectionPushDown,
        SupportsLimitPushDown {
  private static final Logger LOG = LoggerFactory.getLogger(StoreTableSource.class);

  private final Store store;
  private final Snapshot snapshot;
  private final ReadableConfig session;
  private final Consumer<ScanPlan> planListener;
  private DataType rowType;
  private Condition condition = Condition.always();
  private long limit = Lookup.NO_LIMIT;

  StoreTableSource(
      Store store,
      Snapshot snapshot,
      DataType rowType,
      ReadableConfig session,
      Consumer<ScanPlan> planListener) {
    this.store = store;
    this.snapshot = snapshot;
    this.rowType = rowType;
    this.session = session;
    this.planListener = planListener;
  }

  /** Every filter also remains with Flink, so pruning only ever has to keep enough. */
  @Override
  public Result applyFilters(List<ResolvedExpression> filters) {
    FilterTranslator translator = new FilterTranslator(sessionZone());
    condition =
        Condition.and(
            Stream.concat(Stream.of(condition), filters.stream().map(translator::translate))
                .toList());
    return Result.of(filters, filters);
  }

  @Override
  public boolean supportsNestedProjection() {
    return false;
  }

  @Override
  public void applyProjection(int[][] projectedFields, DataType producedType) {
    rowType = producedType;
  }

  @Override
  public void applyLimit(long rows) {
    limit = rows;
  }

  @Override
  public ChangelogMode getChangelogMode() {
    return ChangelogMode.insertOnly();
  }

  @Override
  public ScanRuntimeProvider getScanRuntimeProvider(ScanContext context) {
    // Flink asks for a provider while it still optimises; it asks that for a stream only when all
    // is pushed down.
    return new DataStreamScanProvider() {
      @Override
      public DataStream<RowData> produceDataStream(
          ProviderContext provider, StreamExecutionEnvironment flink) {
        DataStreamSource<RowData> rows = scan(flink, context.createTypeInformation(rowType));
        provider.generateUid("scan").ifPresent(rows::uid);
        return rows;
      }

      @Override
      public boolean isBounded() {
        return true;
      }
    };
  }

  @Override
  public DynamicTableSource copy() {
    StoreTableSource copy = new StoreTableSource(store, snapshot, rowType, session, planListener);
    copy.condition = condition;
    copy.limit = limit;
    return copy;
  }

  @Override
  public String asSummaryString() {
    return "Shardline";
  }

  private ZoneId sessionZone() {
    String zone = session.get(TableConfigOptions.LOCAL_TIME_ZONE);
    return zone.equals(TableConfigOptions.LOCAL_TIME_ZONE.defaultValue())
        ? ZoneId.systemDefault()
        : ZoneId.of(zone);
  }

  private DataStreamSource<RowData> scan(
      StreamExecutionEnvironment flink, TypeInformation<RowData> type) {
    ScanPlan plan = Planner.plan(snapshot, condition, store::files);
    LOG.info("Scanning {}: {}", store.location(), plan.summary());
    planListener.accept(plan);
    ScanSource source =
        new ScanSource(store.location(), plan, condition, DataType.getFieldNames(rowType), limit);
    int readers = Math.max(1, Math.min(plan.files().size(), flink.getParallelism()));
    return flink
        .fromSource(source, WatermarkStrategy.noWatermarks(), asSummaryString(), type)
        .setParallelism(readers);
  }
}
