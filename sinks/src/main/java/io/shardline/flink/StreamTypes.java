package io.shardline.flink;

import io.shardline.avro.Codec;
import io.shardline.avro.Codecs;
import io.shardline.layout.Lane;
import io.shardline.metadata.Definition;
import io.shardline.metadata.Delivery;
import io.shardline.row.Bin;
import io.shardline.row.Packet;
import io.shardline.row.Rows;
import io.shardline.row.Text;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import org.apache.flink.api.common.typeinfo.PrimitiveArrayTypeInfo;
import org.apache.flink.api.common.typeinfo.TypeInformation;

/** The Flink types of the streams between the router and the committer. */
public final class StreamTypes {
  /** State is kept as Avro, in byte arrays, so that no class name or serializer is part of it. */
  public static final TypeInformation<byte[]> AVRO_STATE =
      PrimitiveArrayTypeInfo.BYTE_PRIMITIVE_ARRAY_TYPE_INFO;

  public static final TypeInformation<Packet> PACKET =
      new WireType<>(Packet.class, PacketWire::new);
  public static final TypeInformation<Definition> DEFINITION =
      new WireType<>(Definition.class, () -> new AvroWire<>(Codecs.DEFINITION));
  public static final TypeInformation<Delivery> DELIVERY =
      new WireType<>(Delivery.class, () -> new AvroWire<>(Codecs.DELIVERY));

  private StreamTypes() {}

  private static final class PacketWire implements Wire<Packet> {
    private static final List<Bin.Placement> PLACEMENTS = List.of(Bin.Placement.values());

    private final BytesWire bytes = new BytesWire();

    @Override
    public void write(Packet packet, DataOutput out) throws IOException {
      out.writeInt(packet.lane().shard());
      out.writeInt(packet.lane().epoch());
      out.writeInt(packet.lane().group());
      out.writeByte(PLACEMENTS.indexOf(packet.bin().placement()));
      out.writeInt(packet.bin().columns());
      out.writeLong(packet.version());
      out.writeLong(packet.inputBytes());
      bytes.write(packet.rows().bytes(), out);
      out.writeInt(packet.rows().count());
    }

    @Override
    public Packet read(DataInput in) throws IOException {
      Lane lane = new Lane(in.readInt(), in.readInt(), in.readInt());
      Bin bin = new Bin(lane, PLACEMENTS.get(in.readByte()), in.readInt());
      return new Packet(bin, in.readLong(), in.readLong(), new Rows(bytes.read(in), in.readInt()));
    }
  }

  private static final class AvroWire<T> implements Wire<T> {
    private final Codec<T> codec;
    private final BytesWire bytes = new BytesWire();

    AvroWire(Codec<T> codec) {
      this.codec = codec;
    }

    @Override
    public void write(T value, DataOutput out) throws IOException {
      bytes.write(Text.of(codec.encode(value)), out);
    }

    @Override
    public T read(DataInput in) throws IOException {
      return codec.decode(bytes.read(in).copy().array());
    }
  }
}
