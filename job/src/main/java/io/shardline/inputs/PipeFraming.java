package io.shardline.inputs;

import static io.shardline.inputs.FileOffsets.NO_OFFSET;

import io.shardline.formats.Dialect;
import io.shardline.formats.Frame;
import io.shardline.formats.Framer;
import io.shardline.formats.JoiningFramer;
import io.shardline.primitives.Bytes;
import io.shardline.primitives.Slice;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes chunks of the bytes of a live pipe. They have no input offset. */
final class PipeFraming {

  private final String source;
  private final Framer framer;
  private final Bytes unconsumed = new Bytes(0);
  private Dialect dialect;
  private Instant lastGrowth = Instant.MIN;

  PipeFraming(String source, Dialect dialect) {
    this.source = source;
    this.dialect = dialect;
    this.framer = dialect.newFramer();
  }

  /**
   * The records that these bytes complete, or that have waited long enough; null if there are none.
   *
   * @param last whether the pipe ends with them
   */
  @Nullable Chunk next(Slice arrived, boolean last, Instant now) {
    if (arrived.length() > 0 || last) {
      lastGrowth = now;
    } else if (framer instanceof JoiningFramer joining
        && joining.isWaiting()
        && !now.isBefore(lastGrowth.plus(FollowedFileReader.WAIT_FOR_NEXT_LINE))) {
      joining.stopWaiting();
    } else {
      return null;
    }
    unconsumed.add(arrived);
    List<Frame> frames = new ArrayList<>();
    int size = unconsumed.size();
    int consumed = framer.frame(unconsumed.array(), size, last, frames);
    int done = last ? size : consumed;
    if (done == 0) {
      return null;
    }
    byte[] bytes = Arrays.copyOf(unconsumed.array(), done);
    byte[] rest = Arrays.copyOfRange(unconsumed.array(), done, size);
    unconsumed.clear();
    unconsumed.add(Slice.of(rest));
    Dialect atStart = dialect;
    frames.removeIf(frame -> frame.line() <= atStart.headerLine());
    dialect = atStart.after(frames, bytes);
    return new Chunk(source, null, atStart, Slice.of(bytes), frames, done, 0, NO_OFFSET, NO_OFFSET);
  }
}
