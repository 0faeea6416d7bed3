package io.shardline.ingest;

/** Hears what a run has to say while it goes on. */
public interface IngestListener {
  /** A sentence for the user. */
  void note(String sentence);

  /** Progress costs Flink frequent reports, so it is only made for a listener that shows it. */
  default boolean wantsProgress() {
    return false;
  }

  default void progress(long bytesRead, long bytesTotal, long rows) {}
}
