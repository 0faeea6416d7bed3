package io.shardline.store;

import io.shardline.avro.Codecs;
import io.shardline.failure.DamagedStoreException;
import io.shardline.log.ReadTraffic;
import io.shardline.log.ShardTraffic;
import io.shardline.log.TrafficCounter;
import io.shardline.primitives.Micros;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Counts the pulls that one server answers from a store. Reads make no commit, so it leaves their
 * rates in a file of its own, where other processes find them. Thread-safe.
 */
public final class ReadMeter {
  /** How often {@link #publish} is to be called. */
  public static final Duration PERIOD = Duration.ofSeconds(5);

  private static final long CURRENT_MICROS = 3 * Micros.of(PERIOD);
  private static final Pattern NAME = Pattern.compile(StorePaths.READS + "/[0-9a-f-]{36}\\.avro");
  private static final Logger LOG = LoggerFactory.getLogger(ReadMeter.class);

  private final Store store;
  private final String path = StorePaths.READS + "/" + UUID.randomUUID() + ".avro";
  private final TrafficCounter counter = new TrafficCounter();
  private long periodStart;

  public ReadMeter(Store store) {
    this.store = store;
    this.periodStart = store.localTime();
  }

  /** The pulls of each server that is answering some. */
  public static List<ShardTraffic> currentIn(Store store) {
    return paths(store).flatMap(path -> currentAt(store, path).stream()).toList();
  }

  public synchronized void add(int shard, long bytes) {
    counter.add(shard, 1, bytes);
  }

  /**
   * Publishes the pulls since the last call. If there were none, it deletes its file, and those
   * that killed servers have left. A store that cannot be written shows no reads.
   *
   * @return whether there were any
   */
  public boolean publish() {
    ReadTraffic reads = drain();
    boolean any = !reads.traffic().shards().isEmpty();
    try {
      if (any && store.folder().stillExists()) {
        store.storage().replace(path, Codecs.READ_TRAFFIC.encode(reads));
      } else {
        store
            .storage()
            .delete(
                paths(store)
                    .filter(other -> other.equals(path) || currentAt(store, other).isEmpty())
                    .toList());
        store.storage().deleteStaged(StorePaths.READS);
      }
    } catch (UncheckedIOException e) {
      LOG.debug("The reads of {} are not shown", store.location(), e);
    }
    return any;
  }

  static boolean isOwn(String path) {
    return NAME.matcher(path).matches();
  }

  private synchronized ReadTraffic drain() {
    long start = periodStart;
    periodStart = store.localTime();
    return new ReadTraffic(periodStart, counter.drain(periodStart - start));
  }

  private static Stream<String> paths(Store store) {
    return StorePaths.list(store.storage(), StorePaths.READS).stream().filter(ReadMeter::isOwn);
  }

  private static Optional<ShardTraffic> currentAt(Store store, String path) {
    try {
      return new AvroFiles(store.storage())
          .find(path, Codecs.READ_TRAFFIC)
          .filter(reads -> Math.abs(store.localTime() - reads.time()) < CURRENT_MICROS)
          .map(ReadTraffic::traffic);
    } catch (DamagedStoreException e) {
      // It is only a measurement.
      return Optional.empty();
    }
  }
}
