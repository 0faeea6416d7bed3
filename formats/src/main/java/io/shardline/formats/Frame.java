package io.shardline.formats;

import io.shardline.primitives.Bytes;
import io.shardline.primitives.Slice;

/**
 * The place of one unparsed record in a buffer, without its line break.
 *
 * @param line the line of the input on which it starts, from 1; or the offset of its message
 */
public record Frame(int start, int end, long line, Kind kind) {
  /** The most bytes that a record may have. */
  public static final int MAX_BYTES = 10 << 20;

  /** How much of a longer record a frame holds. */
  public static final int KEPT_OF_TOO_LONG = 4096;

  /** What a frame holds, and how it ends. */
  public enum Kind {
    LINE_BREAK,
    /** The input ended first, perhaps because it is still being written. */
    END_OF_INPUT,
    /** The input ended between quotes. */
    OPEN_QUOTE,
    /** A quoted field is malformed, so the frame is cut back to its first line. */
    STRAY_QUOTE,
    /** The frame holds only the first part of a record that is over the limit. */
    TOO_LONG,
    /** The frame holds the beginning of a long {@link Envelope} that was not all records. */
    PART_OF_A_REQUEST,
    /** The frame holds what came before the place at which a compressed file is cut. */
    CUT,
    /** The frame holds no text, but a record that {@link TypedRecordCodec} has encoded. */
    TYPED,
    /** The frame holds a request in OTLP/JSON that {@link OtlpSurvey} has passed, of any length. */
    OTLP_JSON,
    /** The same, of spans in protobuf. */
    OTLP_TRACES,
    /** The same, of logs in protobuf. */
    OTLP_LOGS,
    /** The frame holds a log group of SLS that {@link LogGroupReader} has passed, of any length. */
    SLS_LOGS,
    /** The same, of a list of TLS's log groups. */
    TLS_LOGS
  }

  /** A message is one record, whatever line breaks it has. */
  public static Frame ofMessage(byte[] message, long offset) {
    return ofRecord(Framer.afterByteOrderMark(message, 0, message.length), message.length, offset);
  }

  /** A whole record, or its first part if it is over the limit. */
  static Frame ofRecord(int start, int end, long line) {
    return end - start > MAX_BYTES
        ? tooLong(start, line)
        : new Frame(start, end, line, Kind.LINE_BREAK);
  }

  static Frame tooLong(int start, long line) {
    return new Frame(start, start + KEPT_OF_TOO_LONG, line, Kind.TOO_LONG);
  }

  /** Appends what the message's frame holds, and returns the kind of that frame. */
  public static Kind addMessage(byte[] message, Bytes out) {
    Frame frame = ofMessage(message, 0);
    out.add(frame.textIn(message));
    return frame.kind();
  }

  public Slice textIn(byte[] buffer) {
    return new Slice(buffer, start, end - start);
  }

  public boolean isUnterminated() {
    return kind == Kind.END_OF_INPUT || kind == Kind.OPEN_QUOTE || kind == Kind.CUT;
  }
}
