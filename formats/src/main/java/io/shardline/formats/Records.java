package io.shardline.formats;

import io.shardline.formats.FormatRules.Signal;
import io.shardline.primitives.Slice;
import io.shardline.records.NoRecordException;
import io.shardline.records.RawRecord;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Reads the records of frames: one each, or all those of an envelope, of an OTLP request in
 * protobuf or of log groups. Not thread-safe.
 */
public final class Records {
  /** Receives the records and rejects of a frame. */
  public interface Listener {
    /** The record is valid until the next. */
    void take(RawRecord record) throws NoRecordException;

    void reject(Frame frame, Slice text, String reason);
  }

  private final Dialect dialect;
  private final RecordParser parser;
  private final Envelopes envelopes;
  private final List<JsonInText> parsedFields;
  private final RawRecord record = new RawRecord();

  public Records(Dialect dialect) {
    this.dialect = dialect;
    this.parser = dialect.newParser();
    this.envelopes = new Envelopes(dialect);
    this.parsedFields = dialect.rules().parsedFields().stream().map(JsonInText::new).toList();
  }

  /** How many records did not match the user's pattern since the last call. */
  public long drainUnmatched() {
    return parser.drainUnmatched();
  }

  /** Returns false if the frame cannot be parsed, for example because it is truncated. */
  public boolean read(byte[] buffer, Frame frame, Listener out) {
    return switch (frame.kind()) {
      case OTLP_JSON -> readOtlpJson(frame.textIn(buffer), frame, out);
      case OTLP_TRACES -> readOtlpProtobuf(frame.textIn(buffer), Signal.TRACES, frame, out);
      case OTLP_LOGS -> readOtlpProtobuf(frame.textIn(buffer), Signal.LOGS, frame, out);
      case SLS_LOGS -> readLogGroups(frame.textIn(buffer), LogService.SLS, frame, out);
      case TLS_LOGS -> readLogGroups(frame.textIn(buffer), LogService.TLS, frame, out);
      default -> readByDialect(buffer, frame, out);
    };
  }

  private boolean readByDialect(byte[] buffer, Frame frame, Listener out) {
    List<byte[]> interleaved = parser.separate(buffer, frame);
    if (!interleaved.isEmpty()) {
      interleaved.forEach(lines -> read(lines, Frame.ofMessage(lines, frame.line()), out));
      return true;
    }
    Slice text = frame.textIn(buffer);
    if (dialect.layout() == Format.OTLP && frame.kind() == Frame.Kind.END_OF_INPUT) {
      out.reject(frame, text, "the file ends inside this message");
      return false;
    } else if (frame.kind() == Frame.Kind.LINE_BREAK
        && (dialect.layout() == Format.OTLP
            || (OtlpProtobuf.begins(text) && dialect.unwrapsOtlp()))) {
      return readOtlpMessage(text, frame, out);
    }
    return readText(buffer, frame, out);
  }

  private boolean readText(byte[] buffer, Frame frame, Listener out) {
    Slice text = frame.textIn(buffer);
    boolean typed = frame.kind() == Frame.Kind.TYPED;
    boolean parsed = false;
    try {
      boolean isRecord = parser.parse(buffer, frame, record);
      parsed = true;
      Optional<Envelope> envelope = typed ? Optional.empty() : envelopeOf(text);
      if (envelope.isPresent()) {
        unwrap(envelope.get(), frame, out);
      } else if (isRecord && !envelopes.isEmptyRequest(record)) {
        handOver(record, out);
      }
    } catch (NoRecordException e) {
      out.reject(frame, typed ? JsonLinePrinter.print(record) : text, e.reason());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return parsed;
  }

  private boolean readOtlpMessage(Slice message, Frame frame, Listener out) {
    try {
      Slice content = OtlpFramer.contentOf(message);
      if (content.hasAt(0, '{')) {
        int start = content.offset();
        return readText(
            content.array(),
            new Frame(start, start + content.length(), frame.line(), frame.kind()),
            out);
      }
      return readOtlpProtobuf(content, dialect.rules().signal(), frame, out);
    } catch (NoRecordException e) {
      out.reject(frame, message, e.reason());
      return false;
    }
  }

  private boolean readOtlpJson(Slice request, Frame frame, Listener out) {
    try {
      unwrap(new OtlpRequest(request), frame, out);
    } catch (NoRecordException e) {
      out.reject(frame, request, e.reason());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return true;
  }

  private boolean readOtlpProtobuf(
      Slice message, @Nullable Signal signal, Frame frame, Listener out) {
    try {
      OtlpProtobuf.read(
          message,
          signal,
          new OtlpProtobuf.Receiver() {
            @Override
            public void take(OtlpRecord next) {
              read(next, frame.line(), out);
            }

            @Override
            public void reject(Slice part, String reason) {
              out.reject(frame, part, reason);
            }
          });
      return true;
    } catch (NoRecordException e) {
      out.reject(frame, message, e.reason());
      return false;
    }
  }

  private boolean readLogGroups(Slice request, LogService service, Frame frame, Listener out) {
    try {
      LogGroupReader.read(
          service,
          request,
          next -> {
            try {
              handOver(next, out);
            } catch (NoRecordException e) {
              out.reject(frame, JsonLinePrinter.print(next), e.reason());
            }
          });
      return true;
    } catch (BadLogsException e) {
      out.reject(frame, request, String.valueOf(e.getMessage()));
      return false;
    }
  }

  private Optional<Envelope> envelopeOf(Slice text) throws IOException {
    if (parser instanceof JsonLineParser json && envelopes.mayBeOne(text, json.arrayNames())) {
      Envelopes.Source source =
          () -> new ByteArrayInputStream(text.array(), text.offset(), text.length());
      return envelopes.open(text, source, source);
    }
    return Optional.empty();
  }

  private void unwrap(Envelope envelope, Frame frame, Listener out)
      throws IOException, NoRecordException {
    for (Envelope.Entry next = envelope.next(); next != null; next = envelope.next()) {
      read(next, frame.line(), out);
    }
    Optional<String> problem = envelope.problem();
    if (problem.isPresent()) {
      throw new NoRecordException(problem.get());
    }
  }

  private void read(Envelope.Entry entry, long line, Listener out) {
    try {
      try {
        if (!entry.fill(record)) {
          byte[] json = entry.toJson();
          parser.parse(json, Frame.ofMessage(json, line), record);
        }
        handOver(record, out);
      } catch (NoRecordException e) {
        byte[] json = entry.toJson();
        Frame frame = Frame.ofMessage(json, line);
        out.reject(frame, frame.textIn(json), e.reason());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void handOver(RawRecord whole, Listener out) throws NoRecordException {
    RawRecord flat = whole;
    for (int index = 0; index < parsedFields.size(); index++) {
      flat = parsedFields.get(index).flatten(flat);
    }
    out.take(flat);
  }
}
