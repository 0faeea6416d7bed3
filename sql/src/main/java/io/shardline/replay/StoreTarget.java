package io.shardline.replay;

import io.shardline.commit.OffsetUpdate;
import io.shardline.commit.WriteContext;
import io.shardline.deadline.Deadline;
import io.shardline.definition.Definition;
import io.shardline.failure.RefusedException;
import io.shardline.find.Hints;
import io.shardline.flink.Destination;
import io.shardline.ingest.IngestListener;
import io.shardline.ingest.JobHost;
import io.shardline.inputs.Piece;
import io.shardline.log.InputOffset;
import io.shardline.log.Snapshot;
import io.shardline.option.Caller;
import io.shardline.pipeline.Parsing;
import io.shardline.pipeline.Pipeline;
import io.shardline.primitives.Durations;
import io.shardline.records.RowRules;
import io.shardline.request.PolicyRequest;
import io.shardline.request.StoreOptions;
import io.shardline.request.StoreRequest;
import io.shardline.scan.QueryRunner;
import io.shardline.schema.Schema;
import io.shardline.store.Store;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;

/** Another store. One commit adds all rows, and an input offset for the source's last commit. */
final class StoreTarget implements Target {
  private final Destination destination;
  private final OffsetUpdate update;
  private final long firstCommit;

  StoreTarget(ReplayRequest request, Store source, Snapshot snapshot, IngestListener listener) {
    Store store = Store.at(request.target());
    Optional<Snapshot> existing = store.findOrVacant();
    Definition from = snapshot.definition();
    if (existing.isPresent() && existing.get().definition().storeId().equals(from.storeId())) {
      throw new RefusedException(
          "The target is the source, or a copy of it, so every row would be there twice; name"
              + " another store.");
    }
    if (request.choice().endsAtAnAge()) {
      throw new RefusedException(
          "The same replay again takes only later commits, so an age in --until would leave rows"
              + " out for good; give a time.");
    }
    StoreRequest settings =
        existing.isEmpty()
            ? forNewStore(request.settings(), source, snapshot, listener)
            : request.settings();
    WriteContext writeContext =
        settings.writeContext(
            existing.map(Snapshot::definition),
            Store.newStoreId(),
            Schema.INITIAL.lacking(from.schema().columns()));
    if (existing.isEmpty()) {
      warnAboutNewStore(writeContext.definition(), from, listener);
    }
    this.destination =
        new Destination(
            store.location(),
            writeContext,
            store.newWriterId(),
            false,
            false,
            List.of(source.location()));

    String input = request.choice().inputOffsetOf(from);
    Optional<Long> taken =
        existing
            .map(store::inputOffsetsOf)
            .flatMap(inputOffsets -> inputOffsets.apply(input))
            .map(InputOffset::position);
    this.update =
        new OffsetUpdate(
            taken.orElse(OffsetUpdate.ABSENT), new InputOffset(input, snapshot.commit() + 1, 0));
    this.firstCommit = request.again() ? 0 : taken.orElse(0L);
  }

  @Override
  public void write(SingleOutputStreamOperator<Piece> chunks) {
    new Pipeline(destination, new Parsing(RowRules.DEFAULTS, false), JobHost.UID_PREFIX)
        .write(chunks, List.of(update), true);
  }

  @Override
  public long firstCommit() {
    return firstCommit;
  }

  @Override
  public Destination destination() {
    return destination;
  }

  /** A new store has the source's key, unless it is given another. */
  private static StoreRequest forNewStore(
      StoreRequest asked, Store source, Snapshot snapshot, IngestListener listener) {
    List<String> sourceKey = snapshot.definition().policy().keys();
    if (asked.policy().keys().isEmpty() && !sourceKey.isEmpty()) {
      listener.note(
          "The new store is keyed like its source, by " + String.join(",", sourceKey) + ".");
      return new StoreRequest(
          asked.shards(),
          new PolicyRequest(sourceKey, asked.policy().groups()),
          asked.columns(),
          asked.settings());
    }
    List<String> unknown =
        new QueryRunner(source)
            .run(
                snapshot,
                Deadline.none(),
                run -> new Hints(run).unknownFields(asked.policy().keys().stream()));
    if (!unknown.isEmpty()) {
      throw new RefusedException(unknown.get(0));
    }
    return asked;
  }

  private static void warnAboutNewStore(
      Definition created, Definition source, IngestListener listener) {
    StoreOptions.warnings(created, Caller.COMMAND_LINE).forEach(listener::note);
    Duration timeToLive = source.settings().timeToLive();
    if (timeToLive != null && created.settings().timeToLive() == null) {
      listener.note(
          "The source keeps its rows for "
              + Durations.format(timeToLive)
              + ", and the new store has no time to live, so it keeps them for ever; 'shardline"
              + " alter' with --ttl gives it one.");
    }
  }
}
