package io.shardline.inputs;

import static java.util.Objects.requireNonNullElse;

import io.shardline.checkpoint.FollowPosition;
import io.shardline.commit.OffsetUpdate;
import io.shardline.flink.QueueSource;
import io.shardline.formats.Dialect;
import io.shardline.formats.Frame;
import io.shardline.formats.JsonMessageFramer;
import io.shardline.formats.MessageLines;
import io.shardline.inbox.Inbox;
import io.shardline.inbox.InboxDamage;
import io.shardline.inbox.InboxKeeper;
import io.shardline.inbox.InboxReader;
import io.shardline.primitives.Slice;
import io.shardline.received.ReceivedRequest;
import io.shardline.received.Segment;
import io.shardline.storage.Storage;
import io.shardline.store.Store;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.flink.api.connector.source.SourceOutput;

/** Turns segments into chunks. Each is emitted in one call, so no barrier can divide a request. */
final class InboxReading implements QueueSource.Reading<Piece, FollowPosition> {
  // How often an empty inbox is listed. On S3 each listing is charged for.
  private static final Duration LOCAL_PAUSE = Duration.ofMillis(50);

  private static final Duration REMOTE_PAUSE = Duration.ofMillis(500);

  private final Storage storage;
  private final InboxReader reader;
  private final InboxKeeper keeper;
  private final MessageBatch batch;
  private boolean idle;

  InboxReading(Store store, Dialect dialect) {
    this.storage = store.storage();
    this.reader = new InboxReader(new Inbox(store));
    this.keeper = new InboxKeeper(new Inbox(store), InstantSource.system());
    this.batch = new MessageBatch(dialect);
  }

  @Override
  public boolean emitNext(SourceOutput<Piece> output) {
    keeper.runIfDue();
    Optional<InboxReader.Read> next = reader.next();
    next.ifPresent(read -> emit(read, output));
    idle = next.isEmpty() || reader.isCaughtUp();
    return true;
  }

  @Override
  public Duration pause() {
    return !idle ? Duration.ZERO : storage.isRemote() ? REMOTE_PAUSE : LOCAL_PAUSE;
  }

  @Override
  public FollowPosition position() {
    return FollowPosition.NOWHERE;
  }

  @Override
  public void close() {
    keeper.close();
  }

  private void emit(InboxReader.Read read, SourceOutput<Piece> output) {
    OffsetUpdate update = read.offsetUpdate();
    for (InboxDamage damage : InboxDamage.in(read)) {
      damage.setAside(storage);
      output.collect(
          SourceNotice.saying(
              "Requests are lost: "
                  + storage.locate(damage.path())
                  + " "
                  + damage.problem()
                  + ". The job goes on, and 'shardline verify' reports it.",
              update));
    }
    Runnable flush =
        () -> output.collect(batch.drain(Segment.SOURCE, null, update.from(), update.to()));
    List<ReceivedRequest> requests = requireNonNullElse(read.requests(), List.of());
    output.collect(RequestCount.of(update.input(), requests));
    for (ReceivedRequest request : requests) {
      long millis = TimeUnit.MICROSECONDS.toMillis(request.received());
      MessageMetadata metadata = new MessageMetadata(millis, List.of(), request.hashKey());
      frame(
          request,
          millis,
          frame -> {
            if (batch.isFull()) {
              flush.run();
            }
            batch.add(MessageLines.Found.of(request.body().array(), frame, metadata));
          });
    }
    flush.run();
  }

  private static void frame(ReceivedRequest request, long position, Consumer<Frame> out) {
    Slice body = request.body();
    Consumer<Frame.Kind> whole =
        kind -> out.accept(new Frame(body.offset(), body.offset() + body.length(), position, kind));
    switch (request.content()) {
      case JSON_RECORDS -> JsonMessageFramer.frameEach(body, position, out);
      case OTLP_JSON -> whole.accept(Frame.Kind.OTLP_JSON);
      case OTLP_PROTOBUF_TRACES -> whole.accept(Frame.Kind.OTLP_TRACES);
      case OTLP_PROTOBUF_LOGS -> whole.accept(Frame.Kind.OTLP_LOGS);
      case SLS_LOG_GROUP -> whole.accept(Frame.Kind.SLS_LOGS);
      case TLS_LOG_GROUP_LIST -> whole.accept(Frame.Kind.TLS_LOGS);
    }
  }
}
