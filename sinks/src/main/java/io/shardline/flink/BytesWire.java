package io.shardline.flink;

import io.shardline.row.Text;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/**
 * Bytes, read into the same array each time: a fresh one for every batch would always miss the
 * processor's cache.
 */
public final class BytesWire implements Wire<Text> {
  private byte[] buffer = new byte[0];

  @Override
  public void write(Text bytes, DataOutput out) throws IOException {
    out.writeInt(bytes.length());
    out.write(bytes.array(), bytes.offset(), bytes.length());
  }

  @Override
  public Text read(DataInput in) throws IOException {
    int length = in.readInt();
    if (length > buffer.length) {
      buffer = new byte[length + length / 4];
    }
    in.readFully(buffer, 0, length);
    return new Text(buffer, 0, length);
  }
}
