package io.shardline.inputs;

import io.shardline.formats.Dialect;
import io.shardline.metadata.Mark;
import java.util.Optional;

/**
 * A file whose format and first record have been read.
 *
 * @param head the hash of that record, which the file keeps as it grows
 * @param growing whether its end may be the middle of a line that is still being written
 */
record KnownFile(InputFile file, Dialect dialect, String head, boolean growing) {
  /** Nothing if the file has no whole record. */
  static Optional<KnownFile> of(InputFile file, Dialect dialect, boolean growing) {
    try (ChunkReader reader =
        new ChunkReader(file, dialect, FileMarks.start(FileMarks.ALWAYS_NEW), growing)) {
      for (Chunk chunk = reader.next(); chunk != null; chunk = reader.next()) {
        if (!chunk.frames().isEmpty()) {
          return Optional.of(new KnownFile(file, dialect, FileMarks.headOf(chunk), growing));
        }
      }
      return Optional.empty();
    }
  }

  ChunkReader open(Mark from) {
    return new ChunkReader(file, dialect, from, growing);
  }

  Optional<String> titleNote() {
    return dialect.headerLine() > 1
        ? Optional.of(
            "Taking line "
                + dialect.headerLine()
                + " of "
                + file.source()
                + " as its header; the lines above it count as a title and are not stored.")
        : Optional.empty();
  }

  String divergenceNote() {
    return file.source()
        + " begins like a file that was taken before but then differs, so all of it is taken;"
        + " rows that they share will be there twice.";
  }
}
