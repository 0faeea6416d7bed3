package io.shardline.ingest;

import io.shardline.definition.Definition;
import io.shardline.flink.Destination;
import io.shardline.flink.LoadCommit;
import io.shardline.log.Snapshot;
import io.shardline.pipeline.RunCounter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Warns the user of what a run's accumulators show, such as misfits and rejects. While a streaming
 * run goes on, a new kind is reported at once, and a count that has only grown at most once a
 * minute.
 */
final class RunWarnings {
  private static final Duration BETWEEN_REMINDERS = Duration.ofMinutes(1);

  private final Destination destination;
  private final IngestListener listener;
  private Map<String, Long> toldCounts = Map.of();
  private List<String> toldNotes = List.of();
  private Duration toldAt = Duration.ZERO;

  RunWarnings(Destination destination, IngestListener listener) {
    this.destination = destination;
    this.listener = listener;
  }

  /** Reports on a run that has been going for this long. */
  void soFar(Map<String, Object> accumulators, Duration age) {
    Map<String, Long> counts = RunCounter.warningCountsIn(accumulators);
    boolean due =
        !toldCounts.keySet().containsAll(counts.keySet())
            || (!counts.equals(toldCounts) && age.minus(toldAt).compareTo(BETWEEN_REMINDERS) >= 0);
    if (!due || !destination.streaming()) {
      return;
    }
    List<String> notes = new ArrayList<>(misfits("So far, __extra__ has taken", accumulators));
    long rejects = RunCounter.REJECTS.in(accumulators);
    if (rejects > 0) {
      notes.add(
          String.format(
              Locale.ROOT,
              "Rejected %,d %s so far; 'shardline rejects' shows the text and the reason.",
              rejects,
              rejects == 1 ? "record" : "records"));
    }
    notes.stream().filter(note -> !toldNotes.contains(note)).forEach(listener::note);
    toldCounts = counts;
    toldNotes = notes;
    toldAt = age;
  }

  /** The rejects are left to the caller, who has their count in the result. */
  void atEnd(Map<String, Object> accumulators) {
    long unmatched = RunCounter.UNMATCHED_ROWS.in(accumulators);
    if (unmatched > 0) {
      listener.note(
          unmatched + " of the records did not match --pattern, and got only the field message.");
    }
    misfits("__extra__ took", accumulators).forEach(listener::note);
    if (!destination.streaming()
        && RunCounter.ROWS.in(accumulators) + RunCounter.REJECTS.in(accumulators) > 0
        && LoadCommit.numberIn(accumulators) == null) {
      listener.note(
          "The run is committed, but the number of the commit could not be read; 'shardline history"
              + " --loads' shows it.");
    }
  }

  private List<String> misfits(String opening, Map<String, Object> accumulators) {
    return RunCounter.MISFITS.in(accumulators) == 0
        ? List.of()
        : RunCounter.misfitsIn(accumulators).notes(opening, destination.location(), definition());
  }

  /** The latest, because a column may have been added or widened since the run began. */
  private Definition definition() {
    Definition submitted = destination.writeContext().definition();
    try {
      return destination.store().find().map(Snapshot::definition).orElse(submitted);
    } catch (RuntimeException e) {
      // A note is no reason to fail a run.
      return submitted;
    }
  }
}
