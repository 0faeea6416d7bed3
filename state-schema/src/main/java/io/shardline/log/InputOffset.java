package io.shardline.log;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How far an input has been ingested. It is committed atomically with the rows.
 *
 * @param input the input's identity, which for a file comes from its content
 * @param position the next byte of a file, Kafka offset, or commit of a replayed store
 * @param checksum of a file's content before that position
 */
public record InputOffset(String input, long position, long checksum) {
  /** How the name of a replay's offset begins. */
  public static final String REPLAY = "replay:";

  /** No file is this long, so 1.0.0, which has no tombstones, never matches a file to one. */
  private static final long REMOVED = Long.MAX_VALUE;

  private static final Pattern OF_A_FILE = Pattern.compile("(?:file|trail):([^:]*):.*");

  /** Marks the input's offset as deleted, which hides its entries in older journals. */
  public static InputOffset tombstone(String input) {
    return new InputOffset(input, REMOVED, 0);
  }

  /**
   * Release 1.0.0 would read a replay's tombstone as a commit number, so that becomes position 0.
   */
  InputOffset forEveryRelease() {
    return isTombstone() && input.startsWith(REPLAY) ? new InputOffset(input, 0, 0) : this;
  }

  public boolean isTombstone() {
    return position == REMOVED;
  }

  /**
   * What all offsets of one input have in common. A file has one for each time that it was taken
   * anew, and they share the hash of its first record.
   */
  public String origin() {
    Matcher name = OF_A_FILE.matcher(input);
    return name.matches() ? name.group(1) : input;
  }
}
