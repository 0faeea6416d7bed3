package io.shardline.formats;

import io.shardline.primitives.Slice;
import io.shardline.records.NoRecordException;
import io.shardline.records.RawRecord;
import io.shardline.schema.Spelling;
import java.util.Iterator;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the lines that a container runtime writes, in CRI's form or Docker's. Not thread-safe. */
final class ContainerLog {
  /** How many bytes after a CR say whether it ends a CRI line. */
  static final int BYTES_OF_A_YEAR = 5;

  /** A partial line is given up after so many of the other stream, so that those do not wait. */
  private static final int MOST_LINES_BETWEEN_PARTS = 100;

  private static final int MOST_INTERLEAVED_BYTES = 256 * 1024;
  private static final int LONGEST_TIME = 40;
  private static final Slice STDOUT = Slice.of(" stdout ");
  private static final Slice STDERR = Slice.of(" stderr ");

  /**
   * One line.
   *
   * @param payload what the program wrote, without its line break
   * @param fields what the runtime added
   */
  record Line(Slice time, Slice stream, boolean partial, Slice payload, RawRecord fields) {
    /** The ten seconds in which it was written. */
    private Slice period() {
      return time.slice(0, Math.min(time.length(), "2026-01-05T08:00:0".length()));
    }
  }

  private final @Nullable JsonLineParser docker;

  ContainerLog(Format format) {
    this.docker = format == Format.DOCKER ? new JsonLineParser() : null;
  }

  /**
   * Whether the line break at this index is a part of a CRI line. Runtimes leave in the CR with
   * which a progress bar redraws itself.
   */
  static boolean isInPayload(byte[] bytes, int index, int limit) {
    Slice rest = new Slice(bytes, index + 1, Math.min(BYTES_OF_A_YEAR, limit - index - 1));
    return bytes[index] == '\r'
        && rest.length() > 0
        && !Framer.isLineBreak(rest.byteAt(0))
        && !beginsWithYear(rest);
  }

  Line read(Slice line) throws NoRecordException {
    return docker == null ? readCri(line) : readDocker(docker, line);
  }

  @Nullable Line tryRead(Slice line) {
    try {
      return read(line);
    } catch (NoRecordException e) {
      return null;
    }
  }

  /** Whether stdout or stderr ends in a partial line. */
  boolean isOpen(Slice lines) {
    Slice closed = null;
    for (Iterator<Slice> recent = recentOf(lines); recent.hasNext(); ) {
      Line line = tryRead(recent.next());
      if (line == null) {
        return false;
      } else if (closed == null && !line.partial()) {
        closed = line.stream();
      } else if (!line.stream().equals(closed)) {
        return line.partial();
      }
    }
    return false;
  }

  /**
   * Whether the other stream wrote just before this line, and so may be in the middle of a stack
   * trace. The limits are there so that two busy streams do not hold each other up.
   */
  boolean mayInterrupt(Slice lines, Line next) {
    Iterator<Slice> recent = recentOf(lines);
    while (lines.length() < MOST_INTERLEAVED_BYTES && recent.hasNext()) {
      Line line = tryRead(recent.next());
      if (line == null || !line.period().equals(next.period())) {
        return false;
      } else if (!line.stream().equals(next.stream())) {
        return true;
      }
    }
    return false;
  }

  boolean isOneStream(Slice lines, Slice nextLine) {
    Slice stream = streamOf(nextLine);
    return lastFirst(lines).allMatch(line -> Objects.equals(streamOf(line), stream));
  }

  /** The lines that are not blank, as {@link LineFramer} finds them, lazily from the end. */
  Stream<Slice> lastFirst(Slice text) {
    return Stream.iterate(
            lineBefore(text, text.offset() + text.length()),
            line -> line.offset() >= text.offset(),
            line -> lineBefore(text, line.offset() - 1))
        .map(ContainerLog::withoutPadding)
        .filter(line -> !Framer.isBlank(line));
  }

  private Iterator<Slice> recentOf(Slice lines) {
    return lastFirst(lines).limit(MOST_LINES_BETWEEN_PARTS).iterator();
  }

  private Slice lineBefore(Slice text, int end) {
    byte[] bytes = text.array();
    int limit = text.offset() + text.length();
    int start = end;
    while (start > text.offset()
        && (!Framer.isLineBreak(bytes[start - 1])
            || (docker == null && isInPayload(bytes, start - 1, limit)))) {
      start--;
    }
    return new Slice(bytes, start, end - start);
  }

  private static Slice withoutPadding(Slice line) {
    int end = line.offset() + line.length();
    int start = Framer.afterByteOrderMark(line.array(), line.offset(), end);
    while (start < end - 1 && line.array()[start] == 0) {
      start++;
    }
    return new Slice(line.array(), start, end - start);
  }

  private @Nullable Slice streamOf(Slice text) {
    Line line = tryRead(text);
    return line == null ? null : line.stream();
  }

  private static boolean beginsWithYear(Slice text) {
    return text.skipDigits(0) == 4 && text.hasAt(4, '-');
  }

  private static Line readCri(Slice line) throws NoRecordException {
    int timeEnd = 0;
    while (timeEnd < Math.min(line.length(), LONGEST_TIME) && line.byteAt(timeEnd) > ' ') {
      timeEnd++;
    }
    int tag = timeEnd + STDOUT.length();
    if (!beginsWithYear(line)
        || !(line.hasAt(timeEnd, STDOUT) || line.hasAt(timeEnd, STDERR))
        || !(line.hasAt(tag, 'P') || line.hasAt(tag, 'F'))
        || !(line.length() == tag + 1 || line.hasAt(tag + 1, ' '))) {
      throw new NoRecordException(
          "the line does not begin with a time, stdout or stderr, and P or F, as one of CRI does");
    }
    Slice stream = line.slice(timeEnd + 1, STDOUT.length() - 2);
    RawRecord fields = new RawRecord();
    fields.add("time", Spelling.TEXT, line.slice(0, timeEnd));
    fields.add("stream", Spelling.TEXT, stream);
    int payload = Math.min(line.length(), tag + 2);
    return new Line(
        fields.value(0),
        stream,
        line.hasAt(tag, 'P'),
        line.slice(payload, line.length() - payload),
        fields);
  }

  private static Line readDocker(JsonLineParser json, Slice line) throws NoRecordException {
    RawRecord all = new RawRecord();
    json.parse(line, all);
    RawRecord fields = new RawRecord();
    Slice time = Slice.EMPTY;
    Slice stream = Slice.EMPTY;
    Slice log = null;
    for (int field = 0; field < all.size(); field++) {
      if (log == null && all.name(field).equals("log") && all.spelling(field) == Spelling.TEXT) {
        log = all.value(field);
      } else {
        time = all.name(field).equals("time") ? all.value(field) : time;
        stream = all.name(field).equals("stream") ? all.value(field) : stream;
        fields.add(all.name(field), all, field);
      }
    }
    if (log == null) {
      throw new NoRecordException("the object has no text in 'log', as a line of Docker's has");
    }
    int end = log.length();
    boolean partial = end == 0 || !log.hasAt(end - 1, '\n');
    if (!partial) {
      end -= end > 1 && log.hasAt(end - 2, '\r') ? 2 : 1;
    }
    return new Line(time, stream, partial, log.slice(0, end), fields);
  }
}
