package io.shardline.inbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.shardline.storage.Storage;
import io.shardline.store.InboxPaths;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Tells servers that a job reads the inbox, so that they start no second one. Safety does not
 * depend on it: of two jobs that read a segment, only one can commit its offset.
 */
public final class ReaderLease {
  static final Duration RENEWED_AFTER = Duration.ofSeconds(10);
  private static final Duration LASTS = Duration.ofSeconds(45);
  private static final Pattern CONTENT = Pattern.compile("((\\d{1,18})@(.*)) (\\d{1,18})\n");

  /** The content of the lease's file. The name is {@code PID@HOST}. */
  private record Holder(String name, long pid, String host, long renewedMillis) {
    boolean isThisProcess() {
      return name.equals(ThisProcess.NAME);
    }

    /** A server that is started again after a crash need not wait for its own lease to end. */
    boolean mayBeAlive() {
      return !host.equals(ThisProcess.HOST) || ProcessHandle.of(pid).isPresent();
    }
  }

  private final Storage storage;
  private final InstantSource clock;

  public ReaderLease(Storage storage, InstantSource clock) {
    this.storage = storage;
    this.clock = clock;
  }

  /** The process, as {@code PID@HOST}, if another one holds the lease. */
  public Optional<String> otherHolder() {
    return liveHolder().filter(holder -> !holder.isThisProcess()).map(Holder::name);
  }

  /** Whether any process holds it, be that this one. */
  boolean isHeld() {
    return liveHolder().isPresent();
  }

  void renew() {
    storage.replace(
        InboxPaths.READER, (ThisProcess.NAME + " " + clock.millis() + "\n").getBytes(UTF_8));
  }

  void release() {
    if (read().filter(Holder::isThisProcess).isPresent()) {
      storage.delete(InboxPaths.READER);
    }
  }

  private Optional<Holder> liveHolder() {
    return read()
        .filter(holder -> Math.abs(clock.millis() - holder.renewedMillis()) < LASTS.toMillis())
        .filter(Holder::mayBeAlive);
  }

  private Optional<Holder> read() {
    return storage
        .read(InboxPaths.READER)
        .map(content -> CONTENT.matcher(new String(content, UTF_8)))
        .filter(Matcher::matches)
        .map(
            parts ->
                new Holder(
                    parts.group(1),
                    Long.parseLong(parts.group(2)),
                    parts.group(3),
                    Long.parseLong(parts.group(4))));
  }
}
