package io.shardline.ingest;

import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;

/** Hears what a run has to say while it goes on, and tells it when to stop. */
public interface IngestListener {
  /** A sentence for the user. */
  void note(String sentence);

  /** Progress costs Flink frequent reports, so it is only made for a listener that shows it. */
  default boolean wantsProgress() {
    return false;
  }

  default void progress(long bytesRead, OptionalLong bytesTotal, long rows) {}

  /**
   * Is asked once, when the run becomes able to stop in good order. When the answer completes, a
   * streaming run commits what it has read and ends, and a bounded one is interrupted.
   */
  default CompletableFuture<?> stopRequest() {
    return new CompletableFuture<>();
  }
}
