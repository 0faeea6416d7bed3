package io.shardline.ingest;

import io.shardline.commit.Committable;
import io.shardline.flink.Destination;
import io.shardline.flink.LoadCommit;
import io.shardline.formats.EnvelopeAdvice;
import io.shardline.inputs.Input;
import io.shardline.inputs.InputFinder;
import io.shardline.inputs.Sampling;
import io.shardline.log.Snapshot;
import io.shardline.pipeline.Parsing;
import io.shardline.records.Sample;
import io.shardline.store.Store;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** Everything that is decided before a run's job is submitted. Planning changes nothing. */
record IngestPlan(List<Input> inputs, Destination destination, Parsing parsing) {

  /** Plans the run, and refuses whatever is already known to be wrong, cheapest checks first. */
  static IngestPlan of(IngestRequest request, InputFinder finder, IngestListener listener) {
    Store store = Store.at(request.store());
    Optional<Snapshot> snapshot = store.findOrVacant();
    Preflight preflight = new Preflight(request, snapshot.map(Snapshot::definition));
    List<Input> inputs = request.plan(store.location(), store.inputOffsets(), finder);
    Sample sample = new Sample(request.rules().time());
    EnvelopeAdvice envelopes = new EnvelopeAdvice();
    inputs.forEach(input -> input.sample(Sampling.into(sample).and(envelopes::add)));
    if (sample.timeFields().isEmpty()) {
      envelopes.note().ifPresent(listener::note);
    }
    Destination destination =
        new Destination(
            store.location(),
            preflight.writeContext(sample, listener),
            store.newWriterId(),
            request.isStreaming(),
            request.resumesFromStore(inputs),
            List.copyOf(request.inputs()));
    inputs.forEach(input -> input.notes().forEach(listener::note));
    return new IngestPlan(
        inputs,
        destination,
        new Parsing(request.rules().with(sample), sample.isEmpty() && request.isStreaming(), true));
  }

  boolean needsJob() {
    return inputs.stream().anyMatch(Input::needsReading);
  }

  /** Commits a run that has nothing to read: a new store, new columns or initial offsets. */
  IngestResult commitWithoutJob() {
    Committable offsets = Committable.ofOffsetUpdates(Input.initialOffsetsOf(inputs));
    Optional<Long> commit = LoadCommit.make(destination.store(), destination, offsets);
    return IngestResult.withoutJob(skipped(), destination.streaming() ? null : commit.orElse(null));
  }

  List<String> skipped() {
    return inputs.stream().flatMap(input -> input.skipped().stream()).toList();
  }

  OptionalLong bytes() {
    return inputs.stream().allMatch(input -> input.bytes().isPresent())
        ? OptionalLong.of(inputs.stream().mapToLong(input -> input.bytes().orElseThrow()).sum())
        : OptionalLong.empty();
  }
}
