package io.shardline.inputs;

import io.shardline.formats.Dialect;
import io.shardline.formats.Frame;
import io.shardline.formats.MessageLines;
import io.shardline.log.InputOffset;
import io.shardline.primitives.Bytes;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Collects the records of messages into chunks, for one topic partition or inbox stream at a time.
 */
public final class MessageBatch {
  private static final int CHUNK_RECORDS = 5000;

  private final Dialect dialect;
  private final List<Frame> frames = new ArrayList<>();
  private final List<MessageMetadata> metadata = new ArrayList<>();
  private Bytes bytes = new Bytes(2 * Chunk.TARGET_BYTES);
  private long metadataBytes;

  public MessageBatch(Dialect dialect) {
    this.dialect = dialect;
  }

  public boolean isFull() {
    return bytes.size() + metadataBytes >= Chunk.TARGET_BYTES || frames.size() >= CHUNK_RECORDS;
  }

  public void add(MessageLines.Found<MessageMetadata> record) {
    int start = bytes.size();
    bytes.add(record.text());
    frames.add(new Frame(start, bytes.size(), record.offset(), record.kind()));
    metadata.add(record.message());
    metadataBytes += record.message().bytes();
  }

  /** Empties the batch into a chunk, whose bytes are valid until the next record is added. */
  public Chunk drain(String source, @Nullable Integer partition, long from, InputOffset reached) {
    Chunk chunk =
        new Chunk(
            source,
            new Messages(partition, List.copyOf(metadata)),
            dialect,
            bytes.view(),
            List.copyOf(frames),
            bytes.size(),
            from,
            reached,
            reached);
    if (bytes.size() > 2 * Chunk.TARGET_BYTES) {
      bytes = new Bytes(2 * Chunk.TARGET_BYTES);
    }
    bytes.clear();
    frames.clear();
    metadata.clear();
    metadataBytes = 0;
    return chunk;
  }
}
