package io.shardline.sort;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.shardline.primitives.Bytes;
import io.shardline.primitives.Slice;
import io.shardline.scan.Projection;
import io.shardline.schema.Column;
import io.shardline.schema.Schema;
import io.shardline.vector.ColumnBatch;
import io.shardline.vector.ColumnVector;
import io.shardline.vector.FixedWidthVector;
import io.shardline.vector.MapVector;
import io.shardline.vector.TextVector;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Copies a row out of its page into one array, which takes a fraction of the heap of a {@link
 * Match} and can be spilled as it is. The array has the time, each value after the number of its
 * column, a zero, and then the names and values of the extra fields. Thread-safe.
 */
final class MatchPacker {
  private static final int END_OF_COLUMNS = 0;

  private final Schema schema;
  private final int[] columns;
  private final boolean withExtra;

  MatchPacker(Schema schema, Projection projection) {
    this.schema = schema;
    this.columns = Match.inReadingOrder(projection.columnsIn(schema), schema);
    this.withExtra = projection.hasExtra();
  }

  /** The buffer is only for the work; the result is a copy. */
  Slice pack(ColumnBatch batch, int row, Bytes buffer) {
    buffer.clear();
    buffer.addLong(batch.times().getLong(row));
    for (int column : columns) {
      ColumnVector values = batch.column(column);
      if (!values.isNull(row)) {
        buffer.addVarInt(1 + column);
        if (values instanceof TextVector texts) {
          addText(texts, row, buffer);
        } else {
          buffer.addLong(((FixedWidthVector) values).getLong(row));
        }
      }
    }
    buffer.addVarInt(END_OF_COLUMNS);
    if (withExtra) {
      MapVector extra = batch.extra();
      for (int entry = extra.firstEntry(row); entry < extra.firstEntry(row + 1); entry++) {
        addText(extra.names(), entry, buffer);
        addText(extra.values(), entry, buffer);
      }
    }
    return Slice.of(buffer.toArray());
  }

  Match unpack(Slice packed) {
    ByteBuffer in = packed.toByteBuffer().order(ByteOrder.LITTLE_ENDIAN);
    long time = in.getLong();
    Map<String, Object> values = new LinkedHashMap<>();
    for (int number = varInt(in); number != END_OF_COLUMNS; number = varInt(in)) {
      Column column = schema.column(number - 1);
      Object value =
          switch (column.type()) {
            case STRING -> text(in);
            case BIGINT -> in.getLong();
            case DOUBLE -> in.getDouble();
            case BOOLEAN -> in.getLong() != 0;
          };
      values.put(column.name(), value);
    }
    Map<String, String> extra = in.hasRemaining() ? new LinkedHashMap<>() : Map.of();
    while (in.hasRemaining()) {
      extra.put(text(in), text(in));
    }
    return new Match(time, values, extra);
  }

  private static void addText(TextVector texts, int row, Bytes buffer) {
    buffer.addVarInt(texts.length(row));
    buffer.add(texts.data(), texts.start(row), texts.length(row));
  }

  private static String text(ByteBuffer in) {
    int length = varInt(in);
    int start = in.position();
    in.position(start + length);
    return new String(in.array(), in.arrayOffset() + start, length, UTF_8);
  }

  private static int varInt(ByteBuffer in) {
    int value = 0;
    for (int shift = 0; ; shift += 7) {
      byte next = in.get();
      value |= (next & 0x7F) << shift;
      if (next >= 0) {
        return value;
      }
    }
  }
}
