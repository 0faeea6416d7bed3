package io.shardline.connector;

import io.shardline.metadata.Snapshot;
import io.shardline.plan.ScanPlan;
import io.shardline.store.Store;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigOptions;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.factories.DynamicTableSourceFactory;
import org.apache.flink.table.factories.FactoryUtil;

/** Makes tables {@code WITH ('connector' = 'shardline', 'path' = '…')}. */
public final class ShardlineTableFactory implements DynamicTableSourceFactory {
  static final String IDENTIFIER = "shardline";
  static final ConfigOption<String> PATH =
      ConfigOptions.key("path")
          .stringType()
          .noDefaultValue()
          .withDescription("The store's folder.");

  private final Consumer<ScanPlan> planListener;

  /** For Flink's discovery of factories. */
  public ShardlineTableFactory() {
    this(plan -> {});
  }

  /**
   * The listener hears of each scan that a statement plans, because a connector can add nothing to
   * Flink's own plan.
   */
  ShardlineTableFactory(Consumer<ScanPlan> planListener) {
    this.planListener = planListener;
  }

  @Override
  public String factoryIdentifier() {
    return IDENTIFIER;
  }

  @Override
  public Set<ConfigOption<?>> requiredOptions() {
    return Set.of(PATH);
  }

  @Override
  public Set<ConfigOption<?>> optionalOptions() {
    return Set.of();
  }

  @Override
  public DynamicTableSource createDynamicTableSource(Context context) {
    FactoryUtil.TableFactoryHelper options = FactoryUtil.createTableFactoryHelper(this, context);
    options.validate();
    Store store = Store.at(options.getOptions().get(PATH));
    Snapshot snapshot = store.snapshot();
    SqlTypes.checkDeclared(context.getPhysicalRowDataType(), snapshot.definition().schema());
    return new StoreTableSource(
        store,
        snapshot,
        context.getPhysicalRowDataType(),
        context.getConfiguration(),
        planListener);
  }
}
