package io.shardline.http;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdException;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.zip.InflaterInputStream;
import java.util.zip.ZipException;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;

/** How an upload is compressed. */
enum ContentCoding {
  IDENTITY,
  GZIP,
  DEFLATE,
  ZSTD;

  static final String ACCEPTED = "gzip,deflate,zstd";

  private static final int PART_BYTES = 1 << 16;

  /** A window of 32 MiB, in native memory, spans any body. */
  private static final int ZSTD_WINDOW_LOG = 25;

  static ContentCoding named(String name) {
    return switch (name.toLowerCase(Locale.ROOT)) {
      case "", "identity" -> IDENTITY;
      case "gzip", "x-gzip" -> GZIP;
      case "deflate" -> DEFLATE;
      case "zstd" -> ZSTD;
      default ->
          throw HttpFailure.unsupported(
                  "A body is compressed with gzip, deflate or zstd, or not at all; not with '"
                      + name
                      + "'.")
              .withHeader("Accept-Encoding", ACCEPTED);
    };
  }

  /** The decompressed bytes in parts, so that no array has to grow. The claim pays for them. */
  List<byte[]> decode(byte[] sent, int offset, ByteBudget.Claim memory) {
    List<byte[]> parts = new ArrayList<>();
    long size = 0;
    try (InputStream in = open(sent, offset)) {
      while (true) {
        byte[] part = new byte[PART_BYTES];
        int length = in.readNBytes(part, 0, PART_BYTES);
        size += length;
        if (size > Upload.MOST_BYTES) {
          throw HttpFailure.tooLarge(Upload.MOST_BYTES);
        }
        memory.take(length);
        if (length < PART_BYTES) {
          parts.add(Arrays.copyOf(part, length));
          return parts;
        }
        parts.add(part);
      }
    } catch (IOException e) {
      throw HttpFailure.invalid(
          "The body is cut short, or is not valid " + name().toLowerCase(Locale.ROOT) + ".");
    }
  }

  private InputStream open(byte[] bytes, int offset) throws IOException {
    InputStream sent = new ByteArrayInputStream(bytes, offset, bytes.length - offset);
    return switch (this) {
      case IDENTITY -> sent;
      // The JDK's stream takes a damaged later member for the end.
      case GZIP -> new GzipCompressorInputStream(sent, true);
      case DEFLATE -> new WholeDeflateStream(sent);
      case ZSTD -> {
        checkZstdFrames(bytes, offset);
        yield new ZstdInputStreamNoFinalizer(sent).setLongMax(ZSTD_WINDOW_LOG);
      }
    };
  }

  /** The stream ends in silence if a later frame is cut short. */
  private static void checkZstdFrames(byte[] bytes, int offset) throws IOException {
    try {
      for (int at = offset; at < bytes.length; ) {
        at += (int) Zstd.findFrameCompressedSize(bytes, at);
      }
    } catch (ZstdException e) {
      throw new IOException(e);
    }
  }

  /** The JDK's stream ends in silence if it lacks a dictionary, or if more bytes follow. */
  private static final class WholeDeflateStream extends InflaterInputStream {
    WholeDeflateStream(InputStream sent) {
      super(sent);
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
      int read = super.read(target, offset, length);
      if (read < 0 && (!inf.finished() || inf.getRemaining() + in.available() > 0)) {
        throw new ZipException();
      }
      return read;
    }
  }
}
