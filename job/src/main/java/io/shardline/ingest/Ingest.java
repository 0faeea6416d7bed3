package io.shardline.ingest;

import io.shardline.flink.Destination;
import io.shardline.inputs.InputFinder;
import io.shardline.inputs.InputPlan;
import io.shardline.metadata.Append;
import io.shardline.metadata.Delivery;
import io.shardline.metadata.Journal;
import io.shardline.metadata.Snapshot;
import io.shardline.metadata.WriterStamp;
import io.shardline.pipeline.Tally;
import io.shardline.row.Sample;
import io.shardline.store.Store;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import org.apache.flink.configuration.Configuration;

/**
 * Runs a bounded ingest. It is one commit: a run that fails, or is interrupted, leaves the store as
 * it was.
 */
public final class Ingest {
  private Ingest() {}

  public static IngestResult run(
      IngestRequest request, InputStream standardInput, IngestListener listener)
      throws InterruptedException {
    Store store = Store.at(request.store());
    Optional<Snapshot> snapshot = store.find();
    if (snapshot.isEmpty()) {
      store.checkVacant();
    }
    Preflight preflight = new Preflight(request, snapshot.map(Snapshot::definition));
    Configuration configuration =
        IngestJob.configuration(request.flink(), listener.wantsProgress());

    try (InputFinder finder = new InputFinder(standardInput, Path.of(store.location()))) {
      Journal journal = snapshot.map(store::journal).orElse(Journal.EMPTY);
      InputPlan plan =
          new InputPlan(
              finder.find(request.inputs()),
              request.format(),
              journal.marks().values(),
              request.again());
      Sample sample = new Sample(request.rules().time());
      plan.sampleInto(sample);
      Destination destination =
          new Destination(
              store.location(),
              preflight.basis(sample, listener),
              WriterStamp.first(UUID.randomUUID().toString()));
      plan.notes().forEach(listener::note);

      Map<String, Object> tallies = Map.of();
      if (plan.positions().isEmpty()) {
        store.append(
            new Append(
                destination.basis(), destination.writer(), List.of(), Delivery.merge(List.of())));
      } else {
        tallies =
            await(
                IngestJob.submit(configuration, request, plan, destination),
                plan.sizes().getSum(),
                destination,
                listener);
      }
      return new IngestResult(
          Tally.ROWS.in(tallies),
          Tally.REJECTS.in(tallies),
          Tally.UNTIMED_ROWS.in(tallies),
          plan.skipped());
    }
  }

  private static Map<String, Object> await(
      IngestJob job, long bytes, Destination destination, IngestListener listener)
      throws InterruptedException {

    StopSignal signal = new StopSignal();
    try {
      if (listener.wantsProgress()) {
        job.watch(
            tallies -> listener.progress(Tally.BYTES.in(tallies), bytes, Tally.ROWS.in(tallies)));
      }
      return job.await();
    } catch (InterruptedException e) {
      job.cancel();
      boolean discarded = discardFiles(job, destination, e);
      listener.note(
          discarded
              ? "Stopped; nothing was committed."
              : "Stopped; the same command again takes whatever was not committed.");
      throw e;
    } catch (ExecutionException e) {
      RuntimeException failure = JobFailures.of(e);
      discardFiles(job, destination, failure);
      throw failure;
    } finally {
      signal.close();
    }
  }

  /** Files that stay behind do no harm, because no commit names them. */
  private static boolean discardFiles(IngestJob job, Destination destination, Exception failure) {
    try {
      return job.hasSurelyEnded() && Store.at(destination.location()).discard(destination.writer());
    } catch (UncheckedIOException e) {
      failure.addSuppressed(e);
      return false;
    }
  }
}
