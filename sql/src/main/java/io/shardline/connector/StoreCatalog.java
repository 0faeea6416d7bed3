package io.shardline.connector;

import io.shardline.plan.ScanPlan;
import io.shardline.store.Store;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.flink.table.catalog.CatalogTable;
import org.apache.flink.table.catalog.GenericInMemoryCatalog;
import org.apache.flink.table.catalog.ObjectPath;
import org.apache.flink.table.catalog.exceptions.DatabaseNotExistException;
import org.apache.flink.table.catalog.exceptions.TableAlreadyExistException;
import org.apache.flink.table.factories.Factory;
import org.apache.flink.table.factories.FactoryUtil;

/**
 * A catalog that has one store as a table with all of its columns, and reports how each scan is
 * pruned.
 */
public final class StoreCatalog extends GenericInMemoryCatalog {
  private final Factory factory;

  public StoreCatalog(String name, String table, Store store, Consumer<ScanPlan> planListener) {
    super(name);
    this.factory = new ShardlineTableFactory(planListener);
    CatalogTable definition =
        CatalogTable.newBuilder()
            .schema(SqlTypes.tableSchema(store.snapshot().definition().schema()))
            .options(
                Map.of(
                    FactoryUtil.CONNECTOR.key(),
                    ShardlineTableFactory.IDENTIFIER,
                    ShardlineTableFactory.PATH.key(),
                    store.location()))
            .build();
    try {
      createTable(new ObjectPath(getDefaultDatabase(), table), definition, false);
    } catch (TableAlreadyExistException | DatabaseNotExistException e) {
      throw new IllegalStateException("A new catalog has its default database and no tables", e);
    }
  }

  @Override
  public Optional<Factory> getFactory() {
    return Optional.of(factory);
  }
}
