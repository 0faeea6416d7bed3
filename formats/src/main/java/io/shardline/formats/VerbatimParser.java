package io.shardline.formats;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import io.shardline.primitives.Slice;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/** Parses a stream of JSON, and can give any value of up to a record's size as it was written. */
final class VerbatimParser {
  private static final int MOST_HELD_BYTES = Frame.MAX_BYTES + (1 << 16);

  private final JsonParser parser;
  private byte[] held = new byte[0];
  private int size;

  /** The offsets in the stream of the first byte that is held, and of the first that is needed. */
  private long heldFrom;

  private long neededFrom;

  VerbatimParser(InputStream in) throws IOException {
    this.parser =
        JsonParsers.of(
            new FilterInputStream(in) {
              @Override
              public int read(byte[] target, int offset, int length) throws IOException {
                int count = super.read(target, offset, length);
                hold(target, offset, Math.max(0, count));
                return count;
              }
            });
  }

  JsonToken next() throws IOException {
    neededFrom = parser.hasCurrentToken() ? tokenStart() : 0;
    return parser.nextToken();
  }

  String name() throws IOException {
    return parser.currentName();
  }

  /** Passes the value that begins with the current token. Its text is valid until the next call. */
  Slice value() throws IOException {
    long start = tokenStart();
    parser.skipChildren().finishToken();
    return new Slice(held, (int) (start - heldFrom), (int) (bytesRead() - start));
  }

  long tokenStart() {
    return parser.currentTokenLocation().getByteOffset();
  }

  long bytesRead() {
    return parser.currentLocation().getByteOffset();
  }

  private void hold(byte[] bytes, int offset, int count) throws IOException {
    int unneeded = (int) (neededFrom - heldFrom);
    if (unneeded > 0) {
      size -= unneeded;
      System.arraycopy(held, unneeded, held, 0, size);
      heldFrom = neededFrom;
    }
    if (size > MOST_HELD_BYTES) {
      throw new StreamConstraintsException("A record is too long");
    } else if (size + count > held.length) {
      held = Arrays.copyOf(held, 2 * size + count);
    }
    System.arraycopy(bytes, offset, held, size, count);
    size += count;
  }
}
