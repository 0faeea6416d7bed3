package io.shardline.connector;

import io.shardline.failure.RefusedException;
import io.shardline.row.Column;
import io.shardline.row.ColumnType;
import io.shardline.row.FieldNames;
import io.shardline.row.Schema;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.types.DataType;

/** The SQL types of a store's columns. */
final class SqlTypes {
  private SqlTypes() {}

  static org.apache.flink.table.api.Schema tableSchema(Schema schema) {
    Map<String, DataType> types = typesOf(schema);
    return org.apache.flink.table.api.Schema.newBuilder()
        .fromFields(List.copyOf(types.keySet()), List.copyOf(types.values()))
        .build();
  }

  /** Refuses a table with a column that the store lacks, or has with another type. */
  static void checkDeclared(DataType row, Schema schema) {
    Map<String, DataType> types = typesOf(schema);
    for (DataTypes.Field field : DataType.getFields(row)) {
      String name = field.getName();
      DataType stored = types.get(schema.find(name).map(Column::name).orElse(name));
      if (stored == null) {
        throw new RefusedException(
            "The store has no column " + name + FieldNames.didYouMean(name, types.keySet()));
      }
      DataType declared = (DataType) field.getDataType();
      if (!(name.equals(FieldNames.TIME) ? declared.nullable() : declared)
          .getLogicalType()
          .equals(stored.getLogicalType())) {
        throw new RefusedException(
            "The column "
                + name
                + " is "
                + stored
                + " in the store, not "
                + declared
                + "; declare it so, and cast it in the query.");
      }
    }
  }

  private static Map<String, DataType> typesOf(Schema schema) {
    Map<String, DataType> types = new LinkedHashMap<>();
    types.put(FieldNames.TIME, DataTypes.TIMESTAMP_LTZ(6));
    schema.inDisplayOrder().forEach(column -> types.put(column.name(), typeOf(column.type())));
    types.put(FieldNames.EXTRA, DataTypes.MAP(DataTypes.STRING(), DataTypes.STRING()));
    return types;
  }

  private static DataType typeOf(ColumnType type) {
    return switch (type) {
      case STRING -> DataTypes.STRING();
      case BIGINT -> DataTypes.BIGINT();
      case DOUBLE -> DataTypes.DOUBLE();
      case BOOLEAN -> DataTypes.BOOLEAN();
    };
  }
}
