package io.shardline.formats;

import com.google.protobuf.WireFormat;
import io.shardline.formats.BadLogsException.Fault;
import io.shardline.primitives.Slice;
import io.shardline.records.RawRecord;
import io.shardline.schema.FieldNames;
import io.shardline.schema.Spelling;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads one request of log groups, as a record for each log. A server checks a request with this
 * same code, so the job can read all that the server has accepted.
 */
public final class LogGroupReader {
  private static final int MOST_FIELDS = 10_000;
  private static final int MOST_KEY_BYTES = 1024;

  /** Each row repeats its group's tags, so a small request could keep the job busy for hours. */
  private static final long MOST_ROW_BYTES = 256L << 20;

  private static final int BYTES_OF_A_FIELD = 8;
  private static final int MOST_REMEMBERED_KEYS = 1000;
  private static final long NANOS_OF_A_SECOND = 1_000_000_000;

  private record Pair(Slice key, Slice value) {}

  private record Field(String name, Slice value) {}

  private final LogService service;
  private final Consumer<RawRecord> out;
  private final RawRecord record = new RawRecord();
  private final Map<Slice, String> namesOfKeys = new HashMap<>();
  private long logs;
  private long rowBytes;

  private LogGroupReader(LogService service, Consumer<RawRecord> out) {
    this.service = service;
    this.out = out;
  }

  /** Returns how many logs the request has. */
  public static long check(LogService service, Slice request) throws BadLogsException {
    return read(service, request, record -> {});
  }

  /** Each record is valid until the next. */
  static long read(LogService service, Slice request, Consumer<RawRecord> out)
      throws BadLogsException {
    LogGroupReader reader = new LogGroupReader(service, out);
    try {
      switch (service) {
        case SLS -> reader.readGroup(request);
        case TLS -> reader.readList(request);
      }
    } catch (IOException e) {
      throw new BadLogsException(
          Fault.MALFORMED, "the body is cut short, or is no log group in protobuf");
    }
    return reader.logs;
  }

  private void readList(Slice list) throws IOException, BadLogsException {
    for (ProtobufFields fields = new ProtobufFields(list); fields.next(); ) {
      if (fields.number() == LogService.GROUP_OF_LIST) {
        readGroup(fields.bytes());
      }
    }
  }

  private void readGroup(Slice group) throws IOException, BadLogsException {
    List<Field> shared = sharedFieldsOf(group);
    long sharedBytes =
        shared.stream().mapToLong(field -> field.name().length() + field.value().length()).sum();
    for (ProtobufFields fields = new ProtobufFields(group); fields.next(); ) {
      if (fields.number() == LogService.LOG_OF_GROUP) {
        Slice log = fields.bytes();
        readLog(log, shared);
        count(log.length() + sharedBytes);
        out.accept(record);
      }
    }
  }

  /** They may follow the logs, so they take a pass of their own. */
  private List<Field> sharedFieldsOf(Slice group) throws IOException, BadLogsException {
    Map<String, Slice> attributes = new TreeMap<>();
    List<Field> tags = new ArrayList<>();
    for (ProtobufFields fields = new ProtobufFields(group); fields.next(); ) {
      String attribute = service.attributes.get(fields.number());
      if (attribute != null) {
        attributes.put(attribute, textOf(fields));
      } else if (fields.number() == service.tagOfGroup) {
        Pair tag = pairOf(fields.bytes());
        tags.add(new Field(LogFields.TAG + tag.key(), tag.value()));
        checkFields(tags.size());
      }
    }
    attributes.values().removeIf(text -> text.length() == 0);
    // Without it the row would get the name of its input.
    attributes.putIfAbsent(FieldNames.SOURCE, Slice.EMPTY);
    List<Field> shared = new ArrayList<>();
    attributes.forEach((name, text) -> shared.add(new Field(name, text)));
    shared.addAll(tags);
    return shared;
  }

  private void readLog(Slice log, List<Field> shared) throws IOException, BadLogsException {
    record.clear();
    record.keepAsSent();
    Long time = null;
    long nanos = 0;
    for (ProtobufFields fields = new ProtobufFields(log); fields.next(); ) {
      if (fields.number() == LogService.CONTENT_OF_LOG) {
        Pair content = pairOf(fields.bytes());
        record.add(nameOf(content.key()), Spelling.TEXT, content.value());
        checkFields(record.size() + shared.size() - 1);
      } else if (fields.number() == LogService.TIME_OF_LOG) {
        time = fields.bits(WireFormat.WIRETYPE_VARINT);
      } else if (fields.number() == service.nanosOfLog) {
        nanos = fields.bits(WireFormat.WIRETYPE_FIXED32);
      }
    }
    shared.forEach(field -> record.add(field.name(), Spelling.TEXT, field.value()));
    if (nanos < 0 || nanos >= NANOS_OF_A_SECOND) {
      throw new BadLogsException(Fault.TIME, "a log's nanoseconds are not below a second");
    } else if (service == LogService.SLS) {
      addTime(slsTime(time).plusNanos(nanos));
    } else if (time != null && time != 0) {
      addTime(tlsTime(time).plusNanos(nanos));
    }
  }

  private static Instant slsTime(@Nullable Long seconds) throws BadLogsException {
    if (seconds == null) {
      throw new BadLogsException(Fault.MALFORMED, "a log has no time");
    } else if (seconds >>> Integer.SIZE != 0) {
      throw new BadLogsException(Fault.TIME, "a log's time is not seconds since 1970, in 32 bits");
    }
    return Instant.ofEpochSecond(seconds);
  }

  private static Instant tlsTime(long time) throws BadLogsException {
    if (time < 0) {
      throw new BadLogsException(Fault.TIME, "a log's time is before 1970");
    }
    return LogService.tlsTime(time);
  }

  private void addTime(Instant time) {
    Instant inMicros = time.truncatedTo(ChronoUnit.MICROS);
    record.addTime(FieldNames.TIME, inMicros);
    if (!inMicros.equals(time)) {
      record.addLong(LogFields.NANOS, time.getLong(ChronoField.NANO_OF_SECOND));
    }
  }

  private String nameOf(Slice key) {
    if (namesOfKeys.size() > MOST_REMEMBERED_KEYS) {
      namesOfKeys.clear();
    }
    return namesOfKeys.computeIfAbsent(key, unused -> LogFields.ofContent(key.toString()));
  }

  private static Pair pairOf(Slice message) throws IOException, BadLogsException {
    Slice key = Slice.EMPTY;
    Slice value = Slice.EMPTY;
    for (ProtobufFields fields = new ProtobufFields(message); fields.next(); ) {
      if (fields.number() == LogService.KEY) {
        key = textOf(fields);
      } else if (fields.number() == LogService.VALUE) {
        value = textOf(fields);
      }
    }
    if (key.length() > MOST_KEY_BYTES) {
      throw new BadLogsException(Fault.KEY, "a key is longer than " + MOST_KEY_BYTES + " bytes");
    }
    return new Pair(key, value);
  }

  private static Slice textOf(ProtobufFields field) throws IOException, BadLogsException {
    if (!Words.isUtf8(field.bytes())) {
      throw new BadLogsException(Fault.ENCODING, "a text of the log group is not UTF-8");
    }
    return field.bytes();
  }

  private static void checkFields(int count) throws BadLogsException {
    if (count > MOST_FIELDS) {
      throw new BadLogsException(
          Fault.TOO_LARGE, "a log has more than " + MOST_FIELDS + " contents and tags");
    }
  }

  private void count(long bytes) throws BadLogsException {
    logs++;
    rowBytes += bytes + (long) BYTES_OF_A_FIELD * record.size();
    if (bytes > Frame.MAX_BYTES) {
      throw new BadLogsException(
          Fault.TOO_LARGE,
          "a log with its group's tags is longer than " + (Frame.MAX_BYTES >> 20) + " MiB");
    } else if (rowBytes > MOST_ROW_BYTES) {
      throw new BadLogsException(
          Fault.TOO_LARGE,
          "the logs, each with its group's tags, are more than "
              + (MOST_ROW_BYTES >> 20)
              + " MiB; send fewer at once");
    }
  }
}
