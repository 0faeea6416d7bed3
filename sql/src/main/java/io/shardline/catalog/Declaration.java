package io.shardline.catalog;

import io.shardline.alteration.Alteration;
import io.shardline.alteration.OptionChange;
import io.shardline.connector.ShardlineTableFactory;
import io.shardline.connector.SqlTypes;
import io.shardline.connector.TableOptions;
import io.shardline.definition.Definition;
import io.shardline.failure.RefusedException;
import io.shardline.launch.ClientWarnings;
import io.shardline.option.Caller;
import io.shardline.option.Option;
import io.shardline.primitives.Lists;
import io.shardline.request.PolicyRequest;
import io.shardline.request.SettingsRequest;
import io.shardline.request.StoreOptions;
import io.shardline.request.StoreRequest;
import io.shardline.schema.Column;
import io.shardline.schema.ColumnType;
import io.shardline.schema.FieldNames;
import io.shardline.store.Store;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.catalog.CatalogBaseTable;
import org.apache.flink.table.catalog.CatalogPropertiesUtil;
import org.apache.flink.table.catalog.CatalogTable;
import org.apache.flink.table.catalog.ResolvedCatalogTable;
import org.apache.flink.table.catalog.ResolvedSchema;
import org.apache.flink.table.catalog.TableChange;
import org.apache.flink.table.expressions.DefaultSqlFactory;
import org.apache.flink.table.factories.FactoryUtil;

/**
 * A store's table in a catalog. The store has the columns and the settings. What only SQL knows,
 * which is the order of the columns, the computed ones, the watermark and the other options, is in
 * a file beside its log.
 */
final class Declaration {
  private final Store store;

  Declaration(Store store) {
    this.store = store;
  }

  /**
   * The table as it was declared, and then the columns that the store has gained; for an undeclared
   * store, all that it has.
   */
  CatalogTable read() {
    Definition definition = store.snapshot().definition();
    Map<String, String> options = StoreOptions.of(definition);
    CatalogTable declared =
        store
            .folder()
            .declaration()
            .map(CatalogPropertiesUtil::deserializeCatalogTable)
            .orElse(null);
    if (declared == null) {
      return CatalogTable.newBuilder()
          .schema(SqlTypes.tableSchema(definition.schema()))
          .options(options)
          .build();
    }
    options.putAll(declared.getOptions());
    Set<String> names =
        declared.getUnresolvedSchema().getColumns().stream()
            .map(column -> FieldNames.loose(column.getName()))
            .collect(Collectors.toSet());
    Schema.Builder schema =
        Schema.newBuilder()
            .fromColumns(
                declared.getUnresolvedSchema().getColumns().stream()
                    .map(column -> withStoredType(column, definition))
                    .toList());
    declared
        .getUnresolvedSchema()
        .getWatermarkSpecs()
        .forEach(spec -> schema.watermark(spec.getColumnName(), spec.getWatermarkExpression()));
    definition.schema().columns().stream()
        .filter(
            column ->
                !column.name().equals(FieldNames.SOURCE)
                    && !names.contains(FieldNames.loose(column.name())))
        .forEach(column -> schema.column(column.name(), SqlTypes.typeOf(column.type())));
    return CatalogTable.newBuilder()
        .schema(schema.build())
        .comment(declared.getComment())
        .options(options)
        .build();
  }

  void create(CatalogBaseTable asked) {
    ResolvedCatalogTable table = checked(asked);
    TableOptions options = new TableOptions(table.getOptions());
    store.create(options.request(columnsOf(table)));
    ClientWarnings.print(options.warnings());
    write(table);
  }

  /** The changes to the store's columns and options are one commit. */
  void alter(CatalogBaseTable asked, List<TableChange> changes) {
    ResolvedCatalogTable table = checked(asked);
    Map<String, String> set = new HashMap<>();
    Set<String> reset = new HashSet<>();
    Set<String> retyped = new HashSet<>();
    for (TableChange change : changes) {
      if (change instanceof TableChange.SetOption option) {
        set.put(option.getKey(), option.getValue());
      } else if (change instanceof TableChange.ResetOption option) {
        reset.add(option.getKey());
      } else if (change instanceof TableChange.DropColumn dropped) {
        checkNotStored(dropped.getColumnName());
      } else if (change instanceof TableChange.ModifyColumnName renamed) {
        checkNotStored(renamed.getOldColumnName());
      } else if (change instanceof TableChange.ModifyPhysicalColumnType modified) {
        retyped.add(modified.getOldColumn().getName());
      }
    }
    List<String> warnings = new TableOptions(set).warnings();
    Map<String, String> ofStore = new HashMap<>(set);
    ofStore.keySet().removeIf(name -> !StoreOptions.has(name));
    Set<String> resetOfStore = reset.stream().filter(StoreOptions::has).collect(Collectors.toSet());
    OptionChange ofOptions =
        new OptionChange(ofStore, resetOfStore, changedColumns(table, retyped), Caller.SQL);
    Alteration.Outcome outcome = new Alteration(store, ofOptions::events, null).commit();
    ClientWarnings.print(warnings);
    ClientWarnings.print(outcome.notes());
    set.keySet().removeIf(Declaration::isKeptElsewhere);
    reset.retainAll(TableOptions.OPTIONAL.stream().map(Option::name).toList());
    reset.removeIf(Declaration::isKeptElsewhere);
    if (!changes.stream().allMatch(Declaration::isOfOption)) {
      write(table);
    } else if (!set.isEmpty() || !reset.isEmpty()) {
      // Flink read the table before this call, and another session may have altered it since.
      Map<String, String> declared =
          new HashMap<>(store.folder().declaration().orElseGet(() -> serialize(table)));
      declared.keySet().removeAll(reset);
      declared.putAll(set);
      store.folder().declare(declared);
    }
  }

  /** Only MODIFY widens: Flink gives the other columns as it read them, maybe some time ago. */
  private List<Column> changedColumns(ResolvedCatalogTable table, Set<String> retyped) {
    List<Column> all = columnsOf(table);
    List<Column> others = all.stream().filter(column -> !retyped.contains(column.name())).toList();
    return Lists.concat(
        all.stream().filter(column -> retyped.contains(column.name())).toList(),
        new StoreRequest(null, PolicyRequest.NONE, others, SettingsRequest.NONE, Caller.SQL)
            .newColumns(store.snapshot().definition().schema()));
  }

  /**
   * The stored type wins, because widening a column outside SQL does not update the declaration.
   */
  private static Schema.UnresolvedColumn withStoredType(
      Schema.UnresolvedColumn declared, Definition definition) {
    Column stored = definition.schema().find(declared.getName()).orElse(null);
    if (stored == null || !(declared instanceof Schema.UnresolvedPhysicalColumn)) {
      return declared;
    }
    return Schema.newBuilder()
        .column(declared.getName(), SqlTypes.typeOf(stored.type()))
        .withComment(declared.getComment().orElse(null))
        .build()
        .getColumns()
        .get(0);
  }

  private static boolean isOfOption(TableChange change) {
    return change instanceof TableChange.SetOption || change instanceof TableChange.ResetOption;
  }

  private static boolean isKeptElsewhere(String option) {
    return StoreOptions.has(option) || option.equals(FactoryUtil.CONNECTOR.key());
  }

  private void checkNotStored(String column) {
    if (store.snapshot().definition().schema().has(column) || FieldNames.isReserved(column)) {
      throw new RefusedException(
          "A store keeps each column under its name, so "
              + column
              + " can be neither dropped nor renamed.");
    }
  }

  private void write(ResolvedCatalogTable table) {
    store.folder().declare(serialize(table));
  }

  private static Map<String, String> serialize(ResolvedCatalogTable table) {
    Map<String, String> options = new HashMap<>(table.getOptions());
    options.keySet().removeIf(Declaration::isKeptElsewhere);
    return CatalogPropertiesUtil.serializeCatalogTable(
        new ResolvedCatalogTable(table.getOrigin().copy(options), withStoredTypes(table)),
        DefaultSqlFactory.INSTANCE);
  }

  /** Other writers may store what a narrower type, or NOT NULL, would not hold. */
  private static ResolvedSchema withStoredTypes(ResolvedCatalogTable table) {
    Map<String, ColumnType> types =
        columnsOf(table).stream().collect(Collectors.toMap(Column::name, Column::type));
    ResolvedSchema declared = table.getResolvedSchema();
    return new ResolvedSchema(
        declared.getColumns().stream()
            .map(
                column ->
                    Optional.ofNullable(types.get(column.getName()))
                        .map(type -> column.copy(SqlTypes.typeOf(type)))
                        .orElse(column))
            .toList(),
        declared.getWatermarkSpecs(),
        null);
  }

  private static List<Column> columnsOf(ResolvedCatalogTable table) {
    return SqlTypes.columnsOf(table.getResolvedSchema().toPhysicalRowDataType());
  }

  private static ResolvedCatalogTable checked(CatalogBaseTable asked) {
    if (!(asked instanceof ResolvedCatalogTable table)
        || !table
            .getOptions()
            .getOrDefault(FactoryUtil.CONNECTOR.key(), ShardlineTableFactory.IDENTIFIER)
            .equals(ShardlineTableFactory.IDENTIFIER)
        || table.getOptions().containsKey(TableOptions.PATH.key())) {
      throw new RefusedException(
          "A Shardline catalog holds only the stores of its warehouse; make a view, or a table with"
              + " a connector or a path, TEMPORARY.");
    }
    if (table.isPartitioned()
        || table.getDistribution().isPresent()
        || table.getResolvedSchema().getPrimaryKey().isPresent()) {
      throw new RefusedException(
          "A store has no partitions, buckets or primary key; it places rows by the option 'key'.");
    }
    return table;
  }
}
