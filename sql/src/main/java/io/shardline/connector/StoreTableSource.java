package io.shardline.connector;

import io.shardline.deadline.Deadline;
import io.shardline.failure.DamagedStoreException;
import io.shardline.log.Cursor;
import io.shardline.log.Snapshot;
import io.shardline.ordered.ReadStart;
import io.shardline.plan.Planner;
import io.shardline.plan.ScanPlan;
import io.shardline.predicate.Condition;
import io.shardline.primitives.Lists;
import io.shardline.removal.PendingRequests;
import io.shardline.scan.Scan;
import io.shardline.stats.MisfitCensus;
import io.shardline.store.Store;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.configuration.BatchExecutionOptions;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.config.TableConfigOptions;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.connector.ProviderContext;
import org.apache.flink.table.connector.RowLevelModificationScanContext;
import org.apache.flink.table.connector.source.DataStreamScanProvider;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.connector.source.LookupTableSource;
import org.apache.flink.table.connector.source.ScanTableSource;
import org.apache.flink.table.connector.source.abilities.SupportsAggregatePushDown;
import org.apache.flink.table.connector.source.abilities.SupportsFilterPushDown;
import org.apache.flink.table.connector.source.abilities.SupportsLimitPushDown;
import org.apache.flink.table.connector.source.abilities.SupportsProjectionPushDown;
import org.apache.flink.table.connector.source.abilities.SupportsReadingMetadata;
import org.apache.flink.table.connector.source.abilities.SupportsRowLevelModificationScan;
import org.apache.flink.table.connector.source.lookup.LookupFunctionProvider;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.expressions.AggregateExpression;
import org.apache.flink.table.expressions.ResolvedExpression;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.RowType;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A store as a table to scan, to follow, or to look keys up in. */
sealed class StoreTableSource
    implements ScanTableSource,
        LookupTableSource,
        SupportsFilterPushDown,
        SupportsProjectionPushDown,
        SupportsLimitPushDown,
        SupportsReadingMetadata,
        SupportsRowLevelModificationScan {
  private static final Logger LOG = LoggerFactory.getLogger(StoreTableSource.class);

  /** The client counts misfits, so a large store must not hold its query up for long. */
  private static final Duration TIME_TO_COUNT_MISFITS = Duration.ofSeconds(10);

  private final StoreTable table;
  private Snapshot snapshot;
  private final Condition condition;
  private final ScanListener listener;
  DataType rowType;
  private List<ResolvedExpression> filters = List.of();
  @Nullable PushedAggregation aggregation;
  long limit = Scan.NO_LIMIT;
  private boolean lookupNoted;
  private boolean inDelete;
  private List<RowPlace> places = List.of();

  static StoreTableSource of(
      StoreTable table, Snapshot snapshot, Condition condition, ScanListener listener) {
    return table.inBatchMode() && table.session().get(TableOptions.AGGREGATE_PUSHDOWN)
        ? new Aggregating(table, snapshot, condition, listener)
        : new StoreTableSource(table, snapshot, condition, listener);
  }

  private StoreTableSource(
      StoreTable table, Snapshot snapshot, Condition condition, ScanListener listener) {
    this.table = table;
    this.snapshot = snapshot;
    this.condition = condition;
    this.listener = listener;
    this.rowType = table.rowType();
  }

  /** Every filter also remains with Flink, so pruning only ever has to keep enough. */
  @Override
  public Result applyFilters(List<ResolvedExpression> offered) {
    filters = Lists.concat(filters, offered);
    return Result.of(offered, offered);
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

  /** A delete also reaches the rows that servers have acknowledged, so it waits for them. */
  @Override
  public @Nullable RowLevelModificationScanContext applyRowLevelModificationScan(
      RowLevelModificationType type, @Nullable RowLevelModificationScanContext previous) {
    inDelete = type == RowLevelModificationType.DELETE;
    if (inDelete) {
      PendingRequests.afterWaiting(table.store()).ifPresent(listener::note);
      snapshot = table.store().snapshot();
      SqlTypes.checkDeclared(table.rowType(), snapshot.definition().schema());
    }
    return previous;
  }

  @Override
  public Map<String, DataType> listReadableMetadata() {
    return inDelete ? RowPlace.typesByKey() : Map.of();
  }

  @Override
  public void applyReadableMetadata(List<String> keys, DataType producedType) {
    places = keys.stream().map(RowPlace::of).toList();
    rowType = producedType;
  }

  @Override
  public ChangelogMode getChangelogMode() {
    return ChangelogMode.insertOnly();
  }

  @Override
  public ScanRuntimeProvider getScanRuntimeProvider(ScanContext context) {
    boolean follows = !table.inBatchMode() && table.options().follows();
    // Flink asks for a provider while it still optimises, and for its stream only when all is
    // pushed down.
    return new DataStreamScanProvider() {
      @Override
      public DataStream<RowData> produceDataStream(
          ProviderContext provider, StreamExecutionEnvironment flink) {
        TypeInformation<RowData> type = context.createTypeInformation(rowType);
        SingleOutputStreamOperator<RowData> rows =
            follows ? follow(flink, type) : scan(flink, type);
        provider.generateUid(follows ? "follow" : "scan").ifPresent(rows::uid);
        return rows;
      }

      @Override
      public boolean isBounded() {
        return !follows;
      }
    };
  }

  @Override
  public LookupRuntimeProvider getLookupRuntimeProvider(LookupContext context) {
    int[] keys = Arrays.stream(context.getKeys()).mapToInt(path -> path[0]).toArray();
    if (!lookupNoted) {
      // Flink asks for this provider several times.
      lookupNoted = true;
      noteMisfits(filtered());
    }
    return LookupFunctionProvider.of(
        new StoreLookupFunction(
            selection(filtered()),
            (RowType) rowType.getLogicalType(),
            keys,
            table.options().lookupRefresh()));
  }

  @Override
  public DynamicTableSource copy() {
    StoreTableSource copy =
        this instanceof Aggregating
            ? new Aggregating(table, snapshot, condition, listener)
            : new StoreTableSource(table, snapshot, condition, listener);
    copy.rowType = rowType;
    copy.filters = filters;
    copy.limit = limit;
    copy.aggregation = aggregation;
    copy.inDelete = inDelete;
    copy.places = places;
    return copy;
  }

  @Override
  public String asSummaryString() {
    return "Shardline";
  }

  private SingleOutputStreamOperator<RowData> scan(
      StreamExecutionEnvironment flink, TypeInformation<RowData> type) {
    Store store = table.store();
    ReadStart start = table.options().start();
    Condition wanted =
        start.equals(ReadStart.BEGIN)
            ? filtered()
            : Condition.and(List.of(filtered(), new Condition.Unread(start.in(store, null))));
    ScanPlan plan = Planner.plan(snapshot, wanted, store::files);
    LOG.info("Scanning {}: {}", store.location(), plan.summary());
    listener.planned(plan);
    noteMisfits(wanted);
    return flink
        .fromSource(
            new ScanSource(selection(wanted), aggregation, plan),
            WatermarkStrategy.noWatermarks(),
            asSummaryString(),
            type)
        .setParallelism(ScanSource.readersFor(plan, parallelismOf(flink)));
  }

  /** One reader, because the order across a split or a merge is one of the whole store. */
  private SingleOutputStreamOperator<RowData> follow(
      StreamExecutionEnvironment flink, TypeInformation<RowData> type) {
    Cursor start = table.options().start().in(table.store(), null);
    noteMisfits(Condition.and(List.of(filtered(), new Condition.Unread(start))));
    FollowSource source = new FollowSource(selection(filtered()), start);
    return flink
        .fromSource(source, WatermarkStrategy.noWatermarks(), asSummaryString(), type)
        .setParallelism(1);
  }

  /** The job's parallelism, or its maximum if that is left to the adaptive batch scheduler. */
  private static int parallelismOf(StreamExecutionEnvironment flink) {
    return flink.getParallelism() > 0
        ? flink.getParallelism()
        : flink
            .getConfiguration()
            .get(BatchExecutionOptions.ADAPTIVE_AUTO_PARALLELISM_MAX_PARALLELISM);
  }

  /**
   * Translates the filters only now, because a compiled plan gets a new {@code NOW()} when it runs.
   */
  private Condition filtered() {
    return Condition.and(
        List.of(
            condition,
            new FilterTranslator(sessionZone(), QueryClock.of(table)).translate(filters)));
  }

  /** Says how many stored values of the columns that it reads are NULL to SQL. */
  private void noteMisfits(Condition wanted) {
    List<String> columns =
        listener.copiesRows()
            ? filters.stream().flatMap(FilterTranslator::fieldsIn).toList()
            : selection(wanted).fields();
    try {
      MisfitCensus.notes(
              table.store(), snapshot, wanted, columns, Deadline.after(TIME_TO_COUNT_MISFITS))
          .forEach(listener::note);
    } catch (UncheckedIOException | DamagedStoreException e) {
      // The query itself fails if it needs what could not be read.
      listener.note("Values that do not fit their columns could not be counted. " + e.getMessage());
    }
  }

  private Selection selection(Condition wanted) {
    List<String> names = DataType.getFieldNames(rowType);
    return new Selection(
        table.store().location(),
        snapshot.definition().schema(),
        wanted,
        aggregation == null
            ? names.subList(0, names.size() - places.size())
            : aggregation.aggregation().fields(),
        places,
        limit);
  }

  private ZoneId sessionZone() {
    String zone = table.session().get(TableConfigOptions.LOCAL_TIME_ZONE);
    return zone.equals(TableConfigOptions.LOCAL_TIME_ZONE.defaultValue())
        ? ZoneId.systemDefault()
        : ZoneId.of(zone);
  }

  private static final class Aggregating extends StoreTableSource
      implements SupportsAggregatePushDown {
    Aggregating(StoreTable table, Snapshot snapshot, Condition condition, ScanListener listener) {
      super(table, snapshot, condition, listener);
    }

    /** Flink offers this only where no filter remains above the scan. */
    @Override
    public boolean applyAggregates(
        List<int[]> groupingSets, List<AggregateExpression> expressions, DataType producedType) {
      if (groupingSets.size() != 1 || limit != Scan.NO_LIMIT) {
        return false;
      }
      aggregation =
          PushedAggregation.of(DataType.getFieldNames(rowType), groupingSets.get(0), expressions)
              .orElse(null);
      rowType = aggregation == null ? rowType : producedType;
      return aggregation != null;
    }
  }
}
