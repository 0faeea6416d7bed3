package io.shardline.inputs;

import com.github.luben.zstd.ZstdIOException;
import com.github.luben.zstd.ZstdInputStream;
import io.shardline.formats.Decoding;
import io.shardline.row.Bytes;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.util.Arrays;

/**
 * A file's content: decompressed if its first bytes say so, and as UTF-8. Closing it closes the
 * channel.
 */
final class Content extends FilterInputStream {

  private static final byte[] GZIP = {0x1f, (byte) 0x8b};
  private static final byte[] ZSTD = {0x28, (byte) 0xb5, 0x2f, (byte) 0xfd};

  private static final int ZSTD_SKIPPABLE = 0x184D2A50;

  private boolean cut;

  Content(FileChannel channel, Decoding decoding, boolean growing) throws IOException {
    super(InputStream.nullInputStream());
    try {
      byte[] magic = magicOf(channel);
      InputStream plain =
          isGzip(magic)
              ? new GzipMembers(channel)
              : isZstd(magic)
                  ? new ZstdInputStream(Channels.newInputStream(channel))
                  : Channels.newInputStream(channel);
      in = decoding.asUtf8(decoding.inOneCommit() ? new UpToACut(plain) : plain, growing);
    } catch (IOException e) {
      cut = e instanceof EOFException && decoding.inOneCommit();
      in = cut ? Channels.newInputStream(channel.position(channel.size())) : in;
      if (!cut) {
        channel.close();
        throw e;
      }
    }
  }

  static boolean isCompressed(FileChannel channel) throws IOException {
    byte[] magic = magicOf(channel);
    return isGzip(magic) || isZstd(magic);
  }

  /** Whether it has ended because the file stops in the middle of its compressed data. */
  boolean isCut() {
    return cut;
  }

  private static byte[] magicOf(FileChannel channel) throws IOException {
    ByteBuffer start = ByteBuffer.allocate(ZSTD.length);
    channel.read(start, 0);
    return start.array();
  }

  /** A file may begin with a frame that is to be skipped, whose magic has any lowest digit. */
  private static boolean isZstd(byte[] magic) {
    return Arrays.equals(magic, ZSTD) || (Bytes.intAt(magic, 0) & ~0xF) == ZSTD_SKIPPABLE;
  }

  private static boolean isGzip(byte[] magic) {
    return Arrays.equals(magic, 0, GZIP.length, GZIP, 0, GZIP.length);
  }

  private final class UpToACut extends FilterInputStream {
    UpToACut(InputStream in) {
      super(in);
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
      try {
        return cut ? -1 : in.read(target, offset, length);
      } catch (EOFException | ZstdIOException e) {
        // Corrupted data fails the run, because what came before it may be wrong too.
        cut = e instanceof EOFException || "Truncated source".equals(e.getMessage());
        if (!cut) {
          throw e;
        }
        return -1;
      }
    }
  }
}
