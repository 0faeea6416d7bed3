package io.shardline.formats;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.shardline.primitives.Slice;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;

/**
 * How a run gets from the bytes of its input to records.
 *
 * @param inOneCommit whether the run is one commit. Only such a run may take a part of something
 *     that an input offset cannot point into, such as a compressed file that is cut.
 */
public record Decoding(FormatRules rules, String charset, boolean inOneCommit)
    implements Serializable {
  public static final Decoding DEFAULTS = new Decoding(FormatRules.DETECTED, UTF_8.name(), true);

  /**
   * The text as UTF-8.
   *
   * @param growing whether its end may be the middle of a character that is still being written
   */
  public InputStream asUtf8(InputStream in, boolean growing) {
    return isUtf8() ? in : new Transcoder(in, Charset.forName(charset), growing);
  }

  /** A message in protobuf is no text, and stays as it is. */
  public byte[] asUtf8(byte[] message) {
    try {
      return isUtf8() || OtlpProtobuf.begins(Slice.of(message))
          ? message
          : asUtf8(new ByteArrayInputStream(message), false).readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** How many bytes the character NUL has in the file's character set. */
  public int bytesOfNul() {
    Charset set = Charset.forName(charset);
    // The difference leaves out a byte order mark.
    return set.canEncode() ? "\0\0".getBytes(set).length - "\0".getBytes(set).length : 1;
  }

  /** For frames that each hold one whole record, with LF between its lines. */
  public Dialect ofMessages() {
    Format format = rules.format();
    return Dialect.of(format != null && format.isLog() ? format : Format.JSONL, rules);
  }

  private boolean isUtf8() {
    return charset.equals(UTF_8.name());
  }
}
