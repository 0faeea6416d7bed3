package io.shardline.flink;

import io.shardline.avro.Codec;
import io.shardline.avro.Codecs;
import io.shardline.layout.Lane;
import io.shardline.metadata.Definition;
import io.shardline.metadata.Delivery;
import io.shardline.row.Packet;
import io.shardline.row.Rows;
import io.shardline.row.Text;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.apache.flink.api.common.typeinfo.TypeInformation;

/** The Flink types of the streams between the parser and the committer. */
public final class StreamTypes {
  public static final TypeInformation<Rows> ROWS = new WireType<>(Rows.class, RowsWire::new);
  public static final TypeInformation<Packet> PACKET =
      new WireType<>(Packet.class, PacketWire::new);
  public static final TypeInformation<Definition> DEFINITION =
      new WireType<>(Definition.class, () -> new AvroWire<>(Codecs.DEFINITION));
  public static final TypeInformation<Delivery> DELIVERY =
      new WireType<>(Delivery.class, () -> new AvroWire<>(Codecs.DELIVERY));

  private StreamTypes() {}

  private static final class RowsWire implements Wire<Rows> {
    private final BytesWire bytes = new BytesWire();

    @Override
    public void write(Rows rows, DataOutput out) throws IOException {
      bytes.write(rows.bytes(), out);
      out.writeInt(rows.count());
    }

    @Override
    public Rows read(DataInput in) throws IOException {
      return new Rows(bytes.read(in), in.readInt());
    }
  }

  private static final class PacketWire implements Wire<Packet> {
    private final RowsWire rows = new RowsWire();

    @Override
    public void write(Packet packet, DataOutput out) throws IOException {
      out.writeInt(packet.lane().shard());
      out.writeInt(packet.lane().epoch());
      out.writeInt(packet.lane().group());
      out.writeBoolean(packet.hashKeyed());
      rows.write(packet.rows(), out);
    }

    @Override
    public Packet read(DataInput in) throws IOException {
      return new Packet(
          new Lane(in.readInt(), in.readInt(), in.readInt()), in.readBoolean(), rows.read(in));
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
