package io.shardline.parquet;

import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.BINARY;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.BOOLEAN;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.DOUBLE;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.INT64;

import io.shardline.primitives.Slice;
import io.shardline.schema.Column;
import io.shardline.schema.FieldNames;
import io.shardline.schema.Schema;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.values.bloomfilter.BloomFilter;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.ColumnOrder;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Types;

/**
 * The columns of a data file. They are addressed by descriptor, because a dot in a name is no path
 * here.
 */
public final class ParquetSchema {
  public static final int EXTRA_ID = 3;

  private static final PrimitiveType TIME_TYPE =
      Types.required(INT64)
          .as(LogicalTypeAnnotation.timestampType(true, LogicalTypeAnnotation.TimeUnit.MICROS))
          .id(1)
          .named(FieldNames.TIME);
  private static final PrimitiveType ROW_NUMBER_TYPE =
      Types.required(INT64).id(6).named(FieldNames.ROW_NUMBER);
  private static final Type EXTRA_TYPE =
      Types.optionalMap()
          .key(requiredText(4, "key"))
          .value(requiredText(5, "value"))
          .id(EXTRA_ID)
          .named(FieldNames.EXTRA);

  public static final int TIME_LEAF = 0;
  public static final ColumnDescriptor TIME = leaves(TIME_TYPE).get(0);
  public static final ColumnDescriptor ROW_NUMBER = leaves(ROW_NUMBER_TYPE).get(0);
  public static final ColumnDescriptor EXTRA_NAMES = leaves(EXTRA_TYPE).get(0);
  public static final ColumnDescriptor EXTRA_VALUES = leaves(EXTRA_TYPE).get(1);

  private ParquetSchema() {}

  public static MessageType of(Schema schema) {
    List<Type> fields = new ArrayList<>(List.of(TIME_TYPE));
    schema.columns().forEach(column -> fields.add(typeOf(column)));
    fields.addAll(List.of(EXTRA_TYPE, ROW_NUMBER_TYPE));
    return new MessageType("shardline", fields);
  }

  /** The place among a file's leaf columns of the schema's column at this position. */
  public static int leafOf(int position) {
    return TIME_LEAF + 1 + position;
  }

  public static ColumnDescriptor descriptor(Column column) {
    return new ColumnDescriptor(new String[] {column.name()}, typeOf(column), 0, 1);
  }

  /** The hash by which a key column's bloom filter knows a {@link Slice} or a {@link Long}. */
  public static long bloomHash(BloomFilter filter, Object value) {
    return value instanceof Slice text
        ? filter.hash(Binary.fromConstantByteArray(text.array(), text.offset(), text.length()))
        : filter.hash((long) (Long) value);
  }

  private static PrimitiveType typeOf(Column column) {
    Types.PrimitiveBuilder<PrimitiveType> type =
        switch (column.type()) {
          case STRING -> Types.optional(BINARY).as(LogicalTypeAnnotation.stringType());
          case BIGINT -> Types.optional(INT64);
          // The library's default is IEEE 754 total order, for which older readers refuse the file.
          case DOUBLE -> Types.optional(DOUBLE).columnOrder(ColumnOrder.typeDefined());
          case BOOLEAN -> Types.optional(BOOLEAN);
        };
    return type.id(column.id()).named(column.name());
  }

  private static PrimitiveType requiredText(int id, String name) {
    return Types.required(BINARY).as(LogicalTypeAnnotation.stringType()).id(id).named(name);
  }

  private static List<ColumnDescriptor> leaves(Type field) {
    return new MessageType("", field).getColumns();
  }
}
