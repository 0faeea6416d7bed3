package io.shardline.flink;

import io.shardline.avro.Codec;
import io.shardline.avro.Codecs;
import io.shardline.layout.Lane;
import io.shardline.metadata.Definition;
import io.shardline.metadata.Delivery;
import io.shardline.row.Packet;
import io.shardline.row.Rows;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.util.function.SerializableSupplier;

/** The Flink types of the streams between the parser and the committer. */
public final class StreamTypes {
  public static final TypeInformation<Rows> ROWS = new WireType<>(Rows.class, new RowsWire());
  public static final TypeInformation<Packet> PACKET =
      new WireType<>(Packet.class, new PacketWire());
  public static final TypeInformation<Definition> DEFINITION =
      new WireType<>(Definition.class, new AvroWire<>(() -> Codecs.DEFINITION));
  public static final TypeInformation<Delivery> DELIVERY =
      new WireType<>(Delivery.class, new AvroWire<>(() -> Codecs.DELIVERY));

  private StreamTypes() {}

  private record RowsWire() implements Wire<Rows> {
    @Override
    public void write(Rows rows, DataOutput out) throws IOException {
      Wire.writeBytes(rows.bytes(), out);
      out.writeInt(rows.count());
    }

    @Override
    public Rows read(DataInput in) throws IOException {
      return new Rows(Wire.readBytes(in), in.readInt());
    }
  }

  private record PacketWire() implements Wire<Packet> {
    private static final RowsWire ROWS_WIRE = new RowsWire();

    @Override
    public void write(Packet packet, DataOutput out) throws IOException {
      out.writeInt(packet.lane().shard());
      out.writeInt(packet.lane().epoch());
      out.writeInt(packet.lane().group());
      out.writeBoolean(packet.hashKeyed());
      ROWS_WIRE.write(packet.rows(), out);
    }

    @Override
    public Packet read(DataInput in) throws IOException {
      return new Packet(
          new Lane(in.readInt(), in.readInt(), in.readInt()), in.readBoolean(), ROWS_WIRE.read(in));
    }
  }

  private record AvroWire<T>(SerializableSupplier<Codec<T>> codec) implements Wire<T> {
    @Override
    public void write(T value, DataOutput out) throws IOException {
      Wire.writeBytes(codec.get().encode(value), out);
    }

    @Override
    public T read(DataInput in) throws IOException {
      return codec.get().decode(Wire.readBytes(in));
    }
  }
}
