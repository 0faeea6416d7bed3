package io.shardline.kafka;

import io.shardline.commit.OffsetUpdate;
import io.shardline.formats.MessageLines;
import io.shardline.formats.MessageLines.Found;
import io.shardline.inputs.MessageMetadata;
import io.shardline.inputs.Piece;
import io.shardline.inputs.SourceNotice;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;

/**
 * Turns the messages of one topic partition into chunks, and knows how far it has come. Cursors
 * share their framer's batch, so each must emit before another is used.
 *
 * <p>Its position stops at the first line of a record that waits for more. The store orders and
 * compares positions by their offsets alone, so records are held until the offset advances.
 */
final class PartitionCursor {
  private final TopicPartition partition;
  private final String identity;
  private final MessageFramer framer;
  private final MessageLines<MessageMetadata> lines;
  private final List<Found<MessageMetadata>> held = new ArrayList<>();
  private Position emitted;

  /** The position after the records in the batch. */
  private Position reached;

  private long nextOffset;
  private int nullMessages;
  private int quietChecks;

  PartitionCursor(TopicPartition partition, String identity, Position start, MessageFramer framer) {
    this.partition = partition;
    this.identity = identity;
    this.framer = framer;
    this.lines = framer.newLines();
    this.emitted = start;
    this.reached = start;
    this.nextOffset = start.offset();
  }

  TopicPartition partition() {
    return partition;
  }

  /** The identity of its topic, which a re-created topic does not share. */
  String identity() {
    return identity;
  }

  /** Where a restart must begin. */
  long emittedOffset() {
    return emitted.offset();
  }

  /** Where fetching goes on. */
  long nextOffset() {
    return nextOffset;
  }

  void add(ConsumerRecord<byte[], byte[]> message, Consumer<Piece> out) {
    nextOffset = message.offset() + 1;
    if (message.value() == null) {
      nullMessages++;
    } else {
      quietChecks = 0;
      long taken = message.offset() == reached.offset() ? reached.lines() : 0;
      framer.frame(message, lines, taken, held::add);
    }
    advance();
    if (framer.batch().isFull()) {
      emit(out);
    }
  }

  /** Counts a check, and returns for how many whole periods between checks a record has waited. */
  int countQuietCheck() {
    return lines.waiting().isPresent() ? quietChecks++ : 0;
  }

  /** Takes the record that waits for its next line as it is. */
  void stopWaiting(Consumer<Piece> out) {
    lines.close(held::add);
    advance();
    emit(out);
  }

  void emit(Consumer<Piece> out) {
    if (nullMessages > 0) {
      out.accept(new SourceNotice(List.of(), 0, nullMessages, List.of()));
      nullMessages = 0;
    }
    if (reached.offset() > emitted.offset()) {
      out.accept(
          framer
              .batch()
              .drain(
                  partition.topic(),
                  partition.partition(),
                  emitted.offset(),
                  reached.asOffsetOf(input())));
      emitted = reached;
    }
  }

  /** Goes on after the offsets that Kafka has deleted, and says so. No record may be waiting. */
  void skipGap(RetainedOffsets range, Consumer<Piece> out) {
    reached = Position.at(range.first());
    out.accept(
        SourceNotice.saying(
            range.acceptedGap(emitted.offset()),
            new OffsetUpdate(emitted.offset(), reached.asOffsetOf(input()))));
    emitted = reached;
    nextOffset = reached.offset();
  }

  private void advance() {
    Position next =
        lines
            .waiting()
            .map(start -> new Position(start.offset(), start.line()))
            .orElse(Position.at(nextOffset));
    if (next.offset() > reached.offset()) {
      held.forEach(framer.batch()::add);
      held.clear();
      reached = next;
    }
  }

  private String input() {
    return Position.input(identity, partition.partition());
  }
}
