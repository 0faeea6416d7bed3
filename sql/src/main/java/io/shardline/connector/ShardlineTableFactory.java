package io.shardline.connector;

import io.shardline.failure.RefusedException;
import io.shardline.store.Store;
import java.util.Set;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.table.connector.sink.DynamicTableSink;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.factories.DynamicTableSinkFactory;
import org.apache.flink.table.factories.DynamicTableSourceFactory;

/** Makes tables {@code WITH ('connector' = 'shardline', 'path' = '…')}. */
public final class ShardlineTableFactory
    implements DynamicTableSourceFactory, DynamicTableSinkFactory {
  public static final String IDENTIFIER = "shardline";

  @Override
  public String factoryIdentifier() {
    return IDENTIFIER;
  }

  @Override
  public Set<ConfigOption<?>> requiredOptions() {
    return Set.of(TableOptions.PATH);
  }

  @Override
  public Set<ConfigOption<?>> optionalOptions() {
    return TableOptions.optional();
  }

  @Override
  public DynamicTableSource createDynamicTableSource(Context context) {
    return tableOf(context).source(plan -> {});
  }

  @Override
  public DynamicTableSink createDynamicTableSink(Context context) {
    return tableOf(context).sink();
  }

  private static StoreTable tableOf(Context context) {
    String path = context.getCatalogTable().getOptions().get(TableOptions.PATH.key());
    if (path == null) {
      throw new RefusedException("A Shardline table names its store with the option 'path'.");
    }
    return new StoreTable(Store.at(path), context);
  }
}
