package io.shardline.formats;

import com.google.protobuf.WireFormat;
import io.shardline.primitives.Bytes;
import io.shardline.primitives.Slice;
import java.time.Instant;
import java.time.temporal.ChronoField;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes logs as a service's {@code LogGroupList}. Neighbours with the same source, topic and tags
 * share a group.
 */
public final class LogGroupWriter {
  private static final long LAST_SLS_SECOND = 0xFFFF_FFFFL;
  private static final int NANOS_OF_A_MILLI = 1_000_000;

  private final LogService service;
  private final int mostGroups;
  private final Bytes list = new Bytes(1 << 12);
  private final Bytes group = new Bytes(1 << 12);
  private final Bytes log = new Bytes(1 << 10);
  private final Bytes pair = new Bytes(1 << 8);
  private @Nullable StoredLog firstOfGroup;
  private int groups;

  public LogGroupWriter(LogService service, int mostGroups) {
    this.service = service;
    this.mostGroups = mostGroups;
  }

  /** Returns false, and leaves the log out, if it would begin one group too many. */
  public boolean add(StoredLog next) {
    if (firstOfGroup == null || !firstOfGroup.sharesGroupWith(next)) {
      if (groups == mostGroups) {
        return false;
      }
      endGroup();
      firstOfGroup = next;
      groups++;
    }
    log.clear();
    addTag(log, LogService.TIME_OF_LOG, WireFormat.WIRETYPE_VARINT);
    addVarint(log, timeOf(next.time()));
    next.contents().forEach(content -> addPair(log, LogService.CONTENT_OF_LOG, content));
    int nanos = nanosOf(next.time());
    if (nanos != 0) {
      addTag(log, service.nanosOfLog, WireFormat.WIRETYPE_FIXED32);
      log.addInt(nanos);
    }
    addField(group, LogService.LOG_OF_GROUP, log.view());
    return true;
  }

  public int groups() {
    return groups;
  }

  public Slice finish() {
    endGroup();
    return list.view();
  }

  private void endGroup() {
    StoredLog first = firstOfGroup;
    if (first != null) {
      service.attributes.forEach(
          (number, name) -> {
            // SLS's clients always send a topic, and some fail on a group without one.
            if (first.attributes().containsKey(name) || name.equals(LogFields.TOPIC)) {
              addField(group, number, Slice.of(first.attribute(name)));
            }
          });
      first.tags().forEach(tag -> addPair(group, service.tagOfGroup, tag));
      addField(list, LogService.GROUP_OF_LIST, group.view());
      group.clear();
      firstOfGroup = null;
    }
  }

  /** A time that SLS's 32 bits cannot hold becomes the nearest that they can. */
  private long timeOf(Instant time) {
    return switch (service) {
      case SLS -> Math.max(0, Math.min(LAST_SLS_SECOND, time.getEpochSecond()));
      case TLS -> time.toEpochMilli();
    };
  }

  private int nanosOf(Instant time) {
    int nanos = time.get(ChronoField.NANO_OF_SECOND);
    return service == LogService.SLS ? nanos : nanos % NANOS_OF_A_MILLI;
  }

  private void addPair(Bytes out, int number, Map.Entry<String, String> entry) {
    pair.clear();
    addField(pair, LogService.KEY, Slice.of(entry.getKey()));
    addField(pair, LogService.VALUE, Slice.of(entry.getValue()));
    addField(out, number, pair.view());
  }

  private static void addField(Bytes out, int number, Slice value) {
    addTag(out, number, WireFormat.WIRETYPE_LENGTH_DELIMITED);
    out.addVarInt(value.length());
    out.add(value);
  }

  private static void addTag(Bytes out, int number, int wireType) {
    out.addVarInt(number << ProtobufFields.WIRE_TYPE_BITS | wireType);
  }

  private static void addVarint(Bytes out, long value) {
    long rest = value;
    for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
      out.addByte((int) rest | 0x80);
    }
    out.addByte((int) rest);
  }
}
