package io.shardline.connector;

import io.shardline.request.StoreOptions;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.DataStreamSink;
import org.apache.flink.streaming.api.graph.StreamGraphHasherV2;
import org.apache.flink.table.connector.sink.DynamicTableSink;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.DataTypeQueryable;
import org.apache.flink.table.types.logical.LogicalType;

/**
 * How the uids of an insert's operators begin. They are stable across plannings, so that a
 * savepoint fits, and differ wherever Flink gives two inserts into one table a sink each.
 *
 * @param firstRelease the prefix in release 1.0.0, which changes when the table gains a column
 */
record InsertUids(String prefix, String firstRelease) {
  static InsertUids of(
      StoreTable table, DynamicTableSink.Context context, DataStream<RowData> rows) {
    List<LogicalType> types =
        rows.getType() instanceof DataTypeQueryable typed
            ? typed.getDataType().getLogicalType().getChildren()
            : List.of();
    String ofWholeTable =
        prefixOf(table, context.getTargetColumns().map(Arrays::deepToString).orElse("") + types);
    List<String> fields = DataType.getFieldNames(table.rowType());
    List<String> listed =
        context.getTargetColumns().stream()
            .flatMap(Arrays::stream)
            .map(path -> table.columnName(path[0]))
            .map(name -> name + " " + (types.isEmpty() ? "" : types.get(fields.indexOf(name))))
            .toList();
    return new InsertUids(
        listed.isEmpty() ? ofWholeTable : prefixOf(table, listed.toString()), ofWholeTable);
  }

  /** Gives the operators before the sink their ids of 1.0.0, which a restore tries first. */
  void acceptFirstRelease(DataStreamSink<?> sink) {
    if (prefix.equals(firstRelease)) {
      return;
    }
    for (Transformation<?> operator :
        sink.getTransformation().getInputs().get(0).getTransitivePredecessors()) {
      String uid = operator.getUid();
      if (uid != null && uid.startsWith(prefix)) {
        operator.setUidHash(hashOf(firstRelease + uid.substring(prefix.length())));
      }
    }
  }

  /** The id under which a savepoint has an operator's state. */
  static String hashOf(String uid) {
    return HexFormat.of().formatHex(StreamGraphHasherV2.generateUserSpecifiedHash(uid));
  }

  private static String prefixOf(StoreTable table, String columns) {
    Map<String, String> hints = table.sortedOptions();
    hints.keySet().removeIf(StoreOptions::has);
    return "shardline-"
        + table.name()
        + "-"
        + Integer.toHexString((columns + hints).hashCode())
        + "-";
  }
}
