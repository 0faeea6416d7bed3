package io.shardline.ordered;

import java.io.File;

/**
 * How much is sorted for pulls, and kept.
 *
 * @param smallWindowBytes the size of data files that a pull sorts whole while it waits
 * @param bytesAhead the size of data files whose rows are sorted at once in the background
 * @param keptBytes the size of the temporary files that are kept
 */
record PullLimits(long smallWindowBytes, long bytesAhead, long keptBytes) {
  private static final long SMALL_WINDOW_BYTES = 16L << 20;
  private static final long MOST_KEPT_BYTES = 8L << 30;

  /**
   * A reader keeps two sorted ranges, which take about twice the size of their rows' data files.
   */
  private static final int AHEAD_IN_KEPT = 32;

  /** Takes at most a quarter of the free room of the folder for temporary files. */
  static PullLimits ofThisMachine() {
    long free = new File(System.getProperty("java.io.tmpdir")).getUsableSpace();
    long kept = Math.min(MOST_KEPT_BYTES, free / 4);
    return new PullLimits(
        SMALL_WINDOW_BYTES, Math.max(SMALL_WINDOW_BYTES, kept / AHEAD_IN_KEPT), kept);
  }
}
