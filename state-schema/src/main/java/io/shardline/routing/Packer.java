package io.shardline.routing;

import io.shardline.key.BusinessKey;
import io.shardline.layout.HashKey;
import io.shardline.layout.Partition;
import io.shardline.layout.Policy;
import io.shardline.primitives.Bytes;
import io.shardline.routing.BufferKey.Placement;
import io.shardline.row.KeyColumns;
import io.shardline.row.Row;
import io.shardline.row.Rows;
import io.shardline.schema.Schema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Routes rows and packs them by buffer key. Rows with the same buffer key keep their order. */
public final class Packer {
  private static final int PACKET_BYTES = 30 * 1024;

  /** Counts the business key of each keyed row, and tells whether that key is hot. */
  public interface HotKeys {
    boolean countAndTest(HashKey hash);
  }

  private final Routes routes;
  private final long version;
  private final int columns;
  private final int widenings;
  private final KeyColumns keyColumns;
  private final Row row = new Row();
  private final HotKeys hotKeys;
  private final Consumer<Packet> out;

  /** Null in a store without a business key, since it takes 1.5 MB. */
  private final @Nullable RecentHashes hashes;

  private final OpenPackets usual = new OpenPackets(Placement.USUAL);
  private final OpenPackets hot = new OpenPackets(Placement.HOT_KEY);
  private final OpenPackets hashKeyed = new OpenPackets(Placement.HASH_KEY);

  public Packer(
      Schema schema,
      Policy policy,
      Routes routes,
      long version,
      HotKeys hotKeys,
      Consumer<Packet> out) {
    this.routes = routes;
    this.version = version;
    this.columns = schema.size();
    this.widenings = schema.widenings().size();
    this.hashes = policy.isOn() ? new RecentHashes() : null;
    this.keyColumns = new KeyColumns(schema, policy);
    this.hotKeys = hotKeys;
    this.out = out;
  }

  /** The input bytes are attributed to the rows in proportion to their sizes. */
  public void add(Rows rows, long inputBytes) {
    double inputPerByte = (double) inputBytes / rows.bytes().length();
    Iterator<HashKey> keyHashes =
        Arrays.asList(hashes == null ? new HashKey[0] : hashes.hash(businessKeysOf(rows)))
            .iterator();
    for (int offset = 0; offset < rows.bytes().length(); offset += row.length()) {
      row.pointTo(rows.bytes().array(), offset);
      add(packetOfRow(keyHashes), rows.bytes().array(), offset, inputPerByte);
    }
  }

  /** Leaves out the rows with a hash key, which are not routed by their business key. */
  private List<BusinessKey> businessKeysOf(Rows rows) {
    List<BusinessKey> keys = new ArrayList<>(rows.count());
    for (int offset = 0; offset < rows.bytes().length(); offset += row.length()) {
      row.pointTo(rows.bytes().array(), offset);
      if (!row.hasHashKey()) {
        keys.add(keyColumns.of(row));
      }
    }
    return keys;
  }

  private void add(OpenPacket packet, byte[] bytes, int offset, double inputPerByte) {
    packet.bytes.add(bytes, offset, row.length());
    packet.count++;
    packet.inputBytes += inputPerByte * row.length();
    if (packet.bytes.size() >= PACKET_BYTES) {
      send(packet);
    }
  }

  /** Sends every row that is still held. */
  public void flush() {
    Stream.of(usual, hot, hashKeyed).forEach(open -> open.byPartition.values().forEach(this::send));
  }

  private OpenPacket packetOfRow(Iterator<HashKey> keyHashes) {
    if (row.hasHashKey()) {
      return hashKeyed.of(routes.byHashKey(row.hashKey()));
    }
    if (hashes == null) {
      return usual.of(routes.balanced());
    }
    HashKey hash = keyHashes.next();
    return hotKeys.countAndTest(hash)
        ? hot.of(routes.byHotKey(hash))
        : usual.of(routes.byBusinessKey(hash));
  }

  private void send(OpenPacket packet) {
    if (packet.count > 0) {
      Rows rows = new Rows(packet.bytes.view(), packet.count);
      out.accept(new Packet(packet.bufferKey, version, Math.round(packet.inputBytes), rows));
      packet.reset();
    }
  }

  private final class OpenPackets {
    final Map<Partition, OpenPacket> byPartition = new LinkedHashMap<>();
    private final Placement placement;

    OpenPackets(Placement placement) {
      this.placement = placement;
    }

    OpenPacket of(Partition partition) {
      OpenPacket packet = byPartition.get(partition);
      if (packet == null) {
        packet = new OpenPacket(new BufferKey(partition, placement, columns, widenings));
        byPartition.put(partition, packet);
      }
      return packet;
    }
  }

  private static final class OpenPacket {
    final BufferKey bufferKey;
    Bytes bytes = new Bytes(1024);
    int count;
    double inputBytes;

    OpenPacket(BufferKey bufferKey) {
      this.bufferKey = bufferKey;
    }

    void reset() {
      if (bytes.size() > 2 * PACKET_BYTES) {
        // Otherwise every partition would keep the room for its longest row.
        bytes = new Bytes(PACKET_BYTES);
      }
      bytes.clear();
      count = 0;
      inputBytes = 0;
    }
  }
}
