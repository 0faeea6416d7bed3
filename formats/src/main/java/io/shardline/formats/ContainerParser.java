package io.shardline.formats;

import com.google.re2j.Pattern;
import io.shardline.primitives.Bytes;
import io.shardline.primitives.Slice;
import io.shardline.records.NoRecordException;
import io.shardline.records.RawRecord;
import io.shardline.schema.Spelling;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads a record of a container's log from its lines. The fields of a JSON payload come before the
 * runtime's, so they keep their names.
 */
final class ContainerParser extends RecordParser {
  private record Open(Bytes lines, boolean partial) {}

  private final ContainerLog log;
  private final @Nullable Pattern start;
  private final JsonLineParser json = new JsonLineParser();

  ContainerParser(Format format, FormatRules rules) {
    this.log = new ContainerLog(format);
    this.start = Patterns.recordStart(rules.recordStart());
  }

  @Override
  List<byte[]> separate(byte[] buffer, Frame frame) {
    Deque<Slice> lines = linesOf(frame.textIn(buffer));
    boolean whole =
        frame.kind() == Frame.Kind.LINE_BREAK || frame.kind() == Frame.Kind.END_OF_INPUT;
    if (!whole || lines.size() < 2) {
      return List.of();
    }
    List<Bytes> records = new ArrayList<>();
    Map<Slice, Open> byStream = new HashMap<>();
    for (Slice text : lines) {
      ContainerLog.Line line = log.tryRead(text);
      Open open = line == null ? null : byStream.get(line.stream());
      Bytes record;
      if (line != null
          && open != null
          && (open.partial() || Patterns.continuesRecord(start, line.payload()))) {
        record = open.lines();
        record.addByte('\n');
      } else {
        record = new Bytes(text.length());
        records.add(record);
      }
      record.add(text);
      if (line != null) {
        byStream.put(line.stream(), new Open(record, line.partial()));
      }
    }
    return records.size() == 1 ? List.of() : records.stream().map(Bytes::toArray).toList();
  }

  /** A runtime may cut a line inside a character, so only the joined payload is checked. */
  @Override
  void checkEncoding(Slice text) {}

  @Override
  boolean parseValid(Slice text, Frame frame, RawRecord record) throws NoRecordException {
    Bytes payload = new Bytes(text.length());
    RawRecord runtime = null;
    boolean afterWholeLine = false;
    for (Slice written : linesOf(text)) {
      ContainerLog.Line line = log.read(written);
      runtime = runtime == null ? line.fields() : runtime;
      if (afterWholeLine) {
        payload.addByte('\n');
      }
      payload.add(line.payload());
      afterWholeLine = !line.partial();
    }
    if (runtime == null) {
      return false;
    }
    super.checkEncoding(payload.view());
    if (!json.tryParse(payload.view(), record)) {
      record.clear();
      record.add(TextParser.MESSAGE, Spelling.TEXT, payload.view());
    }
    for (int field = 0; field < runtime.size(); field++) {
      record.add(runtime.name(field), runtime, field);
    }
    return true;
  }

  private Deque<Slice> linesOf(Slice text) {
    Deque<Slice> lines = new ArrayDeque<>();
    log.lastFirst(text).forEach(lines::addFirst);
    return lines;
  }
}
