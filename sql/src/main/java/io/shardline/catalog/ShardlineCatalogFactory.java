package io.shardline.catalog;

import io.shardline.connector.ShardlineTableFactory;
import io.shardline.store.Warehouse;
import java.util.Set;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigOptions;
import org.apache.flink.table.catalog.Catalog;
import org.apache.flink.table.factories.CatalogFactory;
import org.apache.flink.table.factories.FactoryUtil;

/** Makes catalogs {@code WITH ('type' = 'shardline', 'warehouse' = '…')}. */
public final class ShardlineCatalogFactory implements CatalogFactory {
  private static final ConfigOption<String> WAREHOUSE =
      ConfigOptions.key("warehouse")
          .stringType()
          .noDefaultValue()
          .withDescription(
              "The folder, or the prefix on S3, that has a store in each of its folders.");

  @Override
  public String factoryIdentifier() {
    return ShardlineTableFactory.IDENTIFIER;
  }

  @Override
  public Set<ConfigOption<?>> requiredOptions() {
    return Set.of(WAREHOUSE);
  }

  @Override
  public Set<ConfigOption<?>> optionalOptions() {
    return Set.of();
  }

  @Override
  public Catalog createCatalog(Context context) {
    FactoryUtil.CatalogFactoryHelper helper = FactoryUtil.createCatalogFactoryHelper(this, context);
    helper.validate();
    return new StoreCatalog(
        context.getName(), new Warehouse(helper.getOptions().get(WAREHOUSE)), plan -> {});
  }
}
