package io.shardline.served;

import static java.util.Objects.requireNonNullElse;

import io.shardline.deadline.Deadline;
import io.shardline.http.HttpFailure;
import io.shardline.http.Reply;
import io.shardline.http.Request;
import io.shardline.option.Option;
import io.shardline.option.OptionType;
import io.shardline.option.OptionValues;
import io.shardline.primitives.Durations;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.function.Function;

/**
 * Bounds how many queries run at once, and for how long, and cancels one on request. One too many
 * is refused, not queued.
 */
public final class RunningQueries {
  private static final int MOST_AT_ONCE = 32;

  public static final Duration USUAL = Duration.ofMinutes(1);
  public static final Duration LONGEST = Duration.ofMinutes(5);

  private static final Option<Duration> TIMEOUT =
      Option.of("timeout", "D", OptionType.DURATION, "How long the query may take.");
  private static final Option<String> ID =
      Option.of(
          "id",
          "ID",
          OptionType.TEXT,
          "A name of the caller's choice, by which it can cancel the query.");
  public static final List<Option<?>> OPTIONS = List.of(TIMEOUT, ID);

  private final Semaphore running = new Semaphore(MOST_AT_ONCE);
  private final Map<String, Deadline> byId = new ConcurrentHashMap<>();

  /** The query is also cancelled if its client goes. */
  public Reply admit(Request request, Duration usualTimeout, Function<Deadline, Reply> query) {
    return admit(
        request.options(OPTIONS),
        usualTimeout,
        deadline -> {
          request.whenClientGoes(deadline::cancel);
          return query.apply(deadline);
        });
  }

  Reply admit(OptionValues options, Duration usualTimeout, Function<Deadline, Reply> query) {
    Duration timeout = requireNonNullElse(options.given(TIMEOUT), usualTimeout);
    if (timeout.compareTo(LONGEST) > 0) {
      throw HttpFailure.invalid("The timeout is at most " + Durations.format(LONGEST) + ".");
    }
    if (!running.tryAcquire()) {
      throw HttpFailure.busy(MOST_AT_ONCE + " queries are running, which is the limit; try again.");
    }
    Deadline deadline = Deadline.after(timeout);
    String id = options.given(ID);
    try {
      if (id != null && byId.putIfAbsent(id, deadline) != null) {
        throw HttpFailure.invalid("A query with the id '" + id + "' is running already.");
      }
      return query.apply(deadline);
    } finally {
      if (id != null) {
        byId.remove(id, deadline);
      }
      running.release();
    }
  }

  public Reply cancel(String id) {
    Deadline deadline = byId.get(id);
    if (deadline == null) {
      throw HttpFailure.notFound("QueryNotExist", "No query with the id '" + id + "' is running.");
    }
    deadline.cancel();
    return Reply.DONE;
  }
}
