package io.shardline.ingest;

/** Hears what a run has to say while it goes on. */
public interface IngestListener {
  /** A sentence for the user. */
  void note(String sentence);

  default void progress(long bytesRead, long bytesTotal, long rows) {}
}
