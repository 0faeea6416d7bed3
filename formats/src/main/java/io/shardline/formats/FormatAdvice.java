package io.shardline.formats;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.shardline.failure.RefusedException;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Names the likely format of input that is refused. Its guesses never decide how input is read. */
public final class FormatAdvice {
  private static final int TELLING_BYTES = 512;

  private FormatAdvice() {}

  /** A hint to append to a message if these are the fields of a Docker log, or else "". */
  public static String forFields(List<String> fields) {
    return fields.containsAll(List.of("log", "stream", "time"))
        ? " This seems to be Docker's log, whose payloads --format docker reads."
        : "";
  }

  /** Whether it is UTF-16 or mostly NUL, and so has no lines whichever format is named. */
  static boolean isPlainlyNotText(byte[] head, List<Frame> lines) {
    String first = lines.isEmpty() ? "" : lines.get(0).textIn(head).toString();
    return hasUtf16Mark(head)
        || 3 * first.chars().filter(each -> each == 0).count() > first.length();
  }

  /** Parquet or Avro, whose values may well hold lines of JSON. */
  static @Nullable String containerOf(byte[] head) {
    String start = beginningOf(head);
    return start.startsWith("PAR1\025") ? "Parquet" : start.startsWith("Obj\001") ? "Avro" : null;
  }

  static RefusedException refusal(String name, byte[] head, List<Frame> lines) {
    String container = containerOf(head);
    if (container != null) {
      return new RefusedException(
          name
              + " is "
              + container
              + ", which ingest does not read; load it with an INSERT in Flink SQL, as"
              + " docs/input.md shows.");
    } else if (hasUtf16Mark(head)) {
      return new RefusedException(name + " is UTF-16; read it with --charset UTF-16.");
    } else if (beginningOf(head).chars().anyMatch(each -> each < '\007')) {
      return new RefusedException(
          name
              + " is binary. If it is OTLP in protobuf, give --format otlp; if it is UTF-16,"
              + " --charset UTF-16LE or UTF-16BE.");
    }
    return new RefusedException(
        name
            + " is in none of the formats that are detected: JSON, OTLP/JSON, CSV or TSV with a"
            + " header, and CRI and W3C logs. "
            + forText(head, lines));
  }

  private static String forText(byte[] head, List<Frame> lines) {
    for (String builtIn : List.of(Patterns.COMBINED, Patterns.SYSLOG)) {
      if (most(lines, matches(builtIn, head))) {
        return "It seems to fit --format text --pattern " + builtIn + ".";
      }
    }
    LogfmtParser logfmt = new LogfmtParser();
    return most(lines, line -> !logfmt.rejects(head, line))
        ? "It seems to fit --format logfmt; --format text takes each line as it is."
        : "--format text takes each line as a record; see also --pattern and --record-start.";
  }

  /** Only lines with a program's name count as syslog, since any may begin with a time. */
  private static Predicate<Frame> matches(String builtIn, byte[] head) {
    var matcher = Patterns.fields(builtIn).matcher("");
    return line ->
        matcher.reset(line.textIn(head).toString()).find()
            && (builtIn.equals(Patterns.COMBINED) || matcher.group("app") != null);
  }

  private static boolean most(List<Frame> lines, Predicate<Frame> fits) {
    return 2 * lines.stream().filter(fits).count() > lines.size();
  }

  private static boolean hasUtf16Mark(byte[] head) {
    return beginningOf(head).startsWith("\377\376") || beginningOf(head).startsWith("\376\377");
  }

  private static String beginningOf(byte[] head) {
    return new String(head, 0, Math.min(head.length, TELLING_BYTES), ISO_8859_1);
  }
}
