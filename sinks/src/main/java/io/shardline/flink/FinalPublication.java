package io.shardline.flink;

import io.shardline.maintenance.Publisher;
import io.shardline.store.Store;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Publishes a run's last commit, which no round of upkeep follows. */
final class FinalPublication {
  private static final Logger LOG = LoggerFactory.getLogger(FinalPublication.class);

  private FinalPublication() {}

  /** Never fails, because a run that has committed must not be reported as failed. */
  static void attempt(Store store) {
    try {
      new Publisher(store).publishIfAutomatic();
    } catch (RuntimeException e) {
      LOG.warn("The rows are committed, but {} could not be published", store.location(), e);
    }
  }
}
