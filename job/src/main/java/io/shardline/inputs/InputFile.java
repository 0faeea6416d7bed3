package io.shardline.inputs;

import com.github.luben.zstd.ZstdInputStream;
import io.shardline.failure.ConflictException;
import io.shardline.formats.Dialect;
import io.shardline.formats.Dialects;
import io.shardline.formats.Format;
import io.shardline.storage.IoFailures;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/**
 * A file to ingest.
 *
 * @param source its name in rows, rejects and messages
 * @param alwaysNew true for a copy of a pipe, whose content cannot have been taken before
 */
public record InputFile(Path path, String source, boolean alwaysNew) {
  private static final int BUFFER_BYTES = 1 << 16;
  private static final byte[] GZIP = {0x1f, (byte) 0x8b};
  private static final byte[] ZSTD = {0x28, (byte) 0xb5, 0x2f, (byte) 0xfd};

  public long size() {
    try {
      return Files.size(path);
    } catch (IOException e) {
      throw failure(e);
    }
  }

  Dialect dialect(@Nullable Format format) {
    try (InputStream in = content()) {
      return Dialects.detect(source, in.readNBytes(Dialects.HEAD_BYTES), format);
    } catch (IOException e) {
      throw failure(e);
    }
  }

  InputStream content() throws IOException {
    return content(FileChannel.open(path));
  }

  /** The content, decompressed if its first bytes say so. Closing it closes the channel. */
  static InputStream content(FileChannel channel) throws IOException {
    try {
      byte[] magic = magicOf(channel);
      InputStream stored = Channels.newInputStream(channel);
      if (isGzip(magic)) {
        return new GZIPInputStream(stored, BUFFER_BYTES);
      }
      return Arrays.equals(magic, ZSTD) ? new ZstdInputStream(stored) : stored;
    } catch (IOException e) {
      channel.close();
      throw e;
    }
  }

  /** A compressed file cannot be read while it grows. */
  boolean isCompressed() {
    try (FileChannel channel = FileChannel.open(path)) {
      byte[] magic = magicOf(channel);
      return isGzip(magic) || Arrays.equals(magic, ZSTD);
    } catch (IOException e) {
      throw failure(e);
    }
  }

  ConflictException replaced() {
    return new ConflictException(
        source + " was replaced while the run started; nothing was committed, so run it again.");
  }

  UncheckedIOException failure(IOException cause) {
    return IoFailures.of("read", source, cause);
  }

  private static byte[] magicOf(FileChannel channel) throws IOException {
    ByteBuffer start = ByteBuffer.allocate(ZSTD.length);
    channel.read(start, 0);
    return start.array();
  }

  private static boolean isGzip(byte[] magic) {
    return Arrays.equals(magic, 0, GZIP.length, GZIP, 0, GZIP.length);
  }
}
