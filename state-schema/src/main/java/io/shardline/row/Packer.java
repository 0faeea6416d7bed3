package io.shardline.row;

import io.shardline.layout.Lane;
import io.shardline.layout.Policy;
import io.shardline.layout.Routes;
import java.security.MessageDigest;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;

/** Routes rows and packs them by lane. The rows of a lane leave in the order in which they came. */
public final class Packer {
  private static final int PACKET_BYTES = 60 * 1024;

  private final Routes routes;
  private final boolean keyed;
  private final KeyColumns keyColumns;
  private final Row row;
  private final Consumer<Packet> out;
  private final MessageDigest md5 = BusinessKey.newDigest();
  private final Map<Lane, OpenPacket> open = new LinkedHashMap<>();

  public Packer(Schema schema, Policy policy, Routes routes, Consumer<Packet> out) {
    this.routes = routes;
    this.keyed = policy.isOn();
    this.keyColumns = new KeyColumns(schema, policy);
    this.row = new Row(schema);
    this.out = out;
  }

  public void add(Rows rows) {
    for (int offset = 0; offset < rows.bytes().length(); offset += row.length()) {
      add(rows.bytes().array(), offset);
    }
  }

  private void add(byte[] bytes, int offset) {
    row.pointTo(bytes, offset);
    Lane lane = laneOfRow();
    OpenPacket packet = open.computeIfAbsent(lane, unused -> new OpenPacket());
    packet.bytes.add(bytes, offset, row.length());
    packet.count++;
    packet.hashKeyed |= row.hasHashKey();
    if (packet.bytes.size() >= PACKET_BYTES) {
      send(lane, packet);
    }
  }

  /** Sends every row that is still held. */
  public void flush() {
    open.forEach(this::send);
  }

  private Lane laneOfRow() {
    if (row.hasHashKey()) {
      return routes.byHashKey(row.hashKey());
    }
    return keyed ? routes.byBusinessKey(keyColumns.of(row).hash(md5)) : routes.balanced();
  }

  private void send(Lane lane, OpenPacket packet) {
    if (packet.count > 0) {
      out.accept(new Packet(lane, packet.hashKeyed, new Rows(packet.bytes.view(), packet.count)));
      packet.reset();
    }
  }

  private static final class OpenPacket {
    Bytes bytes = new Bytes(1024);
    int count;
    boolean hashKeyed;

    void reset() {
      if (bytes.size() > 2 * PACKET_BYTES) {
        // Otherwise every lane would keep the room for its longest row.
        bytes = new Bytes(PACKET_BYTES);
      }
      bytes.clear();
      count = 0;
      hashKeyed = false;
    }
  }
}
