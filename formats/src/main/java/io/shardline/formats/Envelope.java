package io.shardline.formats;

import io.shardline.records.RawRecord;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A JSON object that stands for the records in it. What they share may be written after them, so it
 * is read twice, by one parser that is ahead of the other. Neither holds more than a record.
 */
public interface Envelope {
  /** One record, with what the envelope adds to it. */
  interface Entry {
    /**
     * Fills the record as the JSON parser would from {@link #toJson}. Returns false instead if that
     * parser, which holds the limits on input, has to do it.
     */
    default boolean fill(RawRecord record) throws IOException {
      return false;
    }

    byte[] toJson() throws IOException;
  }

  /** Null after the last, or where the envelope breaks off. */
  @Nullable Entry next() throws IOException;

  /** The next record, in the fixed form that is hashed to recognise a file on a later run. */
  default @Nullable Entry nextToIdentify() throws IOException {
    return next();
  }

  /** The bytes of the envelope up to the end of the last record returned. */
  long bytesRead();

  /** Why the records so far are not all that it holds. */
  Optional<String> problem();
}
