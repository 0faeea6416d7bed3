package io.shardline.inputs;

import io.shardline.formats.Dialect;
import io.shardline.formats.Format;
import io.shardline.log.InputOffset;
import java.util.Optional;

/**
 * A file whose format and first record have been read.
 *
 * @param head the hash of that record, which stays the same as the file grows
 * @param growing whether its end may be the middle of a line that is still being written
 */
record IdentifiedFile(InputFile file, Dialect dialect, String head, boolean growing) {
  /** Identifies a file whose hole has been measured. Empty if it has no complete record. */
  static Optional<IdentifiedFile> of(InputFile file, boolean growing) {
    Dialect dialect = file.dialect();
    try (ChunkReader reader =
        new ChunkReader(file, dialect, FileOffsets.NO_OFFSET, growing).identifying()) {
      for (Chunk chunk = reader.next(); chunk != null; chunk = reader.next()) {
        if (!chunk.frames().isEmpty()) {
          if (growing && !file.measured().hole().equals(file.hole())) {
            // The hole has grown since it was measured, and its rest would be read as content.
            throw file.replaced();
          }
          return Optional.of(new IdentifiedFile(file, dialect, FileOffsets.headOf(chunk), growing));
        }
      }
      return Optional.empty();
    }
  }

  /** Counts a long hole as content if 1.0.0 ingested the file that way; otherwise returns this. */
  IdentifiedFile asIn(FileOffsets offsets) {
    if (file.hole().isContent() || !offsets.knows(FileOffsets.HEAD_OF_A_LONG_HOLE)) {
      return this;
    }
    IdentifiedFile withHole =
        new IdentifiedFile(
            file.with(file.hole().asContent()), dialect, FileOffsets.HEAD_OF_A_LONG_HOLE, growing);
    return IngestedPrefix.of(withHole, offsets).offset().position() > file.hole().length()
        ? withHole
        : this;
  }

  ChunkReader open(InputOffset from) {
    return new ChunkReader(file, dialect, from, growing);
  }

  Optional<String> titleNote() {
    return titleNote(dialect, file.source());
  }

  static Optional<String> titleNote(Dialect dialect, String source) {
    return dialect.layout() == Format.CSV && dialect.headerLine() > 1
        ? Optional.of(
            "Taking line "
                + dialect.headerLine()
                + " of "
                + source
                + " as its header; the lines above it count as a title and are not stored.")
        : Optional.empty();
  }

  String changedHeaderNote() {
    return file.source()
        + " now begins with another row, which is taken as its header; a CSV file needs its header"
        + " again after each truncation.";
  }

  String divergenceNote() {
    return file.source()
        + " begins like a file that was taken before but then differs, so all of it is taken;"
        + " rows that they share will be there twice.";
  }

  String copyNote() {
    return file.source() + " has only the beginning of a file that was taken, and is skipped.";
  }

  String presumedCopyNote(Prefix matched) {
    return file.source()
        + " is skipped as an earlier copy of a followed file that has gone. Its first "
        + matched.length()
        + " bytes are that file's, and the rest cannot be compared; if it is no copy, a run over it"
        + " with --again takes all of it.";
  }

  String possibleCopyNote(long from) {
    return file.source()
        + " begins like a longer file that was taken before, and is taken "
        + (from == 0 ? "whole" : "from byte " + from + " on")
        + "; rows that they share"
        + (from == 0 ? "" : " after that byte")
        + " will be there twice.";
  }
}
