package io.shardline.inputs;

import io.shardline.failure.ConflictException;
import io.shardline.formats.Decoding;
import io.shardline.formats.Dialect;
import io.shardline.formats.Dialects;
import io.shardline.storage.IoFailures;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A file to ingest.
 *
 * @param source its name in rows, rejects and messages
 * @param alwaysNew true for a copy of a pipe, whose content cannot have been taken before
 */
public record InputFile(Path path, String source, boolean alwaysNew, Decoding decoding) {
  public InputFile(Path path, String source, boolean alwaysNew) {
    this(path, source, alwaysNew, Decoding.DEFAULTS);
  }

  InputFile with(Decoding other) {
    return new InputFile(path, source, alwaysNew, other);
  }

  public long size() {
    try {
      return Files.size(path);
    } catch (IOException e) {
      throw failure(e);
    }
  }

  Dialect dialect() {
    try (InputStream in = content()) {
      return Dialects.detect(source, in.readNBytes(Dialects.HEAD_BYTES), decoding.format());
    } catch (IOException e) {
      throw failure(e);
    }
  }

  InputStream content() throws IOException {
    return new Content(FileChannel.open(path), decoding, false);
  }

  /** A compressed file cannot be read while it grows. */
  boolean isCompressed() {
    try (FileChannel channel = FileChannel.open(path)) {
      return Content.isCompressed(channel);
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
}
