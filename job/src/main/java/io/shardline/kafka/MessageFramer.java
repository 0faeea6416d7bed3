package io.shardline.kafka;

import io.shardline.formats.Decoding;
import io.shardline.formats.Dialect;
import io.shardline.formats.Format;
import io.shardline.formats.Frame;
import io.shardline.formats.JsonMessageFramer;
import io.shardline.formats.MessageLines;
import io.shardline.formats.OtlpProtobuf;
import io.shardline.formats.RecordBounds;
import io.shardline.inputs.MessageBatch;
import io.shardline.inputs.MessageMetadata;
import io.shardline.primitives.Slice;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** Finds the records in the messages of any topic partitions, for one batch. Not thread-safe. */
final class MessageFramer {
  private final Decoding decoding;
  private final Dialect dialect;
  private final Set<KeptMetadata> kept;
  private final @Nullable RecordBounds bounds;
  private final JsonMessageFramer json = new JsonMessageFramer();
  private final MessageBatch batch;

  MessageFramer(Decoding decoding, Set<KeptMetadata> kept) {
    this.decoding = decoding;
    this.dialect = decoding.ofMessages();
    this.kept = kept;
    this.bounds = RecordBounds.of(decoding.rules());
    this.batch = new MessageBatch(dialect);
  }

  MessageBatch batch() {
    return batch;
  }

  /** Each topic partition needs its own, because it holds the lines of an unfinished record. */
  MessageLines<MessageMetadata> newLines() {
    return new MessageLines<>(dialect.layout(), bounds);
  }

  /**
   * Passes on the records that a message completes. It must have a value.
   *
   * @param taken how many of its lines to pass over
   */
  void frame(
      ConsumerRecord<byte[], byte[]> message,
      MessageLines<MessageMetadata> lines,
      long taken,
      Consumer<MessageLines.Found<MessageMetadata>> out) {
    MessageMetadata metadata = KeptMetadata.of(message, kept);
    byte[] raw = message.value();
    if (dialect.layout() != Format.JSONL) {
      lines.add(decoding.asUtf8(raw), message.offset(), taken, metadata, out);
    } else if (dialect.unwrapsOtlp() && OtlpProtobuf.isRequest(Slice.of(raw))) {
      out.accept(MessageLines.Found.of(raw, Frame.ofMessage(raw, message.offset()), metadata));
    } else {
      byte[] value = decoding.asUtf8(raw);
      for (Frame frame : json.frame(value, message.offset())) {
        out.accept(MessageLines.Found.of(value, frame, metadata));
      }
    }
  }
}
