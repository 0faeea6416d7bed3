package io.shardline.catalog;

import io.shardline.listing.FileRow;
import io.shardline.listing.HistoryRow;
import io.shardline.listing.ShardRow;
import io.shardline.store.Store;
import java.util.List;
import java.util.Locale;
import org.apache.flink.api.common.functions.FlatMapFunction;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.catalog.CatalogTable;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.connector.ProviderContext;
import org.apache.flink.table.connector.RuntimeConverter;
import org.apache.flink.table.connector.source.DataStreamScanProvider;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.connector.source.ScanTableSource;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.DataType;
import org.apache.flink.types.Row;
import org.apache.flink.util.Collector;

/** The listings of a store, as tables. */
enum SystemTable {
  SHARDS(ShardRow.class),
  FILES(FileRow.class),
  HISTORY(HistoryRow.class);

  private final Class<? extends Record> rowClass;

  SystemTable(Class<? extends Record> rowClass) {
    this.rowClass = rowClass;
  }

  String suffix() {
    return "$" + name().toLowerCase(Locale.ROOT);
  }

  CatalogTable definition() {
    return CatalogTable.newBuilder()
        .schema(Schema.newBuilder().fromRowDataType(ListingRows.typeOf(rowClass)).build())
        .build();
  }

  DynamicTableSource source(Store store) {
    return new Source(this, store);
  }

  private List<? extends Record> rows(Store store) {
    return switch (this) {
      case SHARDS -> ShardRow.allOf(store, store.snapshot());
      case FILES -> FileRow.allOf(store);
      case HISTORY -> HistoryRow.allOf(store);
    };
  }

  /** The rows are listed when the job is built, and travel with it. */
  private record Source(SystemTable table, Store store) implements ScanTableSource {
    @Override
    public ChangelogMode getChangelogMode() {
      return ChangelogMode.insertOnly();
    }

    @Override
    public ScanRuntimeProvider getScanRuntimeProvider(ScanContext context) {
      DataType type = ListingRows.typeOf(table.rowClass);
      return new DataStreamScanProvider() {
        @Override
        public DataStream<RowData> produceDataStream(
            ProviderContext provider, StreamExecutionEnvironment flink) {
          Emit rows =
              new Emit(
                  table.rows(store).stream().map(ListingRows::of).toList(),
                  context.createDataStructureConverter(type));
          // Flink's source of a collection fails on an empty one.
          return flink
              .fromSequence(0, 0)
              .setParallelism(1)
              .flatMap(rows, context.<RowData>createTypeInformation(type))
              .setParallelism(1);
        }

        @Override
        public boolean isBounded() {
          return true;
        }
      };
    }

    @Override
    public DynamicTableSource copy() {
      return this;
    }

    @Override
    public String asSummaryString() {
      return "Shardline" + table.suffix();
    }
  }

  private record Emit(List<Row> rows, DynamicTableSource.DataStructureConverter converter)
      implements FlatMapFunction<Long, RowData> {
    @Override
    public void flatMap(Long unused, Collector<RowData> out) {
      converter.open(RuntimeConverter.Context.create(Emit.class.getClassLoader()));
      rows.forEach(row -> out.collect((RowData) converter.toInternal(row)));
    }
  }
}
